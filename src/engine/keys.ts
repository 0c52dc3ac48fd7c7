import type { KeyBinding } from './game.js';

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

/** A game's own keys, then the usual ones that it has not taken. No key is in two bindings. */
export function keyMap(ownKeys: readonly KeyBinding[] = []): KeyBinding[] {
  const taken = new Set(ownKeys.flatMap(({ keys }) => keys));
  const others = usualKeys.map((binding) => ({ ...binding, keys: binding.keys.filter((key) => !taken.has(key)) }));
  return [...ownKeys, ...others.filter(({ keys }) => keys.length > 0)];
}
