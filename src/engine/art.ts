// What icons, covers and endings are drawn with. One picture serves colour and mono displays alike.
import { black, channels, type Colour, dimmed, orange, red, white, yellow } from '../graphics/colour.js';
import type { Frame, Picture } from '../graphics/frame.js';
import { sprite } from '../graphics/sprite.js';

export const iconPixels = 8;
export const coverHeight = 32;

/** Pure blue is hard to see on black, so the blue here is the sky's. */
export const inks = { R: red, O: orange, Y: yellow, G: 0x00ff30, C: 0x00ffff, B: 0x1060ff, M: 0xff20e0, W: white };
const shadingLevel = 0.3;
export const shadingOf = (ink: Colour): Colour => dimmed(ink, shadingLevel);
const palette = Object.fromEntries(
  Object.entries(inks).flatMap(([letter, ink]) => [
    [letter, ink],
    [letter.toLowerCase(), shadingOf(ink)],
  ]),
);

/** A picture from rows of colours' initials. A small letter is shading: the same colour, dimly. */
export function art(rows: string): Picture {
  return sprite(rows.trim().split(/\s+/), palette);
}

/** A dim colour that a mono display leaves out, since there it would be as bright as the rest. */
export function shading({ depth }: Frame, colour: Colour, level = shadingLevel): Colour {
  return depth === 'mono' ? black : dimmed(colour, level);
}

const levelOf = (colour: Colour): number => Math.max(...channels(colour));

/** Draws a picture's lit pixels. On a mono display, those under half as bright as its brightest are shading. */
export function drawArt(frame: Frame, { width, pixels }: Picture, x: number, y: number, scale = 1): void {
  const least = frame.depth === 'mono' ? Math.max(...[...new Set(pixels)].map(levelOf)) / 2 : 0;
  pixels.forEach((colour, at) => {
    if (colour === black || (least > 0 && levelOf(colour) < least)) return;
    frame.fillRect(x + (at % width) * scale, y + Math.floor(at / width) * scale, scale, scale, colour);
  });
}

/** Six rows of a picture in `#`, over three pips of which `level` are lit: green for 1, then yellow, then red. */
export function levelIcon(rows: string, level: 1 | 2 | 3): Picture {
  const ink = 'GYR'.charAt(level - 1);
  const pips = [1, 2, 3].map((pip) => (pip <= level ? ink : 'w').repeat(2)).join('.');
  return art(`${rows.replaceAll('#', ink)} ........ ${pips}`);
}
