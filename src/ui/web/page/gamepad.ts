import { type Action, type AnyAction, ofPlayer2 } from '../../../core/controls.js';
import type { Send } from './connection.js';

/** The W3C's "standard gamepad" layout. */
const buttonActions = new Map<number, Action>([
  [0, 'a'],
  [1, 'b'],
  [8, 'restart'],
  [9, 'pause'],
  [12, 'up'],
  [13, 'down'],
  [14, 'left'],
  [15, 'right'],
]);
const deadZone = 0.5;

function heldOn({ buttons, axes: [x = 0, y = 0] }: Gamepad): Action[] {
  const held = [...buttonActions].flatMap(([index, action]) => (buttons[index]?.pressed ? [action] : []));
  if (Math.abs(x) > deadZone) held.push(x < 0 ? 'left' : 'right');
  if (Math.abs(y) > deadZone) held.push(y < 0 ? 'up' : 'down');
  return held;
}

/** Pause and restart are the same for both. */
const forPlayer2 = (action: Action): AnyAction =>
  action === 'pause' || action === 'restart' ? action : ofPlayer2(action);

/** Gamepads have no events for their buttons, so they are read on every frame while one is plugged in. */
export function followGamepads(send: Send, isForTwo: () => boolean): void {
  let before = new Set<AnyAction>();
  let nextFrame = 0;
  function poll(): void {
    cancelAnimationFrame(nextFrame);
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const ofEach = pads.flatMap((pad, place) =>
      place === 1 && isForTwo() ? heldOn(pad).map(forPlayer2) : heldOn(pad),
    );
    const held = new Set(document.hasFocus() ? ofEach : []);
    for (const name of new Set([...before, ...held])) {
      if (before.has(name) !== held.has(name)) send({ type: 'button', on: 'pad', name, isDown: held.has(name) });
    }
    before = held;
    if (pads.length > 0) nextFrame = requestAnimationFrame(poll);
  }
  addEventListener('gamepadconnected', poll);
}
