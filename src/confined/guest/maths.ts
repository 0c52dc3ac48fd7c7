// Runs inside the sandbox. JavaScript leaves the last digit of these to the interpreter, and a ball that bounces soon makes
// much of one digit, so they are worked out in the order that Node uses. The coefficients are those of Sun's fdlibm.

const sineTerms = [
  -0.16666666666666632, 0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6, -2.5050760253406863e-8,
  1.58969099521155e-10,
] as const;
const cosineTerms = [
  0.0416666666666666, -0.001388888888887411, 2.480158728947673e-5, -2.7557314351390663e-7, 2.087572321298175e-9,
  -1.1359647557788195e-11,
] as const;
const [s1, s2, s3, s4, s5, s6] = sineTerms;
const [c1, c2, c3, c4, c5, c6] = cosineTerms;
/** A quarter turn in three pieces of 33 bits, each with all that is left after it. */
const quarter = [
  [1.5707963267341256, 6.077100506506192e-11],
  [6.077100506303966e-11, 2.0222662487959506e-21],
  [2.0222662487111665e-21, 8.4784276603689e-32],
] as const;
/** An eighth of a turn, rounded up to 21 bits. */
const eighth = 0.7853984832763672;
/** Past this, a number of quarter turns times a piece is no longer exact. */
const largestAngle = 2 ** 19 * Math.PI * 0.5;

const { abs, floor, max, sqrt, sin, cos } = Math;
const bits = new DataView(new ArrayBuffer(8));

function exponentOf(value: number): number {
  bits.setFloat64(0, value);
  return (bits.getUint16(0) >> 4) & 0x7ff;
}

/** Of `x + tail`, within an eighth of a turn. */
function nearSine(x: number, tail?: number): number {
  const square = x * x;
  const cube = square * x;
  const rest = s2 + square * (s3 + square * (s4 + square * (s5 + square * s6)));
  return tail === undefined
    ? x + cube * (s1 + square * rest)
    : x - (square * (0.5 * tail - cube * rest) - tail - cube * s1);
}

function nearCosine(x: number, tail = 0): number {
  const square = x * x;
  const rest = square * (c1 + square * (c2 + square * (c3 + square * (c4 + square * (c5 + square * c6)))));
  // A short number is taken from both halves of the sum, so that the first is exact.
  bits.setFloat64(0, abs(x) / 4);
  bits.setUint32(4, 0);
  const cut = bits.getFloat64(0);
  const shift = cut < 0.07499998807907104 ? 0 : cut > 0.78125 / 4 ? 0.28125 : cut;
  return 1 - shift - (0.5 * square - shift - (square * rest - x * tail));
}

/** The sine of a positive angle, and so many quarter turns more. */
function sineOf(angle: number, quarters: number): number {
  const turns = angle < eighth ? 0 : floor(angle * (2 / Math.PI) + 0.5);
  if (turns === 0) return quarters ? nearCosine(angle) : nearSine(angle);
  let left = angle - turns * quarter[0][0];
  let lost = turns * quarter[0][1];
  // Close to a whole number of quarter turns, more of the digits of one are needed.
  for (let piece = 1; piece < 3 && exponentOf(angle) - exponentOf(left - lost) > 33 * piece - 17; piece++) {
    const [head, tail] = quarter[piece] ?? quarter[2];
    const before = left;
    left -= turns * head;
    lost = turns * tail - (before - left - turns * head);
  }
  const x = left - lost;
  const value = ((turns + quarters) & 1 ? nearCosine : nearSine)(x, left - x - lost);
  return (turns + quarters) & 2 ? -value : value;
}

Math.sin = (given) => {
  const x = +given;
  return x !== 0 && abs(x) < largestAngle ? (x < 0 ? -sineOf(-x, 0) : sineOf(x, 0)) : sin(x);
};
Math.cos = (given) => (abs(given) < largestAngle ? sineOf(abs(given), 1) : cos(given));

/** The squares are scaled by the largest, and added by Kahan's method. */
Math.hypot = (...given) => {
  const sides = given.map((side) => abs(side));
  if (sides.includes(Infinity)) return Infinity;
  const longest = max(0, ...sides);
  if (!longest) return longest;
  let [sum, lost] = [0, 0];
  for (const side of sides) {
    const square = (side / longest) * (side / longest) - lost;
    lost = sum + square - sum - square;
    sum += square;
  }
  return sqrt(sum) * longest;
};
