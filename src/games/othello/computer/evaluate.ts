import { features, findFeatures, weightNumbers } from './features.js';
import { bestScore } from './score.js';
import weights from './weights.json';

/** Guesses the final score for the mover. */
export type Evaluate = (
  ownLow: number,
  ownHigh: number,
  otherLow: number,
  otherHigh: number,
  empties: number,
) => number;

const earlyEmpties = 44;
const lateEmpties = 12;
export const stages = earlyEmpties - lateEmpties;

/** Each feature has an early and a late weight, and counts for something between. This is 0 early and `stages` late. */
export const stageOf = (empties: number): number => Math.max(0, Math.min(stages, earlyEmpties - empties));

/** No guess is as good as a certain wipe-out. */
export const asGuess = (score: number): number => Math.max(1 - bestScore, Math.min(bestScore - 1, score));

const signedBytes = (base64: string): Int8Array => Int8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

function unpackWeights(): Evaluate {
  const early = signedBytes(weights.early);
  const late = signedBytes(weights.late);
  // Both weights in one number, so that one sum adds up both.
  const pairs = weightNumbers().map((number) => ((early[number] ?? 0) << 16) + (late[number] ?? 0));
  return (ownLow, ownHigh, otherLow, otherHigh, empties) => {
    findFeatures(ownLow, ownHigh, otherLow, otherHigh, empties);
    let sum = 0;
    for (let at = 0; at < features.length; at++) sum += pairs[features[at] ?? 0] ?? 0;
    const lateSum = (sum << 16) >> 16;
    const earlySum = (sum - lateSum) >> 16;
    return asGuess(earlySum + ((((lateSum - earlySum) * stageOf(empties)) / stages) | 0));
  };
}

let trained: Evaluate | undefined;

/** The evaluation that `npm run train:othello` learnt. Only a thread that searches pays for unpacking it. */
export const trainedEvaluation = (): Evaluate => (trained ??= unpackWeights());
