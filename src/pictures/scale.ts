// Each way of scaling gives colours on a black ground, since black is what a display shows where there is nothing.
import { type Colour, rgb } from '../graphics/colour.js';
import type { Picture } from '../graphics/frame.js';
import type { Bitmap } from './format.js';
import { isSolid } from './survey.js';

/** The run of old pixels that makes a new one, and the share that each has in it. */
interface Mix {
  readonly first: number;
  readonly shares: readonly number[];
}

/** Shrinking averages all that a new pixel covers. Enlarging blends the two nearest, which is the same sum. */
function mixes(from: number, to: number): Mix[] {
  const reach = Math.max(1, from / to) / 2;
  return Array.from({ length: to }, (_, index) => {
    const centre = ((index + 0.5) * from) / to;
    const [start, end] = [Math.max(0, centre - reach), Math.min(from, centre + reach)];
    const first = Math.floor(start);
    const share = (old: number): number => (Math.min(end, old + 1) - Math.max(start, old)) / (end - start);
    return { first, shares: Array.from({ length: Math.ceil(end) - first }, (_, step) => share(first + step)) };
  });
}

export function scaleSmoothly({ rgba, ...old }: Bitmap, width: number, height: number): Picture {
  const pixels = new Uint32Array(width * height);
  const columns = mixes(old.width, width);
  mixes(old.height, height).forEach((rows, y) => {
    columns.forEach(({ first, shares }, x) => {
      let [r, g, b] = [0, 0, 0];
      for (let row = 0; row < rows.shares.length; row++) {
        let at = 4 * ((rows.first + row) * old.width + first);
        for (let column = 0; column < shares.length; column++, at += 4) {
          const share = (rows.shares[row] ?? 0) * (shares[column] ?? 0) * ((rgba[at + 3] ?? 0) / 255);
          r += share * (rgba[at] ?? 0);
          g += share * (rgba[at + 1] ?? 0);
          b += share * (rgba[at + 2] ?? 0);
        }
      }
      pixels[y * width + x] = rgb(Math.round(r), Math.round(g), Math.round(b));
    });
  });
  return { width, height, pixels };
}

/** Makes no new colours: each pixel is the commonest of those that it covers. */
export function scaleCrisply({ rgba, ...old }: Bitmap, width: number, height: number): Picture {
  const pixels = new Uint32Array(width * height);
  const covered = (index: number, from: number, to: number): [start: number, end: number] => {
    const start = Math.floor(((to > from ? index + 0.5 : index) * from) / to);
    return [start, to > from ? start + 1 : Math.floor(((index + 1) * from) / to)];
  };
  const counts = new Map<Colour, number>();
  for (let y = 0; y < height; y++) {
    const [top, bottom] = covered(y, old.height, height);
    for (let x = 0; x < width; x++) {
      const [left, right] = covered(x, old.width, width);
      let [commonest, most] = [0, 0];
      counts.clear();
      for (let row = top; row < bottom; row++) {
        for (let at = 4 * (row * old.width + left); at < 4 * (row * old.width + right); at += 4) {
          const colour = isSolid(rgba[at + 3]) ? rgb(rgba[at] ?? 0, rgba[at + 1] ?? 0, rgba[at + 2] ?? 0) : 0;
          const count = (counts.get(colour) ?? 0) + 1;
          counts.set(colour, count);
          // Black loses a tie, so that a thin lit line survives.
          if (count > most || (count === most && commonest === 0)) [commonest, most] = [colour, count];
        }
      }
      pixels[y * width + x] = commonest;
    }
  }
  return { width, height, pixels };
}
