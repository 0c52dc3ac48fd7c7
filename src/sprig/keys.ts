// Sprig has two pads of four buttons, `w a s d` and `i j k l`. The first is our directions, and the second is the
// second player's. Since most rigs have only `a` and `b` besides, those get the keys of the second pad that a game uses.
import { type Button, type Control, ofPlayer2 } from '../core/controls.js';
import type { KeyBinding, KeyLabels } from '../engine/game.js';
import type { Input } from '../engine/input.js';

const firstPad = { up: 'w', left: 'a', down: 's', right: 'd' } as const;
const secondPad = { up: 'i', left: 'j', down: 'k', right: 'l' } as const;
const directions = Object.keys(firstPad) as (keyof typeof firstPad)[];
/** `j` is last, since in Sprig's tutorial, and so in most games, it starts the level again. */
const byImportance = ['i', 'k', 'l', 'j'];

/** Which of Sprig's keys each button presses. */
export type KeyMap = Readonly<Record<'player1' | 'player2', Partial<Record<Button, string>>>>;

/** Keys that are named in the text, which may be given a handler only later in the game. */
export function keysNamedIn(code: string): string {
  const withHandlers = /\bonInput\s*\(\s*['"`]([ijkl])['"`](?!\s*,\s*(?:\(\)\s*=>|function\s*\(\))\s*\{\s*\})/g;
  const uncommented = code.replace(/^[ \t]*\/\/.*/gm, '');
  return Array.from(uncommented.matchAll(withHandlers), ([, key]) => key).join('');
}

/** Where a rig has some of the second player's directions, `a` and `b` go first to the keys that those leave out. */
export function keyMapFor(usedKeys: string, controls: readonly Control[]): KeyMap {
  const onPad = (key: string): boolean =>
    directions.some((direction) => secondPad[direction] === key && controls.includes(ofPlayer2(direction)));
  const used = byImportance.filter((key) => usedKeys.includes(key));
  // A game that uses none may still go on at any key.
  const [a = 'i', b, second, third] = [...used.filter((key) => !onPad(key)), ...used.filter(onPad)];
  return { player1: { ...firstPad, a, b }, player2: { ...secondPad, a: second, b: third } };
}

/** A button that is held down repeats, as a key does in Sprig's web player. */
export function keysPressed({ player1, player2 }: KeyMap, input: Input): string[] {
  return [
    ...[...input.repeated].flatMap((button) => player1[button] ?? []),
    ...[...(input.player2?.repeated ?? [])].flatMap((button) => player2[button] ?? []),
  ];
}

/** The keyboard's `w a s d` are the directions already. */
export const keyBindings: readonly KeyBinding[] = directions.map((direction) => ({
  keys: [secondPad[direction]],
  actions: [ofPlayer2(direction)],
  label: `second pad ${direction}`,
}));

/** Such as "Directions are W A S D, button a is I, button b is J." */
export function keysInWords({ player1, player2 }: KeyMap, controls: readonly Control[]): string {
  const meanings = [
    ['button a is', player1.a],
    ['button b is', player1.b],
    ...directions.map((way) => [`player 2's ${way} is`, controls.includes(ofPlayer2(way)) && player2[way]] as const),
    ["player 2's a is", controls.includes('player2.a') && player2.a],
    ["player 2's b is", controls.includes('player2.b') && player2.b],
  ] as const;
  const said = meanings.flatMap(([button, key]) => (key ? `${button} ${key.toUpperCase()}` : []));
  return `Directions are W A S D, ${said.join(', ')}. The keyboard has all eight.`;
}

/** For a spare display, such as "A=I B=J". */
export function keysInBrief({ player1: { a, b } }: KeyMap): string {
  return `A=${a}${b ? ` B=${b}` : ''}`.toUpperCase();
}

export function labelsOf({ player1: { a, b } }: KeyMap): KeyLabels {
  const label = (key?: string): string | false => key !== undefined && `key ${key.toUpperCase()}`;
  return { a: label(a), b: label(b) };
}
