// What it takes to turn one picture into another over stock Firmata, worked out from the protocols with no driver.
import type { Picture } from '../../src/graphics/frame.js';

function changes(before: Picture, after: Picture): { x: number; y: number }[] {
  const changed = [];
  for (let index = 0, { pixels, width } = after; index < pixels.length; index++) {
    if (pixels[index] !== before.pixels[index]) changed.push({ x: index % width, y: Math.floor(index / width) });
  }
  return changed;
}

/** A latch writes one line of every module, along the chain. */
export function latches(before: Picture, after: Picture): number {
  const isFlat = after.width >= after.height;
  const lines = new Map<number, Set<number>>();
  for (const { x, y } of changes(before, after)) {
    const module = Math.floor((isFlat ? x : y) / 8);
    lines.set(module, (lines.get(module) ?? new Set()).add(isFlat ? y : x));
  }
  return Math.max(0, ...[...lines.values()].map(({ size }) => size));
}

const i2cCosts = { columnByte: 2, rectangle: 22 };
export const spiCosts = { columnByte: 50, rectangle: 300 };

/** Changed columns, gathered from left to right into rectangles wherever that is cheaper than a new address. */
export function oledBytes(before: Picture, after: Picture, { columnByte, rectangle } = i2cCosts): number {
  const costOf = (box) => rectangle + columnByte * (box.right - box.left + 1) * (box.bottom - box.top + 1);
  const boxes = [];
  for (const { x, y } of changes(before, after).sort((a, b) => a.x - b.x)) {
    const page = Math.floor(y / 8);
    const alone = { left: x, right: x, top: page, bottom: page };
    const grown = (box) => ({ ...box, right: x, top: Math.min(box.top, page), bottom: Math.max(box.bottom, page) });
    const near = boxes.findIndex((box) => costOf(grown(box)) <= costOf(box) + costOf(alone));
    if (near < 0) boxes.push(alone);
    else boxes[near] = grown(boxes[near]);
  }
  return boxes.reduce((sum, box) => sum + costOf(box), 0);
}
