// A set of squares is 64 bits, a1 lowest, held as two 32-bit halves: rows 1 to 4 are `low` and rows 5 to 8 `high`.
// BigInt would read better, but it allocates for every operation.
// Negation is written `0 - bits`, because `-bits` can be minus zero, which takes V8 off its integer path.

export const squareCount = 64;
const halfSize = 32;
/** Columns b to g. A run of discs masked with this cannot wrap round from one row to the next. */
export const innerColumns = 0x7e7e7e7e;

/** The mover's discs and the other side's. */
export type Bitboards = readonly [ownLow: number, ownHigh: number, otherLow: number, otherHigh: number];

/** Where a function that finds a set of squares leaves it, because returning a pair would allocate. */
export const found = { low: 0, high: 0 };

export function countBits(low: number, high: number): number {
  low = (low - ((low >>> 1) & 0x55555555)) | 0;
  high = (high - ((high >>> 1) & 0x55555555)) | 0;
  const nibbles =
    ((low & 0x33333333) + ((low >>> 2) & 0x33333333) + (high & 0x33333333) + ((high >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
}

export const lowBit = (index: number): number => (index < halfSize ? 1 << index : 0);
export const highBit = (index: number): number => (index < halfSize ? 0 : 1 << index);

/** The lowest square of a set that is not empty. */
export function firstIndex(low: number, high: number): number {
  return low === 0 ? 63 - Math.clz32(high & (0 - high)) : 31 - Math.clz32(low & (0 - low));
}

function indexesOf(low: number, high: number): number[] {
  const indexes = [];
  for (let index = 0; index < squareCount; index++) {
    if ((low & lowBit(index)) | (high & highBit(index))) indexes.push(index);
  }
  return indexes;
}

/** Rows do not cross between the halves. Eastward, the carry of an addition runs along the discs. */
function beyondRowRuns(own: number, runs: number): number {
  const pairs = runs & (runs >>> 1);
  let west = runs & (own >>> 1);
  west |= runs & (west >>> 1);
  west |= pairs & (west >>> 2);
  west |= pairs & (west >>> 2);
  return (west >>> 1) | ((runs + (runs & (own << 1))) & ~runs);
}

/** Adds the squares just beyond each run that starts at an own disc, both ways along lines `step` bits apart. */
function addBeyondRuns(ownLow: number, ownHigh: number, runsLow: number, runsHigh: number, step: number): void {
  const carry = halfSize - step;
  // A run has at most three discs in the half where it starts, and three in the other.
  let down = runsLow & (ownLow << step);
  down |= runsLow & (down << step);
  down |= runsLow & (down << step);
  let downOn = runsHigh & ((ownHigh << step) | ((ownLow | down) >>> carry));
  downOn |= runsHigh & (downOn << step);
  downOn |= runsHigh & (downOn << step);
  let up = runsHigh & (ownHigh >>> step);
  up |= runsHigh & (up >>> step);
  up |= runsHigh & (up >>> step);
  let upOn = runsLow & ((ownLow >>> step) | ((ownHigh | up) << carry));
  upOn |= runsLow & (upOn >>> step);
  upOn |= runsLow & (upOn >>> step);
  found.low |= (down << step) | (upOn >>> step) | (up << carry);
  found.high |= (up >>> step) | (downOn << step) | (down >>> carry);
}

/** Leaves the legal moves in `found`. */
export function findMoves(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): void {
  const innerLow = otherLow & innerColumns;
  const innerHigh = otherHigh & innerColumns;
  found.low = beyondRowRuns(ownLow, innerLow);
  found.high = beyondRowRuns(ownHigh, innerHigh);
  addBeyondRuns(ownLow, ownHigh, innerLow, innerHigh, 7);
  addBeyondRuns(ownLow, ownHigh, otherLow, otherHigh, 8);
  addBeyondRuns(ownLow, ownHigh, innerLow, innerHigh, 9);
  found.low &= ~(ownLow | otherLow);
  found.high &= ~(ownHigh | otherHigh);
}

export function countMoves(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): number {
  findMoves(ownLow, ownHigh, otherLow, otherHigh);
  return countBits(found.low, found.high);
}

/** The squares from one square to the edge, not counting itself. */
function ray(index: number, stepX: number, stepY: number): [low: number, high: number] {
  const x = (index % 8) + stepX;
  const y = (index >> 3) + stepY;
  if (x < 0 || x > 7 || y < 0 || y > 7) return [0, 0];
  const next = y * 8 + x;
  const [low, high] = ray(next, stepX, stepY);
  return [low | lowBit(next), high | highBit(next)];
}

/** East, south-west, south and south-east: the directions in which the bits rise. */
const risingSteps = [
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
] as const;

// For each square and line, four masks: the rising ray's halves, then the falling ray's.
const masksPerSquare = 16;
const rays = Int32Array.from(
  Array.from({ length: squareCount }, (_, index) =>
    risingSteps.flatMap(([x, y]) => [...ray(index, x, y), ...ray(index, -x, -y)]),
  ).flat(),
);

const topBit = 1 << 31;
/** All ones unless the value is 0. A branch here would be mispredicted half the time. */
const anyOf = (bits: number): number => (bits | (0 - bits)) >> 31;

/** Leaves in `found` the discs that a move on an empty square turns: none if it is illegal. */
export function findFlips(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number, index: number): void {
  let low = 0;
  let high = 0;
  // Along each ray, the first square that is not the other side's must be our own.
  const first = index * masksPerSquare;
  for (let at = first; at < first + masksPerSquare; at += 4) {
    const risingLow = rays[at] ?? 0;
    const risingHigh = rays[at + 1] ?? 0;
    const fallingLow = rays[at + 2] ?? 0;
    const fallingHigh = rays[at + 3] ?? 0;
    if (index < halfSize) {
      const stops = risingLow & ~otherLow;
      const farStops = risingHigh & ~otherHigh & ~anyOf(stops);
      const end = stops & (0 - stops) & ownLow;
      const farEnd = farStops & (0 - farStops) & ownHigh;
      low |= risingLow & (end - 1) & anyOf(end | farEnd);
      high |= risingHigh & (farEnd - 1) & anyOf(farEnd);
      low |= fallingLow & ((0 - ((topBit >>> Math.clz32(fallingLow & ~otherLow)) & fallingLow & ownLow)) << 1);
    } else {
      const stops = fallingHigh & ~otherHigh;
      const end = (topBit >>> Math.clz32(stops)) & stops & ownHigh;
      const farEnd = (topBit >>> Math.clz32(fallingLow & ~otherLow)) & fallingLow & ownLow & ~anyOf(stops);
      high |= fallingHigh & (((0 - end) << 1) | anyOf(farEnd));
      low |= fallingLow & ((0 - farEnd) << 1);
      const nearStops = risingHigh & ~otherHigh;
      const nearEnd = nearStops & (0 - nearStops) & ownHigh;
      high |= risingHigh & (nearEnd - 1) & anyOf(nearEnd);
    }
  }
  found.low = low;
  found.high = high;
}

/** The position after a legal move, as the next player sees it. It allocates, so the searches do this in place. */
export function afterMove([ownLow, ownHigh, otherLow, otherHigh]: Bitboards, index: number): Bitboards {
  findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
  const { low, high } = found;
  return [otherLow ^ low, otherHigh ^ high, ownLow | low | lowBit(index), ownHigh | high | highBit(index)];
}

export function movesOf(boards: Bitboards): number[] {
  findMoves(...boards);
  return indexesOf(found.low, found.high);
}

export function countEmpties([ownLow, ownHigh, otherLow, otherHigh]: Bitboards): number {
  return squareCount - countBits(ownLow | otherLow, ownHigh | otherHigh);
}

/** The same discs with the other side to move. */
export function afterPass([ownLow, ownHigh, otherLow, otherHigh]: Bitboards): Bitboards {
  return [otherLow, otherHigh, ownLow, ownHigh];
}
