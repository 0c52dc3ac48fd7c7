// How a game is played with the controls that there are: the rig's own, and the keyboard.
import {
  type AnyAction,
  asControlList,
  type Button,
  buttons,
  type Control,
  type ControlList,
  player2Buttons,
} from '../core/controls.js';
import { type ControlSet, type Game, type KeyBinding, titleOf } from './game.js';
import { ticksPerSecond } from './input.js';

/** The rig's controls if they are enough for the game, else the keyboard's, with the least that the rig lacks. */
export function controlsFor(game: Game, rig: readonly Control[]): { controls: ControlList; notices: string[] } {
  const sets = game.controls ?? [];
  if (sets.length === 0) return { controls: asControlList(rig.length > 0 ? rig : buttons), notices: [] };
  const [lacking = []] = sets
    .map(({ needs }) => needs.filter((control) => !gives(rig, control)))
    .sort((a, b) => a.length - b.length);
  if (lacking.length === 0) return { controls: asControlList(rig), notices: [] };
  const notice = `Use the keyboard for ${titleOf(game)}, or add ${controlsInWords(lacking)} to the rig.`;
  const onKeys = keyMap(game.keys, sets).flatMap(({ actions = [] }) => actions);
  return {
    controls: asControlList([...buttons, ...player2Buttons.filter((name) => onKeys.includes(name))]),
    notices: [notice],
  };
}

/** An encoder will do for a game that asks for `left` and `right`. */
function gives(rig: readonly Control[], control: Control): boolean {
  return rig.includes(control) || (rig.includes('encoder') && (control === 'left' || control === 'right'));
}

/** The way to play with this rig: one that names its very controls, if there is one. */
export function controlSetFor({ controls: sets = [] }: Game, rig: readonly Control[]): ControlSet | undefined {
  return (
    sets.find(({ needs }) => hasAll(rig, ...needs)) ?? sets.find(({ needs }) => needs.every((need) => gives(rig, need)))
  );
}

export function hasPlayer2({ controls = [], keys = [] }: Game): boolean {
  const named = [...controls.flatMap(({ needs }) => needs), ...keys.flatMap(({ actions = [] }) => actions)];
  return player2Buttons.some((name) => named.includes(name));
}

/** Such as "pots x, y and button a". */
function controlsInWords(controls: readonly Control[]): string {
  const isPot = (control: Control): boolean => control === 'x' || control === 'y';
  const group = (noun: string, names: readonly Control[]): string[] =>
    names.length === 0 ? [] : [`${noun}${names.length > 1 ? 's' : ''} ${names.join(', ')}`];
  const buttons = controls.filter((control) => !isPot(control) && control !== 'encoder');
  const encoder = controls.includes('encoder') ? ['an encoder'] : [];
  return [...encoder, ...group('pot', controls.filter(isPot)), ...group('button', buttons)].join(' and ');
}

const usualKeys: readonly KeyBinding[] = [
  { keys: ['up', 'w'], actions: ['up'] },
  { keys: ['down', 's'], actions: ['down'] },
  { keys: ['left', 'a'], actions: ['left'] },
  { keys: ['right', 'd'], actions: ['right'] },
  { keys: ['enter', 'space'], actions: ['a'], label: 'a' },
  { keys: ['x'], actions: ['b'], label: 'b' },
  { keys: ['p'], actions: ['pause'], label: 'pause' },
  { keys: ['r'], actions: ['restart'], label: 'restart' },
];

/** For a game that asks for a second player, and has no keys of its own for those buttons. */
const player2Keys: readonly KeyBinding[] = [
  { keys: ['i'], actions: ['player2.up'], label: 'player 2 up' },
  { keys: ['k'], actions: ['player2.down'], label: 'player 2 down' },
  { keys: ['j'], actions: ['player2.left'], label: 'player 2 left' },
  { keys: ['l'], actions: ['player2.right'], label: 'player 2 right' },
  { keys: ['n'], actions: ['player2.a'], label: 'player 2 a' },
  { keys: ['m'], actions: ['player2.b'], label: 'player 2 b' },
];

function keysForPlayer2(keys: readonly KeyBinding[], sets: readonly ControlSet[]): KeyBinding[] {
  const needed = sets.flatMap(({ needs }) => needs);
  const bound = keys.flatMap(({ actions = [] }) => actions);
  const isWanted = (name: AnyAction): boolean => needed.some((need) => need === name) && !bound.includes(name);
  return player2Keys.filter(({ actions }) => actions?.every(isWanted));
}

/** In a menu, and on the title and game-over screens. */
export const menuKeys: readonly KeyBinding[] = [...usualKeys, { keys: ['escape'], command: { type: 'back' } }];

/** In a list of games that is long enough to search. */
export const searchableKeys: readonly KeyBinding[] = [...menuKeys, { keys: ['/'], command: { type: 'search' } }];

/** While a name is entered, every letter is text. */
export const nameKeys: readonly KeyBinding[] = [
  { keys: ['left'], actions: ['left'] },
  { keys: ['right'], actions: ['right'] },
  { keys: ['up'], actions: ['up'] },
  { keys: ['down'], actions: ['down'] },
  { keys: ['enter'], actions: ['a'] },
];

export const searchKeys: readonly KeyBinding[] = [...nameKeys, { keys: ['escape'], command: { type: 'back' } }];

/** A game's own keys, then the usual ones that it has not taken. No key is in two bindings. */
export function keyMap(ownKeys: readonly KeyBinding[] = [], sets: readonly ControlSet[] = []): KeyBinding[] {
  const taken = new Set(ownKeys.flatMap(({ keys }) => keys));
  const others = [...usualKeys, ...keysForPlayer2(ownKeys, sets)].map((binding) => ({
    ...binding,
    keys: binding.keys.filter((key) => !taken.has(key)),
  }));
  return [...ownKeys, ...others.filter(({ keys }) => keys.length > 0)];
}

const leftAndRightTicks = ticksPerSecond;
const holdATicks = 2 * ticksPerSecond;

export function hasAll(controls: readonly Control[], ...needs: readonly Control[]): boolean {
  return needs.every((need) => controls.includes(need));
}

/** Watches for the ways to open the pause menu on a rig that has no pause button. */
export class PauseGestures {
  #leftAndRightTicks = 0;
  #aTicks = 0;

  /** True on the tick that a gesture is complete. */
  update(held: ReadonlySet<Button>, rig: readonly Control[], game?: Game): boolean {
    const taken = game?.gesturesOn?.(rig) ?? game?.usesGestures ?? [];
    const isLeftAndRight = held.has('left') && held.has('right') && !taken.includes('left+right');
    const isHoldingA = held.has('a') && !hasAll(rig, 'left', 'right') && !taken.includes('hold-a');
    this.#leftAndRightTicks = isLeftAndRight ? this.#leftAndRightTicks + 1 : 0;
    this.#aTicks = isHoldingA ? this.#aTicks + 1 : 0;
    return this.#leftAndRightTicks === leftAndRightTicks || this.#aTicks === holdATicks;
  }
}
