// No compiler has checked a game that comes from a user's file or the REPL, so its mistakes are named here.
import { listed } from '../core/text.js';
import { iconPixels } from './art.js';
import { type Game, namedFilters, type Outcome, Refusal, type Sound } from './game.js';

type Rule = readonly [inWords: string, holds: (value: unknown) => boolean];

const fieldOf = (value: unknown, name: string): unknown => Reflect.get(Object(value), name);
/** Says which of a game's fields an error is about, so that its line can be found. */
export const about = (field: string, error: Error): Error => Object.assign(error, { field });
const isString = (value: unknown): boolean => typeof value === 'string';
const isArrayOf = (holds: Rule[1]) => (value: unknown) => Array.isArray(value) && value.every(holds);
const having = (name: string, holds: Rule[1]) => (value: unknown) => holds(fieldOf(value, name));

const aString: Rule = ['a string', isString];
const aFunction: Rule = ['a function', (value) => typeof value === 'function'];
const isOneOf =
  (...choices: unknown[]) =>
  (value: unknown) =>
    choices.includes(value);
const displayNames = Object.keys(namedFilters);

function isFilter(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === 'web';
  return (
    isOneOf(undefined, 'leds', 'screen')(fieldOf(value, 'look')) &&
    isOneOf(undefined, 'mono', 'colour')(fieldOf(value, 'depth'))
  );
}

function isIcon(value: unknown): boolean {
  const isSmall = (side: unknown): boolean => typeof side === 'number' && side <= iconPixels;
  return (
    ArrayBuffer.isView(fieldOf(value, 'pixels')) && ['width', 'height'].every((side) => isSmall(fieldOf(value, side)))
  );
}

/** As much as a replay's screen may have. */
const longestSide = 256;
const isSide = (side: unknown): boolean => Number.isInteger(side) && Number(side) >= 1 && Number(side) <= longestSide;
const isSize = (size: unknown): boolean => isSide(fieldOf(size, 'width')) && isSide(fieldOf(size, 'height'));

const isMode = (mode: unknown): boolean =>
  isString(fieldOf(mode, 'label')) && (fieldOf(mode, 'icon') === undefined || isIcon(fieldOf(mode, 'icon')));

const required = { name: aString, start: aFunction, update: aFunction, draw: aFunction };
const optionalMethods = 'fits drawCover drawSpare status outcome wantsPause sounds music news request work view'.split(
  ' ',
);
const optional: Record<string, Rule> = {
  title: aString,
  icon: ['a sprite([...]) of at most 8 rows of 8', isIcon],
  size: [`like { width: 128, height: 64 }, with whole numbers from 1 to ${longestSide}`, isSize],
  playsOn: ["an array of { look: 'leds' or 'screen', depth: 'mono' or 'colour' }, or 'web'", isArrayOf(isFilter)],
  displays: [`an array of ${listed(displayNames)}`, isArrayOf(isOneOf(...displayNames))],
  keys: ['an array of { keys: [...] }', isArrayOf(having('keys', isArrayOf(isString)))],
  controls: ['an array of { needs: [...], help }', isArrayOf(having('needs', isArrayOf(isString)))],
  modes: ['an array of { label, settings }, where any icon is a sprite of at most 8x8', isArrayOf(isMode)],
  ...Object.fromEntries(optionalMethods.map((name) => [name, aFunction])),
};

const otherFields = 'summary portrait turnBased unlisted unsaved hasTitleScreen usesGestures'.split(' ');
export const gameFields = [...Object.keys({ ...required, ...optional }), ...otherFields];

export function assertGame(value: unknown): asserts value is Game {
  const lacking = Object.entries(required).flatMap(([name, [, holds]]) => (holds(fieldOf(value, name)) ? [] : name));
  if (lacking.length > 0) {
    const rule = 'A game is an object with a name and the functions start, update and draw.';
    throw new Refusal(`${rule} This lacks: ${lacking.join(', ')}.`);
  }
  for (const [name, [inWords, holds]] of Object.entries(optional)) {
    const field = fieldOf(value, name);
    if (field === undefined || holds(field)) continue;
    throw about(name, new Refusal(`The "${name}" of ${String(fieldOf(value, 'name'))} should be ${inWords}.`));
  }
}

export const broken = (game: Game, method: keyof Game, how: string): Error =>
  about(method, new Error(`${method}() of ${game.name} ${how}`));

export const isThenable = (value: unknown): boolean => typeof fieldOf(value, 'then') === 'function';

export function checkedState(game: Game, method: 'start' | 'update', state: unknown): unknown {
  if (state === undefined) throw broken(game, method, 'returned nothing. Return the state.');
  if (!isThenable(state)) return state;
  throw broken(game, method, 'is async. Return the state itself, and give slow jobs to work().');
}

export function checkedStatus(game: Game, status: string | undefined): string | undefined {
  if (status === undefined || isString(status)) return status;
  throw broken(game, 'status', 'should give a string.');
}

export function checkedNews(game: Game, lines: readonly string[] | undefined): readonly string[] {
  if (!lines || isArrayOf(isString)(lines)) return lines || [];
  throw broken(game, 'news', 'should give an array of strings.');
}

const isNote = (note: unknown): boolean => ['hertz', 'ms'].every((name) => Number.isFinite(fieldOf(note, name)));
export const isSound = (value: unknown): value is Sound => isString(value) || isArrayOf(isNote)(value);

export function checkedSounds(game: Game, sounds: readonly Sound[] | undefined): readonly Sound[] {
  if (!sounds || isArrayOf(isSound)(sounds)) return sounds || [];
  throw broken(game, 'sounds', 'should give an array of strings.');
}

/** `state.isOver && { headline }` is a natural thing to write, so `false` counts as no outcome. */
export function checkedOutcome(game: Game, outcome: Outcome | undefined): Outcome | undefined {
  if (!outcome || isString(outcome.headline)) return outcome || undefined;
  throw broken(game, 'outcome', 'should give { headline: "Lost" }, or nothing while play goes on.');
}
