import { type Note, notes } from '../core/note.js';
import type { Game, NoteTable, Sound } from './game.js';

/** The engine's own, and those that several games make. */
const commonSounds: NoteTable = {
  move: notes(15, 'A4'),
  select: notes(30, 'D5 B5'),
  start: notes(70, 'D5 A4 D5 A5:2'),
  pause: notes(60, 'A5 - D5'),
  place: notes(35, 'G4 D5'),
  miss: notes(70, 'E4 A#3:2'),
  level: notes(55, 'G4 C5 D5 G5 D5 G5:3'),
  win: notes(90, 'D5 F#5 A5 F#5 B5 C#6 D6:4'),
  lose: notes(140, 'A4 F4 E4 C#4 D4:3'),
};

/** The game being played, and those in the menu. */
interface Games {
  readonly game?: Game;
  readonly games: readonly Game[];
}

type Tables = readonly (NoteTable | undefined)[];

function lookUp(name: Sound, tables: Tables): readonly Note[] | undefined {
  if (typeof name !== 'string') return name;
  return tables.find((table) => table && Object.hasOwn(table, name))?.[name];
}

const soundTables = ({ game, games }: Games): Tables => [
  game?.soundNotes,
  commonSounds,
  ...games.map(({ soundNotes }) => soundNotes),
];
const tuneTables = ({ game, games }: Games): Tables => [game?.tuneNotes, ...games.map(({ tuneNotes }) => tuneNotes)];
const namesIn = (tables: Tables): string[] => [...new Set(tables.flatMap((table) => Object.keys(table ?? {})))];

export const soundNames = (games: Games): string[] => namesIn(soundTables(games));
export const tuneNames = (games: Games): string[] => namesIn(tuneTables(games));

/** A game may borrow any other's sounds, as users' games do. Undefined for a name that none of them has. */
export function soundNamed(name: Sound, games: Games): readonly Note[] | undefined {
  return lookUp(name, soundTables(games));
}

/** One time through a tune that is meant to loop. Tunes may be borrowed too. */
export function tuneNamed(name: Sound, games: Games): readonly Note[] | undefined {
  return lookUp(name, tuneTables(games));
}
