// Draws a display as it looks on a desk, large enough for a page, and animates it.
import type { DisplayInfo } from '../../core/display.js';
import { ticksPerSecond } from '../../engine/input.js';
import { black, channels, type Colour, rgb } from '../../graphics/colour.js';
import { Frame, samePicture } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import { shadesOf } from '../terminal/shades.js';
import { GifEncoder } from './encoder.js';

const boardColour: Colour = 0x101014;
/** An LED is never darker than when it is off. */
const unlitLevel = 0x22;
const longSidePixels = 384;
const largestCell = 40;
const marginPixels = 8;
const ledRadius = 0.42;
/** Steps between board and light at an LED's rim. More would only fill the palette. */
const rimShades = 3;

function cellPixels(display: DisplayInfo): number {
  const fitting = Math.floor(longSidePixels / Math.max(display.width, display.height));
  return Math.max(isRich(display) ? 2 : 1, Math.min(largestCell, fitting));
}

function paintedSize(display: DisplayInfo): { width: number; height: number } {
  const sideFor = (cells: number): number => cells * cellPixels(display) + 2 * marginPixels;
  return { width: sideFor(display.width), height: sideFor(display.height) };
}

function overBoard(shade: Colour, share: number): Colour {
  const board = channels(boardColour);
  const led = channels(shade).map((level) => Math.max(unlitLevel, level));
  const [r = 0, g = 0, b = 0] = led.map((level, at) => level * share + (board[at] ?? 0) * (1 - share));
  return rgb(Math.round(r), Math.round(g), Math.round(b));
}

function paintLed(page: Frame, left: number, top: number, side: number, shade: Colour): void {
  const shades = Array.from({ length: rimShades + 1 }, (_, step) => overBoard(shade, step / rimShades));
  const centre = (side - 1) / 2;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const cover = Math.max(0, Math.min(1, side * ledRadius - Math.hypot(x - centre, y - centre) + 0.5));
      page.set(left + x, top + y, shades[Math.round(cover * rimShades)]);
    }
  }
}

/** Gives a function that paints a display's frame in the middle of the page, and says whether that changed it. */
function displayPainter(page: Frame, display: DisplayInfo): (frame: Frame) => boolean {
  const side = cellPixels(display);
  const left = Math.floor((page.width - display.width * side) / 2);
  const top = Math.floor((page.height - display.height * side) / 2);
  let painted: Uint32Array | undefined;
  page.fillRect(0, 0, page.width, page.height, display.look === 'leds' ? boardColour : black);

  return (frame) => {
    if (painted && samePicture(frame, { ...frame, pixels: painted })) return false;
    shadesOf({ look: display.look, picture: frame, fullLevel: 255 }).pixels.forEach((shade, at) => {
      if (frame.pixels[at] === painted?.[at]) return;
      const [x, y] = [left + (at % frame.width) * side, top + Math.floor(at / frame.width) * side];
      if (display.look === 'leds') paintLed(page, x, y, side, shade);
      else page.fillRect(x, y, side, side, shade);
    });
    painted = frame.pixels.slice();
    return true;
  };
}

/** A display, and its picture on every tick. */
export interface Clip {
  readonly display: DisplayInfo;
  readonly frames: Iterable<Frame>;
}

/** A GIF cannot show sixty pictures a second. */
const ticksPerPicture = 2;

/** The clips one after another as a GIF, at the speed of play. */
export function animatedGif(clips: readonly Clip[]): Uint8Array {
  const sizes = clips.map(({ display }) => paintedSize(display));
  const width = sizes.reduce((most, size) => Math.max(most, size.width), 0);
  const height = sizes.reduce((most, size) => Math.max(most, size.height), 0);
  const page = new Frame({ width, height, depth: 'colour' });
  const encoder = new GifEncoder(width, height);
  let tick = 0;
  const nowMs = (): number => (tick * 1000) / ticksPerSecond;
  for (const { display, frames } of clips) {
    const paint = displayPainter(page, display);
    for (const frame of frames) {
      if (tick % ticksPerPicture === 0 && paint(frame)) encoder.add(page, nowMs());
      tick++;
    }
  }
  return encoder.finish(nowMs());
}
