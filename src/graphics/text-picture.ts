import { black, channels, type Colour } from './colour.js';
import type { Depth, Picture } from './frame.js';

// By hue, in steps of 30 degrees from red.
const hueInitials = 'roygggcbbpmm';

function hueDegrees(r: number, g: number, b: number): number {
  return ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
}

/** The initial of the nearest of red, orange, yellow, green, cyan, blue, purple, magenta and white. */
export function colourInitial(colour: Colour, brightFrom = 128): string {
  const [r, g, b] = channels(colour);
  const level = Math.max(r, g, b);
  const isWhite = Math.min(r, g, b) > level * 0.75;
  const initial = isWhite ? 'w' : hueInitials.charAt(Math.round(hueDegrees(r, g, b) / 30) % 12);
  return level >= brightFrom ? initial.toUpperCase() : initial;
}

/** A line a row: `.` off, `#` on, or a colour's initial, in upper case when a channel reaches `brightFrom`. */
export function textPicture(picture: Picture & { readonly depth: Depth }, brightFrom = 128): string[] {
  const symbol = (colour: Colour): string => {
    if (colour === black) return '.';
    return picture.depth === 'mono' ? '#' : colourInitial(colour, brightFrom);
  };
  return Array.from({ length: picture.height }, (_, y) =>
    Array.from(picture.pixels.subarray(y * picture.width, (y + 1) * picture.width), symbol).join(''),
  );
}
