// Flat shapes for a rich screen. Each is drawn a row at a time, which is quick to draw and short to send.
import type { Colour } from '../../graphics/colour.js';
import { doubledPicture } from '../../graphics/fonts/doubled.js';
import { Frame, type Picture, type Screen } from '../../graphics/frame.js';
import type { Area } from '../screens/stack.js';
import { paintFor, paints } from './paints.js';

export type { Area };

const leastFineSide = 200;

/** The thinnest line that is easy to see. A 240x240 screen is no bigger than the others, so its pixels are half the size. */
export const unitOf = ({ width, height }: Screen): 1 | 2 => (Math.min(width, height) >= leastFineSide ? 2 : 1);

export const wholeOf = ({ width, height }: Screen): Area => ({ left: 0, top: 0, width, height });

export function inset({ left, top, width, height }: Area, across: number, down = across): Area {
  return { left: left + across, top: top + down, width: width - 2 * across, height: height - 2 * down };
}

/** The top `height` pixels of an area, and the rest. */
export function splitDown(area: Area, height: number): [upper: Area, lower: Area] {
  const cut = Math.floor(height);
  return [
    { ...area, height: cut },
    { ...area, top: area.top + cut, height: area.height - cut },
  ];
}

export function splitAcross(area: Area, width: number): [left: Area, right: Area] {
  const cut = Math.floor(width);
  return [
    { ...area, width: cut },
    { ...area, left: area.left + cut, width: area.width - cut },
  ];
}

export function fillArea(frame: Frame, { left, top, width, height }: Area, colour: Colour): void {
  frame.fillRect(left, top, width, height, colour);
}

export const fillNight = (frame: Frame): void => void frame.pixels.fill(paints.night);

/** A rectangle with round corners. */
export function fillPlate(frame: Frame, area: Area, colour: Colour, radius: number = 2 * unitOf(frame)): void {
  const { left, top, width, height } = area;
  for (let row = 0; row < radius; row++) {
    const cut = Math.round(radius - Math.sqrt(radius ** 2 - (radius - row - 0.4) ** 2));
    for (const y of [top + row, top + height - 1 - row]) frame.fillRect(left + cut, y, width - 2 * cut, 1, colour);
  }
  frame.fillRect(left, top + radius, width, height - 2 * radius, colour);
}

export function fillOval(frame: Frame, { left, top, width, height }: Area, colour: Colour): void {
  for (let row = 0; row < height; row++) {
    const cut = Math.round((width / 2) * (1 - Math.sqrt(1 - ((2 * row + 1) / height - 1) ** 2)));
    frame.fillRect(left + cut, top + row, width - 2 * cut, 1, colour);
  }
}

export const square = (left: number, top: number, side: number): Area => ({ left, top, width: side, height: side });

export function strokeArea(frame: Frame, area: Area, colour: Colour, thickness: number): void {
  for (let ring = 0; ring < thickness; ring++) {
    const { left, top, width, height } = inset(area, ring);
    frame.strokeRect(left, top, width, height, colour);
  }
}

/** An arrowhead, `size` deep, whose base is centred on (x, y). It points right, or left if `direction` is -1. */
export function fillArrow(frame: Frame, x: number, y: number, size: number, direction: 1 | -1, colour: Colour): void {
  for (let step = 0; step < size; step++) {
    frame.fillRect(x + direction * step, y - size + step + 1, 1, 2 * (size - step) - 1, colour);
  }
}

/** An icon or an ending's picture in the middle of an area, smoothly enlarged as far as fits. */
export function drawPicture(frame: Frame, picture: Picture, area: Area): void {
  const room = Math.min(area.width / picture.width, area.height / picture.height);
  if (room >= 2 && (room < 3 || room >= 4)) return drawPicture(frame, doubledPicture(picture), area);
  const { width, height, pixels } = picture;
  const scale = Math.max(1, Math.floor(room));
  const left = area.left + Math.floor((area.width - width * scale) / 2);
  const top = area.top + Math.floor((area.height - height * scale) / 2);
  for (let row = 0; row < height; row++) {
    for (let start = 0, end = 1; start < width; start = end++) {
      const colour = pixels[row * width + start];
      while (end < width && pixels[row * width + end] === colour) end++;
      if (colour)
        frame.fillRect(left + start * scale, top + row * scale, (end - start) * scale, scale, paintFor(colour));
    }
  }
}

/** Kept from tick to tick, since they come in only a few sizes. */
const sheets = new Map<string, Frame>();

/** Lets `draw` treat an area as a frame of its own, so that nothing spills over its edges. */
export function drawClipped(frame: Frame, { left, top, width, height }: Area, draw: (sheet: Frame) => void): void {
  const key = `${width}x${height}`;
  const sheet = sheets.get(key) ?? new Frame({ width, height, depth: 'colour' });
  sheets.set(key, sheet);
  sheet.clear();
  draw(sheet);
  for (let row = 0; row < height; row++) {
    frame.pixels.set(sheet.pixels.subarray(row * width, (row + 1) * width), (top + row) * frame.width + left);
  }
}
