// A game that states its size is drawn at that size, and then fitted to the middle of the display.
import { black } from '../graphics/colour.js';
import type { Frame, Screen } from '../graphics/frame.js';
import { LetteredFrame } from '../graphics/lettering.js';
import type { Game, Size } from './game.js';
import { clickCommand, type Command } from './input.js';

/** The screen that a game is told about, on a display of this size. */
export const ownScreen = ({ size }: Game, screen: Screen): Screen =>
  size ? { width: size.width, height: size.height, depth: screen.depth } : screen;

export const hasRoom = ({ size }: Game, { width, height }: Size): boolean =>
  !size || (size.width <= width && size.height <= height);

/** Enlarged by a whole number, so that every pixel is as big as the next. */
function fitting(size: Size, room: Size): Size & { left: number; top: number } {
  const most = Math.min(room.width / size.width, room.height / size.height);
  const zoom = most < 1 ? most : Math.floor(most);
  const [width, height] = [Math.round(size.width * zoom) || 1, Math.round(size.height * zoom) || 1];
  return { width, height, left: (room.width - width) >> 1, top: (room.height - height) >> 1 };
}

/** Where several pixels become one, a lit one wins, so that a small ball is not lost. */
export function fitPicture(frame: Frame, picture: LetteredFrame): void {
  const { width, height, left, top } = fitting(picture, frame);
  const block = Math.max(1, width / picture.width);
  if (frame instanceof LetteredFrame && width >= picture.width) {
    for (const { x, y, scale, ...line } of picture.lettering) {
      frame.note({ ...line, x: left + x * block, y: top + y * block, scale: scale * block });
    }
  }
  if (width === frame.width && frame.pixels.length === picture.pixels.length && frame.depth === picture.depth) {
    return frame.pixels.set(picture.pixels);
  }
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const colour = picture.pixels[y * picture.width + x];
      if (colour === black) continue;
      const [column, row] = [Math.floor((x * width) / picture.width), Math.floor((y * height) / picture.height)];
      frame.fillRect(left + column, top + row, block, block, colour);
    }
  }
}

/** Draws a game on a blank frame of any size. */
export function drawGame(game: Game, state: unknown, frame: Frame): void {
  const { size } = game;
  if (!size || (size.width === frame.width && size.height === frame.height)) return game.draw(state, frame);
  const own = new LetteredFrame(ownScreen(game, frame));
  game.draw(state, own);
  fitPicture(frame, own);
}

/** A click on the display's frame, in the game's own pixels. Nothing if it is in the margin. */
export function clickInGame(game: Game, click: Command): Command | undefined {
  if (!game.size) return click;
  const room = { width: Number(click.width), height: Number(click.height) };
  const { width, height, left, top } = fitting(game.size, room);
  const [x, y] = [Number(click.x) - left, Number(click.y) - top];
  if (x < 0 || x >= width || y < 0 || y >= height) return undefined;
  const screen = ownScreen(game, { ...room, depth: click.depth === 'mono' ? 'mono' : 'colour' });
  return clickCommand(Math.floor((x * screen.width) / width), Math.floor((y * screen.height) / height), screen);
}
