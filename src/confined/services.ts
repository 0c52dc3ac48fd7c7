// All that a game in our format can ask of the world, beyond what any sandbox gives. Each is a clock or a pure function.
// What they are given is the game's to choose, whatever the types say.
import { messageOf } from '../core/errors.js';
import { charactersOf } from '../graphics/font.js';
import { limits } from './limits.js';

type Options = Intl.NumberFormatOptions & Intl.DateTimeFormatOptions;

/** QuickJS knows no languages. A locale that was left out has become null on the way. */
const inLocales = new Map<unknown, (value: string, first?: string, second?: Options, third?: object) => unknown>([
  ['number.toLocaleString', (value, locale, options) => Number(value).toLocaleString(locale, options)],
  ['date.toLocaleString', (value, locale, options) => new Date(Number(value)).toLocaleString(locale, options)],
  ['date.toLocaleDateString', (value, locale, options) => new Date(Number(value)).toLocaleDateString(locale, options)],
  ['date.toLocaleTimeString', (value, locale, options) => new Date(Number(value)).toLocaleTimeString(locale, options)],
  [
    'text.localeCompare',
    (value, other, locale, options) => String(value).localeCompare(String(other), locale as string, options),
  ],
]);

function parsed(json: string): unknown {
  if (String(json).length > 3 * limits.lineCharacters) throw new RangeError('That text is too long.');
  return JSON.parse(json);
}

export const services = {
  dateMs: (): number => Date.now(),
  clockMs: (): number => performance.now(),
  /** From a text in JSON, a list of its characters in JSON. QuickJS does not know Unicode's rules for that. */
  characters(json: string): string {
    try {
      return JSON.stringify(charactersOf(String(parsed(json))));
    } catch {
      return '[]';
    }
  },
  inLocale(name: string, json: string): string {
    try {
      const given = (parsed(json) as unknown[]).map((value) => value ?? undefined);
      return JSON.stringify({ result: inLocales.get(name)?.(...(given as [string])) });
    } catch (error) {
      return JSON.stringify({ refusal: messageOf(error) });
    }
  },
};

export type Services = typeof services;
