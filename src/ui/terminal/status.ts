import type { KeyBinding } from '../../engine/game.js';
import { clipped, neutralised, widthOf } from './text.js';
import type { Status } from './view.js';

const separator = ' · ';
const keyNames: Readonly<Record<string, string>> = { up: '↑', down: '↓', left: '←', right: '→', enter: 'Enter' };

/** Board, firmware, link load, pokes and where keys go, in exactly `columns` cells. The names give way first. */
export function statusLine(status: Status, keysGoTo: string, columns: number): string {
  const load = `link ${String(Math.round(status.linkLoad * 100)).padStart(2)}%`;
  const figures = [load, `${status.pokes} ${status.pokes === 1 ? 'poke' : 'pokes'}`].join(separator);
  const right = clipped(` keys: ${keysGoTo} `, columns);
  const room = columns - widthOf(right);
  const names = clipped(
    neutralised(` ${status.board}${separator}${status.firmware}`),
    room - widthOf(separator + figures),
  );
  const left = clipped(names ? names + separator + figures : ` ${figures}`, room);
  return left + ' '.repeat(room - widthOf(left)) + right;
}

/** As many of the game's keys as fit, and always the way out. */
export function keyHints(bindings: readonly KeyBinding[], columns: number): string {
  const nameOf = (key = ''): string => keyNames[key] ?? key;
  const arrows = bindings.flatMap(({ keys, label }) => (label ? [] : keys.filter((key) => /[←-↓]/.test(nameOf(key)))));
  const labelled = bindings.flatMap(({ keys, label }) => (label ? [`${nameOf(keys[0])} ${label}`] : []));
  const hints = [...(arrows.length > 0 ? [`${arrows.map(nameOf).join('')} move`] : []), ...labelled].map(neutralised);
  const line = (): string => [...hints, ': prompt', 'qq quit'].join(separator);
  while (hints.length > 0 && widthOf(line()) > columns) hints.pop();
  return clipped(line(), columns);
}
