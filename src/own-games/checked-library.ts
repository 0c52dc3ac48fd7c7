// The package as a user's game imports it.
import { shown } from '../core/checks.js';
import { quoted } from '../core/text.js';
import { library } from './bundle.js';
import { checkedDrawing } from './checked-drawing.js';
import type { Warn } from './mistakes.js';
import { isObject } from './values.js';

/** Ours take a seed, and beginners expect a range. */
function checkedChance(warn: Warn): Pick<typeof library, 'random' | 'randomBelow' | 'shuffled'> {
  const checked = <Call extends (...args: never[]) => unknown>(call: Call, count: number, fix: string): Call =>
    new Proxy(call, {
      apply(_, __, args) {
        if (args.length !== count || typeof args[0] !== 'number') {
          warn(`${call.name}(${args.map(shown).join(', ')}) will not work, because it needs a seed. ${fix}`);
        }
        return Reflect.apply(call, undefined, args);
      },
    });
  const fix = 'For a whole number from 0 to 9, write Math.floor(Math.random() * 10).';
  return {
    random: checked(library.random, 1, fix),
    randomBelow: checked(library.randomBelow, 2, fix),
    shuffled: checked(library.shuffled, 2, 'Write const [mixed] = shuffled(Math.random() * 1e9, list).'),
  };
}

function paletteFault(art: string, palette: unknown): string | undefined {
  if (!isObject(palette) || Array.isArray(palette)) {
    return `sprite() takes a colour for each letter, such as { '#': 'red' }, not ${shown(palette)}.`;
  }
  const otherCase = (key: string): string => (key === key.toLowerCase() ? key.toUpperCase() : key.toLowerCase());
  const isMissed = (key: string): boolean =>
    !art.includes(key) && art.includes(otherCase(key)) && !(otherCase(key) in palette);
  const missed = Object.keys(palette).find(isMissed);
  return (
    missed &&
    `The picture has ${quoted(otherCase(missed))}, but its colour is given for ${quoted(missed)}. Make them the same.`
  );
}

export function checkedLibrary(warn: Warn): object {
  const sprite: typeof library.sprite = (art, palette = {}) => {
    const fault = paletteFault(String(art), palette);
    if (fault) warn(fault);
    return library.sprite(art, palette);
  };
  return { ...library, ...checkedDrawing(warn), ...checkedChance(warn), sprite };
}
