// Sounds and tunes that a user writes as notes.
import { numberIn, refuse } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { type Note, notes } from '../core/note.js';
import { quoted } from '../core/text.js';
import type { Sound } from './game.js';

const notePattern = /^(?:([a-g])([#b]?)([1-8])?|-)(?::(\d*\.?\d+))?$/i;
const middleOctave = 4;
const mostBeats = 32;

function inFull(word: string): string {
  const [isNote, letter, shift = '', octave = middleOctave, beats = 1] = notePattern.exec(word) ?? [];
  if (!isNote || Number(beats) === 0 || Number(beats) > mostBeats) {
    const form = `Write a letter from A to G and an octave from 1 to 8, as in C5, F#4 or Bb3. C5:2 lasts two beats (${mostBeats} at most), and - is a rest.`;
    throw new UsageError(`${quoted(word)} is not a note. ${form}`);
  }
  return `${letter ? `${letter.toUpperCase()}${shift.toLowerCase()}${octave}` : '-'}:${beats}`;
}

/** `tune('C5 F#5:2 - Bb4')` is a beat of C, two beats of F sharp, a rest and a B flat. */
export function tune(score: string, beatMs = 120): readonly Note[] {
  const words = typeof score === 'string' ? score.match(/[^\s,|]+/g) : null;
  if (!words) refuse('A tune', "notes in quotes, such as 'C5 E5 G5'", score);
  const beat = numberIn("A tune's beat, in milliseconds,", beatMs, 5, 2000);
  return notes(beat, words.map(inFull).join(' ')).map(({ hertz, ms }) => ({ hertz, ms: Math.ceil(ms) }));
}

/** Plays a sound once. A game's file is handed a `playSound` of its own in place of this one. */
export const playSound: (sound: Sound) => void = () => {
  throw new UsageError("playSound works only in a game's file. Elsewhere, give the sound from a game's sounds().");
};
