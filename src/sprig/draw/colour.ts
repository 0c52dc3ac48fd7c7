// The picture that Sprig's web player gives on a canvas of 160x128.
import { font } from 'sprig/base';
import type { Font } from '../../graphics/font.js';
import type { Frame, Picture } from '../../graphics/frame.js';
import type { LetteredFrame } from '../../graphics/lettering.js';
import { sprite } from '../../graphics/sprite.js';
import { type Scene, sprigScreen, textGrid, tileSide } from '../scene.js';
import { drawWords, linesOf, mapArea } from './words.js';

/** For each pixel along one side, which of the map's it shows, or -1 in the margin. */
function samples(pixels: number, start: number, length: number, mapPixels: number): number[] {
  return Array.from({ length: pixels }, (_, at) => {
    const along = at + 0.5 - start;
    // Where a pixel's middle is on the line between two of the map's, a canvas takes the earlier.
    const sample = Math.ceil((along * mapPixels) / length - 1e-9) - 1;
    return sample < mapPixels ? Math.max(-1, sample) : -1;
  });
}

function drawMap(scene: Scene, frame: Frame): void {
  const { left, top, tile } = mapArea(scene, frame);
  const xs = samples(frame.width, left, tile * scene.width, tileSide * scene.width);
  const ys = samples(frame.height, top, tile * scene.height, tileSide * scene.height);
  ys.forEach((mapY, y) => {
    let column = -1;
    let pixels: ArrayLike<number> = [];
    for (let x = 0; mapY >= 0 && x < xs.length; x++) {
      const mapX = xs[x] ?? -1;
      if (mapX < 0) continue;
      if (Math.floor(mapX / tileSide) !== column) {
        column = Math.floor(mapX / tileSide);
        pixels = scene.composed(scene.stackAt(column, Math.floor(mapY / tileSide)));
      }
      frame.pixels[y * frame.width + x] = pixels[(mapY % tileSide) * tileSide + (mapX % tileSide)] ?? 0;
    }
  });
}

/** A row's 21st letter runs off the right edge and comes in on the left, a pixel lower, over the first. */
function drawLetters(scene: Scene, frame: Frame): void {
  const { cell, columns } = textGrid;
  const ink = new Map<number, number>();
  scene.letters.forEach((row, line) => {
    for (let column = 0; column < Math.max(1, row.length); column++) {
      const { text = ' ', colour = 0 } = row[column] ?? {};
      const code = text.charCodeAt(0);
      font.slice(code * cell, (code + 1) * cell).forEach((bits, y) => {
        if (bits === 0 && column % columns > 0) return;
        for (let x = 0; x < cell; x++) {
          const at = (line * cell + y) * frame.width + column * cell + x;
          if (bits & (0x80 >> x)) ink.set(at, colour);
          else ink.delete(at);
        }
      });
    }
  });
  for (const [at, colour] of ink) frame.pixels[at] = colour;
}

const isSprigs = ({ width, height }: Frame): boolean => width === sprigScreen.width && height === sprigScreen.height;

let ownFont: Font | undefined;

/** Sprig's font as one of ours, whose letters do not include the gap after them. */
function sprigFont(): Font {
  const { cell } = textGrid;
  const glyph = (code: number): Picture =>
    sprite(
      font.slice(code * cell, (code + 1) * cell).map((bits) =>
        (bits >> 1)
          .toString(2)
          .padStart(cell - 1, '0')
          .replaceAll('0', '.')
          .replaceAll('1', '#'),
      ),
    );
  const codes = Array.from({ length: font.length / cell }, (_, code) => code);
  return {
    height: cell,
    glyphs: new Map(codes.map((code) => [String.fromCharCode(code), glyph(code)])),
    box: glyph(0),
  };
}

/** Says where the text is, so that a terminal which shrinks a TFT's picture can show the words as words. */
export function noteLetters(scene: Scene, frame: LetteredFrame): void {
  for (const { text, column, row } of isSprigs(frame) ? linesOf(scene).flat() : []) {
    const [x, y] = [column * textGrid.cell, row * textGrid.cell];
    frame.note({ text, x, y, font: (ownFont ??= sprigFont()), scale: 1, align: 'centre' });
  }
}

export function drawInColour(scene: Scene, frame: Frame): void {
  if (scene.hasMap) drawMap(scene, frame);
  if (isSprigs(frame)) drawLetters(scene, frame);
  else drawWords(scene, frame, mapArea(scene, frame));
}
