// A colour screen that is too fine for the terminal. Each cell gets the two colours and the block that are most like it.
import { black, type Colour, white } from '../../graphics/colour.js';
import type { Picture } from '../../graphics/frame.js';
import { isBright } from './shades.js';
import type { Put, Style } from './styles.js';

/** A cell is judged by this many points, which are the bits of one number, row by row. */
const across = 4;
const down = 8;
const points = across * down;
const leastSpeck = 3;
const speckCost = 4;

function maskOf(isInk: (x: number, y: number) => boolean): number {
  let mask = 0;
  for (let at = 0; at < points; at++) if (isInk(at % across, Math.floor(at / across))) mask |= 1 << at;
  return mask;
}

/** Each may also be used with its colours swapped. Where two are as good, the earlier is taken. */
const blocks = [
  // By which quarters are filled: 1 is the top left, 2 the top right, 4 the bottom left and 8 the bottom right.
  ...Object.entries({ ' ': 0, '▄': 12, '▌': 5, '▘': 1, '▝': 2, '▖': 4, '▗': 8, '▞': 6 }).map(([text, quarters]) => ({
    text,
    mask: maskOf((x, y) => (quarters & (1 << ((x >> 1) + 2 * (y >> 2)))) !== 0),
  })),
  ...[...'▁▂▃▄▅▆▇'].map((text, at) => ({ text, mask: maskOf((_, y) => y >= down - 1 - at) })),
  ...[...'▎▌▊'].map((text, at) => ({ text, mask: maskOf((x) => x <= at) })),
];

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const distance = (a: Colour, b: Colour): number =>
  Math.abs((a >> 16) - (b >> 16)) + Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff)) + Math.abs((a & 0xff) - (b & 0xff));

/** The colour with the most points, where each counts for its `weight`. */
function commonest(colours: Uint32Array, weight: (colour: Colour) => number): Colour {
  let [best, most, last] = [black, -1, -1];
  for (const colour of colours) {
    if (colour === last || (colour === best && most >= 0)) continue;
    let count = 0;
    for (let at = 0; at < points; at++) if (colours[at] === colour) count++;
    if (count * weight(colour) > most) [best, most] = [colour, count * weight(colour)];
    last = colour;
  }
  return best;
}

/** Leaving out a point costs `missCost` times as much as adding one. */
function nearestBlock(wanted: number, missCost: number): { text: string; isSwapped: boolean } {
  const costOf = (shown: number): number => missCost * countBits(wanted & ~shown) + countBits(shown & ~wanted);
  let [text, isSwapped, least] = [' ', false, Infinity];
  for (const block of blocks) {
    const [straight, swapped] = [costOf(block.mask), costOf(~block.mask)];
    if (Math.min(straight, swapped) >= least) continue;
    [text, isSwapped, least] = [block.text, swapped < straight, Math.min(straight, swapped)];
  }
  return { text, isSwapped };
}

function putBlock(colours: Uint32Array, put: Put): void {
  const first = commonest(colours, () => 1);
  const second = commonest(colours, (colour) => distance(colour, first));
  if (first === second) return put(' ', first, first);
  let wanted = 0;
  colours.forEach((colour, at) => distance(colour, second) < distance(colour, first) && (wanted |= 1 << at));
  const plain = nearestBlock(wanted, 1);
  // A small ball must not vanish between cells, so it is drawn too large sooner than not at all.
  const isLost = plain.text === ' ' && !plain.isSwapped && isBright(second) && countBits(wanted) >= leastSpeck;
  const { text, isSwapped } = isLost ? nearestBlock(wanted, speckCost) : plain;
  put(text, isSwapped ? first : second, isSwapped ? second : first);
}

const brailleBlank = 0x2800;
/** The bit of each of a braille cell's dots, row by row. */
const brailleBits = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/** Without colours, whatever is bright gets dots. A white mark on a bright colour is a hole in them. */
function putDots(colours: Uint32Array, put: Put): void {
  let [coloured, whites] = [0, 0];
  colours.forEach((colour, at) => {
    const bit = brailleBits[((at >> 3) << 1) + ((at >> 1) & 1)] ?? 0;
    if (colour === white) whites |= bit;
    else if (isBright(colour)) coloured |= bit;
  });
  const bits = coloured & ~whites || whites;
  put(bits === 0 ? ' ' : String.fromCharCode(brailleBlank + bits), black);
}

/** A cell is `cellWidth` pixels wide, and twice as high. */
export function mosaic(cellWidth: number): Style {
  const colours = new Uint32Array(points);
  const sample = ({ width, height, pixels }: Picture, column: number, row: number): void => {
    for (let at = 0; at < points; at++) {
      const x = Math.min(width - 1, Math.floor((column + ((at % across) + 0.5) / across) * cellWidth));
      const y = Math.min(height - 1, Math.floor((row + (Math.floor(at / across) + 0.5) / down) * 2 * cellWidth));
      colours[at] = pixels[y * width + x] ?? black;
    }
  };
  return {
    shrink: 1,
    cellWidth,
    sizeFor: (width, height) => ({ columns: Math.ceil(width / cellWidth), rows: Math.ceil(height / 2 / cellWidth) }),
    drawRow(shades, row, mode, put) {
      for (let column = 0; column * cellWidth < shades.width; column++) {
        sample(shades, column, row);
        (mode === 'colour' ? putBlock : putDots)(colours, put);
      }
    },
  };
}
