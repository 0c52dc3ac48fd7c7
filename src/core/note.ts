/** One step of a sound or a tune. 0 hertz is a rest. */
export interface Note {
  readonly hertz: number;
  readonly ms: number;
}

const semitonesFromA = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };
const concertA = { hertz: 440, octave: 4 };

function hertzOf(pitch: string): number {
  const semitones = Object.entries(semitonesFromA).find(([letter]) => pitch.startsWith(letter))?.[1];
  if (semitones === undefined) return 0;
  const shift = { '#': 1, b: -1 }[pitch.charAt(1)] ?? 0;
  const octaves = Number(pitch.at(-1)) - concertA.octave + (semitones + shift) / 12;
  return Math.round(concertA.hertz * 2 ** octaves);
}

/** `C5 F#5:2 -` is a beat of C, two beats of F sharp and a rest. */
export function notes(beatMs: number, score: string): Note[] {
  return score.split(' ').map((word) => {
    const [pitch = '', beats = '1'] = word.split(':');
    return { hertz: hertzOf(pitch), ms: beatMs * Number(beats) };
  });
}
