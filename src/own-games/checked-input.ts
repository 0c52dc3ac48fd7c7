// A game's input, which says so when it is asked for a button or a field that it can never have.
import { anyOf, shown } from '../core/checks.js';
import { type Button, buttons } from '../core/controls.js';
import { nearest } from '../core/text.js';
import type { Input, PlayerInput } from '../engine/input.js';
import type { Warn } from './mistakes.js';

const buttonForKey: Readonly<Record<string, Button>> = {
  ...{ space: 'a', ' ': 'a', enter: 'a', x: 'b' },
  ...{ w: 'up', s: 'down', d: 'right' },
};
/** What other ways of writing games have, and a beginner may reach for. */
const wrongFields = [...buttons, 'key', 'keys', 'space', 'button', 'buttons', 'mouse', 'mouseX', 'mouseY'];

function noSuchButton(name: unknown): string {
  const key = String(name)
    .toLowerCase()
    .replace(/^(arrow|key)(?=.)/, '');
  const meant = Object.hasOwn(buttonForKey, key) ? buttonForKey[key] : nearest(key, buttons);
  return `There is no button ${shown(name)}. ${meant ? `That is called '${meant}'.` : `Use ${anyOf(buttons)}.`}`;
}

function withTraps<Target extends object>(
  target: Target,
  names: readonly string[],
  trap: (name: string) => void,
): Target {
  for (const name of names) Object.defineProperty(target, name, { get: () => void trap(name), set() {} });
  return target;
}

export function inputChecker(warn: Warn): (input: Input) => Input {
  class Buttons extends Set<Button> {
    override has(name: Button): boolean {
      if (!buttons.includes(name)) warn(noSuchButton(name));
      return super.has(name);
    }
  }
  withTraps(Buttons.prototype, buttons, (name) => warn(`To ask about a button, write .has('${name}'), not .${name}.`));
  const traps = withTraps({}, wrongFields, (name) => {
    const button = buttons.find((other) => other === name) ?? 'a';
    warn(`The input has no "${name}". Write input.held.has('${button}'), or input.pressed.has('${button}').`);
  });
  const checked = <Player extends PlayerInput>(player: Player): Player =>
    Object.assign(Object.create(traps), player, {
      held: new Buttons(player.held),
      pressed: new Buttons(player.pressed),
      released: new Buttons(player.released),
      repeated: new Buttons(player.repeated),
    });
  return (input) => checked({ ...input, player2: input.player2 && checked(input.player2) });
}
