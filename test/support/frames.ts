// Seeded pictures for the display drivers.
import type { Frame } from '../../src/graphics/frame.js';

/** Numbers from 0 up to 1, from a 32-bit linear congruential generator. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const colours = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff, 0xff00ff];

/** Lights about this share of the pixels, in pure and paired colours. */
export function speckles(seed: number, share = 0.5): (frame: Frame) => void {
  return (frame) => {
    const random = seeded(seed);
    for (let index = 0; index < frame.pixels.length; index++) {
      const colour = colours[Math.floor(random() * colours.length)];
      if (random() < share) frame.set(index % frame.width, index / frame.width, colour);
    }
  };
}

const toAndFro = (distance: number, span: number): number => span - Math.abs((distance % (2 * span)) - span);

/** One tick of Pong on a 128x64 screen, with both paddles and the ball moving. */
export function rally(tick: number): (frame: Frame) => void {
  return (frame) => {
    frame.fillRect(1, toAndFro(tick, 54), 1, 10);
    frame.fillRect(126, toAndFro(2 * tick + 70, 54), 1, 10);
    frame.fillRect(3 + toAndFro(2 * tick + 40, 120), toAndFro(tick + 9, 62), 2, 2);
  };
}
