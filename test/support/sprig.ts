// Sprig games for tests. They are written here, since the gallery's are not ours.
import { loadSprigGame } from '../../src/sprig/game.js';

/** A 16x16 bitmap, from a function that gives each pixel's letter in Sprig's palette. */
export function bitmapOf(letterAt: (x: number, y: number) => string): string {
  const rows = Array.from({ length: 16 }, (_, y) => Array.from({ length: 16 }, (_, x) => letterAt(x, y)).join(''));
  return `bitmap\`\n${rows.join('\n')}\``;
}

export const block = (letter: string): string => bitmapOf(() => letter);
const square = (letter: string): string => bitmapOf((x, y) => (Math.min(x, y, 15 - x, 15 - y) >= 4 ? letter : '.'));

/** A red player pushes a brown crate on to a green goal, past a blue wall. `j` starts again. */
export const crates = `/*
@title: Crates
@author: j5-arcade
@addedOn: 2025-01-01
*/
setLegend(['p', ${square('3')}], ['c', ${block('C')}], ['g', ${block('4')}], ['w', ${block('5')}]);
setSolids(['p', 'c', 'w']);
setPushables({ p: ['c'] });
const level = map\`
pc.g
.w..\`;
setMap(level);
onInput('w', () => (getFirst('p').y -= 1));
onInput('a', () => (getFirst('p').x -= 1));
onInput('s', () => (getFirst('p').y += 1));
onInput('d', () => (getFirst('p').x += 1));
onInput('i', () => {
  // Nothing yet.
});
onInput('j', () => {
  clearText();
  setMap(level);
});
afterInput(() => {
  if (tilesWith('c', 'g').length === 0) return;
  addText('You win', { y: 1, color: color\`3\` });
  playTune(tune\`100: C5~100 + E5^100, 100: G5-100, 3000\`);
});
`;

/** A fault is worded as "LINE: MESSAGE". */
export function sprigGame(code: string) {
  return loadSprigGame({ name: 'test', code, explain: ({ line, message }) => new Error(`${line}: ${message}`) });
}
