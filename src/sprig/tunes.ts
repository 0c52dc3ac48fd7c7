// Sprig plays any number of tunes at once, in chords. A buzzer has one note, so a short tune becomes a sound, which
// breaks in, and of the long ones the newest is the music.
import { tones } from 'sprig';
import { textToTune } from 'sprig/base';
import type { Note } from '../core/note.js';

/** A sound cannot be ended early, and our sketch takes this many of its notes. */
const longestSound = { notes: 16, ms: 2000 };
const mostCharacters = 200_000;
const mostKept = 200;
const mostSoundsAtOnce = 2;
const mostPlaying = 8;
const heard = { lowestHertz: 31, highestHertz: 8000, shortestMs: 10, longestMs: 60_000 };

const lengthOf = (notes: readonly Note[]): number => notes.reduce((sum, { ms }) => sum + ms, 0);

/** A pitch is a name, or a MIDI number. */
function hertzOf(pitch: unknown): number {
  const hertz = typeof pitch === 'number' ? 440 * 2 ** ((pitch - 69) / 12) : tones[String(pitch).toUpperCase()];
  return hertz && hertz >= heard.lowestHertz && hertz <= heard.highestHertz ? Math.round(hertz) : 0;
}

/** The top note of each chord, which is most often the melody. */
export function notesOf(text: string): Note[] {
  const notes: Note[] = [];
  const add = (hertz: number, ms: number): void => {
    if (hertz === 0 && notes.at(-1)?.hertz === 0) ms += notes.pop()?.ms ?? 0;
    if (ms > 0) notes.push({ hertz, ms: Math.min(heard.longestMs, Math.max(heard.shortestMs, ms)) });
  };
  try {
    for (const [stepMs, ...chord] of text.length > mostCharacters ? [] : textToTune(text)) {
      let top = { hertz: 0, ms: 0 };
      // An instrument, a pitch and a length for each note.
      for (let at = 0; at < chord.length; at += 3) {
        const hertz = hertzOf(chord[at + 1]);
        if (hertz > top.hertz) top = { hertz, ms: Math.min(stepMs, Number(chord[at + 2])) || 0 };
      }
      add(top.hertz, top.ms);
      add(0, stepMs - top.ms || 0);
    }
  } catch {
    // The game has already been told, when it asked for the tune.
  }
  return notes;
}

interface Playing {
  readonly id: number;
  readonly notes: readonly Note[];
  readonly endMs: number;
}

export class Tunes {
  readonly #known = new Map<string, readonly Note[]>();
  #playing: Playing[] = [];
  #sounds: (readonly Note[])[] = [];

  /** Playing one 0 times ends it. */
  play(id: number, text: string, times: number, nowMs: number): void {
    this.#playing = this.#playing.filter((tune) => tune.id !== id && tune.endMs > nowMs).slice(-mostPlaying);
    if (this.#known.size >= mostKept) this.#known.clear();
    const notes = this.#known.get(text) ?? notesOf(text);
    this.#known.set(text, notes);
    const sounded = notes.slice(0, notes.findLastIndex(({ hertz }) => hertz > 0) + 1);
    if (times <= 0 || sounded.length === 0) return;
    if (times <= 1 && sounded.length <= longestSound.notes && lengthOf(sounded) <= longestSound.ms) {
      this.#sounds = [...this.#sounds, sounded].slice(-mostSoundsAtOnce);
      return;
    }
    // A copy, so that it starts again even if it is the music already. The rest at its end need not be waited for.
    const endMs = nowMs + times * lengthOf(notes) - (lengthOf(notes) - lengthOf(sounded));
    this.#playing.push({ id, notes: [...notes], endMs });
  }

  takeSounds(): (readonly Note[])[] {
    return this.#sounds.splice(0);
  }

  musicAt(nowMs: number): readonly Note[] | undefined {
    return this.#playing.findLast(({ endMs }) => endMs > nowMs)?.notes;
  }
}
