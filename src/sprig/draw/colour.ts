// The picture that Sprig's web player gives on a canvas of 160x128.
import { font } from 'sprig/base';
import type { Frame } from '../../graphics/frame.js';
import { type Scene, sprigScreen, textGrid, tileSide } from '../scene.js';
import { drawWords, mapArea } from './words.js';

/** Where a pixel's middle is on the line between two of the map's, a canvas takes the earlier. */
const nudge = 2 ** -16;

/**
 * For each pixel along one side, which of the map's it shows, or -1 in the margin. To break every tie as Chromium does,
 * this works in 32-bit floats, finding each row afresh and stepping along it from its first pixel.
 */
function samples(pixels: number, start: number, length: number, mapPixels: number, isStepped: boolean): number[] {
  const float = Math.fround;
  const from = float(start);
  const to = float(from + float(length));
  const step = float(1 / float(float(to - from) / mapPixels));
  const placeOf = (at: number): number => float(float((at + 0.5) * step) + float(-from * step)) - nudge;
  const first = Math.round(from);
  return Array.from({ length: pixels }, (_, at) => {
    if (at < first || at >= Math.round(to)) return -1;
    const place = isStepped ? placeOf(first) + (at - first) * step : placeOf(at);
    return Math.max(0, Math.min(mapPixels - 1, Math.floor(place)));
  });
}

function drawMap(scene: Scene, frame: Frame): void {
  const { left, top, tile } = mapArea(scene, frame);
  const xs = samples(frame.width, left, tile * scene.width, tileSide * scene.width, true);
  const ys = samples(frame.height, top, tile * scene.height, tileSide * scene.height, false);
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

export function drawInColour(scene: Scene, frame: Frame): void {
  if (scene.hasMap) drawMap(scene, frame);
  if (frame.width === sprigScreen.width && frame.height === sprigScreen.height) drawLetters(scene, frame);
  else drawWords(scene, frame, mapArea(scene, frame));
}
