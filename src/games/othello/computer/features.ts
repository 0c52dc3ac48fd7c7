// What the evaluation looks at. A pattern is a few squares read as a number in base 3: empty, own, other side's.
import { countMoves } from '../bitboard.js';

const linePatterns = 3 ** 8;
const cornerPatterns = 3 ** 9;
/** No position has more legal moves than this. */
const mostMoves = 40;

// Where each kind of feature starts. The lines are the edges, the next three in from them, and the long diagonals.
const firstDiagonal = 4 * linePatterns;
const firstCorner = firstDiagonal + linePatterns;
const firstOwnMobility = firstCorner + cornerPatterns;
const firstOtherMobility = firstOwnMobility + mostMoves;
const firstParity = firstOtherMobility + mostMoves;
const featureCount = firstParity + 2;

/** Where `findFeatures` leaves a position's features: 8 rows, 8 columns, 2 diagonals, 4 corners and 3 counts. */
export const features = new Int32Array(25);

const backwards = [7, 6, 5, 4, 3, 2, 1, 0];
// A corner is three rows of three.
const cornerMirrored = [2, 1, 0, 5, 4, 3, 8, 7, 6];
const cornerTransposed = [0, 3, 6, 1, 4, 7, 2, 5, 8];

/** Takes the digits of a number in this order, as a number in base 3. */
function reread(value: number, base: number, order: readonly number[]): number {
  return order.reduceRight((total, place) => total * 3 + (Math.floor(value / base ** place) % base), 0);
}

const asTernary = (order: readonly number[]): Int16Array =>
  Int16Array.from({ length: 2 ** order.length }, (_, bits) => reread(bits, 2, order));
const ternary = asTernary([0, 1, 2, 3, 4, 5, 6, 7, 8]);
const mirroredTernary = asTernary(cornerMirrored);

const pattern = (digits: Int16Array, own: number, other: number): number =>
  (digits[own] ?? 0) + 2 * (digits[other] ?? 0);

function findRows(at: number, ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): void {
  for (let row = 0; row < 4; row++) {
    const top = 8 * row;
    const bottom = 24 - top;
    const first = row * linePatterns;
    features[at + row] = first + pattern(ternary, (ownLow >>> top) & 0xff, (otherLow >>> top) & 0xff);
    features[at + 7 - row] = first + pattern(ternary, (ownHigh >>> bottom) & 0xff, (otherHigh >>> bottom) & 0xff);
  }
}

/** Transposes each of a half's two blocks of four squares by four. */
function transposeBlocks(half: number): number {
  const singles = (half ^ (half >>> 7)) & 0x00aa00aa;
  const swapped = half ^ singles ^ (singles << 7);
  const pairs = (swapped ^ (swapped >>> 14)) & 0x0000cccc;
  return swapped ^ pairs ^ (pairs << 14);
}

const leftBlocks = (low: number, high: number): number => (low & 0x0f0f0f0f) | ((high & 0x0f0f0f0f) << 4);
const rightBlocks = (low: number, high: number): number => ((low >>> 4) & 0x0f0f0f0f) | (high & ~0x0f0f0f0f);

function findColumns(at: number, ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): void {
  findRows(
    at,
    transposeBlocks(leftBlocks(ownLow, ownHigh)),
    transposeBlocks(rightBlocks(ownLow, ownHigh)),
    transposeBlocks(leftBlocks(otherLow, otherHigh)),
    transposeBlocks(rightBlocks(otherLow, otherHigh)),
  );
}

// Multiplying adds the rows together, and a diagonal has one square in each column.
const diagonal = (low: number, high: number): number =>
  Math.imul((low & 0x08040201) | (high & 0x80402010), 0x01010101) >>> 24;
const antidiagonal = (low: number, high: number): number =>
  Math.imul((low & 0x10204080) | (high & 0x01020408), 0x01010101) >>> 24;

const topCorner = (low: number): number => (low & 0o7) | ((low >>> 5) & 0o70) | ((low >>> 10) & 0o700);
const bottomCorner = (high: number): number => ((high >>> 24) & 0o7) | ((high >>> 13) & 0o70) | ((high >>> 2) & 0o700);

function findCorners(at: number, ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): void {
  features[at] = firstCorner + pattern(ternary, topCorner(ownLow), topCorner(otherLow));
  features[at + 1] = firstCorner + pattern(ternary, bottomCorner(ownHigh), bottomCorner(otherHigh));
  features[at + 2] = firstCorner + pattern(mirroredTernary, topCorner(ownLow >> 5), topCorner(otherLow >> 5));
  features[at + 3] = firstCorner + pattern(mirroredTernary, bottomCorner(ownHigh >> 5), bottomCorner(otherHigh >> 5));
}

export function findFeatures(
  ownLow: number,
  ownHigh: number,
  otherLow: number,
  otherHigh: number,
  empties: number,
): void {
  findRows(0, ownLow, ownHigh, otherLow, otherHigh);
  findColumns(8, ownLow, ownHigh, otherLow, otherHigh);
  findCorners(16, ownLow, ownHigh, otherLow, otherHigh);
  features[20] = firstDiagonal + pattern(ternary, diagonal(ownLow, ownHigh), diagonal(otherLow, otherHigh));
  features[21] = firstDiagonal + pattern(ternary, antidiagonal(ownLow, ownHigh), antidiagonal(otherLow, otherHigh));
  features[22] = firstOwnMobility + countMoves(ownLow, ownHigh, otherLow, otherHigh);
  features[23] = firstOtherMobility + countMoves(otherLow, otherHigh, ownLow, ownHigh);
  features[24] = firstParity + (empties & 1);
}

function mirrorImageOf(feature: number): number {
  if (feature >= firstOwnMobility) return feature;
  if (feature >= firstCorner) return firstCorner + reread(feature - firstCorner, 3, cornerTransposed);
  return feature - (feature % linePatterns) + reread(feature % linePatterns, 3, backwards);
}

/** For each feature, the number of its weight. A pattern and its mirror image share one. */
export function weightNumbers(): Int32Array {
  const numbers = new Int32Array(featureCount);
  for (let feature = 0, next = 0; feature < featureCount; feature++) {
    const image = mirrorImageOf(feature);
    numbers[feature] = image < feature ? (numbers[image] ?? 0) : next++;
  }
  return numbers;
}
