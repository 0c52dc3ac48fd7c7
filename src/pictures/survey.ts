// What kind of picture it is. All the frames are judged together, so that an animation does not change as it plays.
import type { Bitmap, PictureFile } from './format.js';

export interface Survey {
  /** Pixel art is often saved enlarged. This is how many of the file's pixels lie across each of the artist's. */
  readonly blockSize: number;
  readonly isPixelArt: boolean;
  /** A black shape on a clear ground, which would not show on a display whose ground is black. */
  readonly isSilhouette: boolean;
}

const mostArtColours = 64;
const longestArtSide = 256;
/** Nobody saves a photo this small, so it is art however many colours it has. */
const longestIconSide = 32;
const darkLevel = 48;

const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));

export const isSolid = (alpha: number | undefined): boolean => alpha !== undefined && alpha >= 128;

/** The largest factor of `size` that every change of colour keeps to. */
function blockSizeOf({ width, height, rgba }: Bitmap, size: number): number {
  const pixels = new Uint32Array(rgba.buffer);
  const differ = (a: number, b: number): boolean => pixels[a] !== pixels[b] && !!(rgba[4 * a + 3] || rgba[4 * b + 3]);
  for (let y = 0; y < height && size > 1; y++) {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      if (x % size > 0 && differ(at, at - 1)) size = commonFactor(size, x);
      if (y % size > 0 && differ(at, at - width)) size = commonFactor(size, y);
    }
  }
  return size;
}

export function survey(file: PictureFile): Survey {
  if (file.isLossy) return { blockSize: 1, isPixelArt: false, isSilhouette: false };
  const colours = new Set<number>();
  let blockSize = commonFactor(file.width, file.height);
  let [hasClear, hasLight] = [false, false];
  for (const bitmap of file.bitmaps()) {
    blockSize = blockSizeOf(bitmap, blockSize);
    const { rgba } = bitmap;
    for (let at = 0; at < rgba.length && !(hasLight && colours.size > mostArtColours); at += 4) {
      const [r, g, b, alpha] = [rgba[at] ?? 0, rgba[at + 1] ?? 0, rgba[at + 2] ?? 0, rgba[at + 3] ?? 0];
      hasClear ||= !isSolid(alpha);
      hasLight ||= isSolid(alpha) && Math.max(r, g, b) > darkLevel;
      if (alpha > 0 && colours.size <= mostArtColours) colours.add((alpha << 24) | (r << 16) | (g << 8) | b);
    }
    if (hasLight && colours.size > mostArtColours && blockSize === 1) break;
  }
  const side = Math.max(file.width, file.height) / blockSize;
  const isPixelArt =
    side <= longestIconSide || (side <= longestArtSide && (blockSize > 1 || colours.size <= mostArtColours));
  return { blockSize, isPixelArt, isSilhouette: hasClear && !hasLight };
}
