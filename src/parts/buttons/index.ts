import { pinName } from '../../boards/index.js';
import { type Action, actions } from '../../core/controls.js';
import { box, dot, ink, stroke } from '../../graphics/svg.js';
import { type ButtonPart, buttonsOnPins, inputMilliamps, pullKeys, readPull, resistorFix } from '../common/button.js';
import { type Field, present, readEach, type Spellings } from '../common/field.js';
import type { PinReader } from '../common/pin-reader.js';
import { buttonKeys } from '../common/values.js';
import { buttonItem, guardResistor, lead, metal, pullResistor } from '../common/wires.js';
import { type PartType, pinsUsedAs } from '../part.js';
import { findButtons } from './setup.js';

export type ButtonsPart = Readonly<Partial<Record<Action, ButtonPart>>>;

const eachButton = (config: ButtonsPart): (ButtonPart & { name: Action })[] =>
  actions.flatMap((name) => (config[name] ? { name, ...config[name] } : []));

const icon = [stroke('M0 9H36M0 27H36', metal, 2), box(5, 5, 26, 26, { rx: 3, fill: metal }), dot(18, 18, 8, ink)];

export function readButtons<Name extends Action>(
  part: Field,
  pins: PinReader,
  names: Spellings<Name | 'a'>,
): Partial<Record<Name | 'a', ButtonPart>> {
  if (!part.hasKeys && part.items.length > 1) part.fail('needs a name for each pin, as in { up: 2, down: 3, a: 7 }.');
  const keys = part.fields<Name | 'a' | keyof typeof pullKeys>({ ...names, ...pullKeys }, 'a');
  const shared = readPull(keys) ?? 'internal';
  return readEach(names, (name) => {
    const button = present(keys[name]);
    if (!button) return undefined;
    const own = button.fields({ pin: '', ...pullKeys }, 'pin');
    return { pin: pins.digital(own.pin ?? button.missing('pin', '2')), pull: readPull(own) ?? shared };
  });
}

/** Push buttons, each on a pin of its own. */
export const buttons: PartType<'buttons', ButtonsPart> = {
  key: 'buttons',
  aliases: 'button',
  title: 'buttons',

  read: (part, pins) => readButtons(part, pins, buttonKeys),

  write: (config, written) =>
    eachButton(config).map(({ name, pin, pull }) => [
      name,
      pull === 'internal' ? written(pin) : `{ pin: ${written(pin)}, pull: ${pull} }`,
    ]),

  pins: (config) =>
    eachButton(config).flatMap(({ name, pin, pull }) =>
      pinsUsedAs(pull === 'internal' ? 'pulled-up input' : 'input', { [name]: pin }),
    ),

  current: (config) => ({ what: 'buttons', milliamps: eachButton(config).length * inputMilliamps }),

  components: (config, { rail }) =>
    eachButton(config).map(({ name, pin, pull }, index) => ({
      name: `button ${name}`,
      item: buttonItem,
      note: index === 0 ? 'On a button with four legs, use two at opposite corners.' : undefined,
      icon,
      wires: {
        internal: [lead('one leg', pin), lead('other leg', 'GND')],
        up: [lead('one leg', pin), lead('one leg', rail, pullResistor), lead('other leg', 'GND')],
        down: [lead('one leg', pin, guardResistor), lead('one leg', 'GND', pullResistor), lead('other leg', rail)],
      }[pull],
    })),

  inputs: (config, board) =>
    eachButton(config).map(({ name, pin, pull }) => ({
      kind: 'button',
      control: name,
      title: `Button ${name}`,
      where: pinName(board, pin),
      fix: resistorFix(pull, board),
    })),

  start: (config, context) => buttonsOnPins(context, eachButton(config)),

  setup: { title: 'Buttons', order: 90, find: findButtons },
};
