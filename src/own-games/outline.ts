// What can be learnt of a game only by running its file, as plain data.
import { about, gameFields } from '../engine/contract.js';
import { Refusal } from '../engine/game.js';
import type { Copy } from './evaluate.js';
import type { Script } from './script.js';

export interface Outline {
  /** Every field of the game. */
  readonly fields: readonly string[];
  /** The ones that we know of and that the file itself gave. */
  readonly given: readonly string[];
  /** What `draw` calls its frame. */
  readonly frameName: string;
  /** The top-level variables that hold what our package has under the same name. */
  readonly imported: readonly string[];
}

const firstParameterOf = (call: unknown): string | undefined =>
  /^[^(=]*\(\s*([\w$]+)|^([\w$]+)\s*=>/.exec(String(call))?.slice(1).join('');

/** The state comes first, even in a game that has no use for it. */
function checkParameters({ exported }: Copy): void {
  for (const [name, second] of [
    ['update', 'input'],
    ['draw', 'frame'],
  ] as const) {
    const call: unknown = Reflect.get(exported, name);
    if (
      firstParameterOf(call)?.replace(/\d+$/, '') !== second ||
      !/\.(has|set|fillRect|held|pressed)\b|draw\w+\(|Disc\b/.test(String(call))
    )
      continue;
    throw about(name, new Refusal(`The ${second} comes second. Write ${name}(state, ${second}).`));
  }
}

/** Whether `update` has `state = ...` in it, which is lost unless it is returned. */
export function replacesItsState({ exported }: Copy): boolean {
  const text = String(Reflect.get(exported, 'update'));
  const state = firstParameterOf(text)?.replaceAll('$', '\\$');
  return state !== undefined && new RegExp(`(?<![\\w$.])${state}\\s*=[^=>]`).test(text.slice(text.indexOf(')')));
}

/** Throws if the game has its parameters in the wrong order. */
export function outlineOf(copy: Copy, { variables }: Script): Outline {
  checkParameters(copy);
  const { game, exported, library } = copy;
  const values = copy.variables();
  return {
    fields: Object.keys(game),
    given: gameFields.filter((name) => name in exported),
    frameName: /^[^(]*\([^]*?,\s*([\w$]+)\s*\)/.exec(String(Reflect.get(exported, 'draw')))?.[1] ?? 'frame',
    imported: variables.filter((name, at) => Object.hasOwn(library, name) && values[at] === Reflect.get(library, name)),
  };
}
