import type { Pin } from '../../boards/profile.js';
import { type Action, actions } from '../../core/controls.js';
import { box, dot, ink, stroke } from '../../graphics/svg.js';
import { runsSketch } from '../../link/dialect.js';
import { inputMilliamps, pullKeys, readPull, resistorFix } from '../common/button.js';
import type { Field } from '../common/field.js';
import { moduleFields } from '../common/pin-reader.js';
import { buttonKeys, distinctPerButton } from '../common/values.js';
import { capacitor, type Component, guardResistor, lead, metal, pullResistor } from '../common/wires.js';
import { type PartType, pinsUsedAs, type WiringContext } from '../part.js';
import { askWiring } from '../setup/wiring.js';
import { buttonsOnRegister, scanShareOfLink } from './scan.js';

/** Buttons behind a 74HC165. Spare inputs are grounded. */
export interface ShiftRegisterPart {
  /** QH, CLK and SH/LD. */
  readonly data: Pin;
  readonly clock: Pin;
  readonly load: Pin;
  readonly pull: 'up' | 'down';
  /** The chip's input for each button: 0 (A) to 7 (H). H is shifted out first. */
  readonly buttons: Readonly<Partial<Record<Action, number>>>;
}

/** Texas Instruments call the inputs A to H, and Nexperia D0 to D7. */
function registerInput(field: Field): number {
  const [, letter, digit] =
    /^(?:([a-h])|d?([0-7]))$/.exec(field.word) ?? field.refuse("but the 74HC165's inputs are A to H, or D0 to D7.");
  return letter ? 'abcdefgh'.indexOf(letter) : Number(digit);
}

const registerKeys = {
  data: 'qh q7 out serialout miso cipo',
  clock: 'clk cp sck',
  load: 'shld pl ld latch',
  buttons: 'inputs',
  ...pullKeys,
};

/** A 74HC165's input, as its datasheet letters them. */
export function registerInputName(input: number): string {
  return 'ABCDEFGH'.charAt(input);
}

/** The legs of inputs A to H, from Texas Instruments' SN74HC165 datasheet. */
const inputLegs = [11, 12, 13, 14, 3, 4, 5, 6];

const eachButton = ({ buttons }: ShiftRegisterPart): { name: Action; input: number }[] =>
  actions.flatMap((name) => (buttons[name] === undefined ? [] : { name, input: buttons[name] }));

function components(part: ShiftRegisterPart, { rail }: WiringContext): Component[] {
  const [idle, pressed] = part.pull === 'down' ? (['GND', rail] as const) : ([rail, 'GND'] as const);
  const inputs = inputLegs.map((leg, input) => {
    const terminal = `${registerInputName(input)} (leg ${leg})`;
    const button = eachButton(part).find((used) => used.input === input)?.name;
    return button ? [lead(terminal, pressed, { button }), lead(terminal, idle, pullResistor)] : [lead(terminal, 'GND')];
  });
  const wires = [
    lead('VCC (leg 16)', rail),
    lead('GND (leg 8)', 'GND'),
    lead('CLK INH (leg 15)', 'GND'),
    lead('SER (leg 10)', 'GND'),
    lead('SH/LD (leg 1)', part.load),
    lead('CLK (leg 2)', part.clock),
    lead('QH (leg 9)', part.data, guardResistor),
    ...inputs.reverse().flat(),
  ];
  const note = 'Legs count anticlockwise from the notch. Leg 7 is left free.';
  const icon = [
    stroke('M4 7H32M4 14H32M4 22H32M4 29H32', metal, 3),
    box(9, 0, 18, 36, { fill: ink }),
    dot(18, 1, 3, metal),
  ];
  return [
    { name: '74HC165', item: '74HC165 shift register', note, icon, wires },
    capacitor('100 nF', 'Close to the 74HC165, either way round.', ['one leg', 'other leg'], rail),
  ];
}

export const hc165: PartType<'shiftRegister', ShiftRegisterPart> = {
  key: 'shiftRegister',
  aliases: '74hc165 hc165',
  title: '74HC165',

  read(part, pins) {
    const keys = moduleFields(part, registerKeys);
    const pull = readPull(keys) ?? 'down';
    const buttons = keys.buttons ?? part.missing('buttons', '{ up: A, down: B }');
    if (pull === 'internal' && keys.pull) {
      keys.pull.refuse('but a 74HC165 has no resistors of its own. Fit some, and write up or down.');
    }
    return {
      data: pins.digital(keys.data ?? part.missing('data', '4')),
      clock: pins.digital(keys.clock ?? part.missing('clock', '3')),
      load: pins.digital(keys.load ?? part.missing('load', '2')),
      pull: pull === 'down' ? 'down' : 'up',
      buttons: distinctPerButton(buttons.fields(buttonKeys), registerInput),
    };
  },

  write(part, pin) {
    const inputs = eachButton(part).map(({ name, input }) => `${name}: ${registerInputName(input)}`);
    return [
      ['data', pin(part.data), 'QH'],
      ['clock', pin(part.clock), 'CLK'],
      ['load', pin(part.load), 'SH/LD'],
      ['pull', part.pull, "the buttons' resistors: up or down"],
      ['buttons', `{ ${inputs.join(', ')} }`],
    ];
  },

  pins: ({ data, clock, load }) => [...pinsUsedAs('input', { data }), ...pinsUsedAs('output', { clock, load })],
  current: (part) => ({ what: '74HC165', milliamps: eachButton(part).length * inputMilliamps }),
  components,

  inputs: (part, board) =>
    eachButton(part).map(({ name, input }) => ({
      kind: 'button',
      control: name,
      title: `Button ${name}`,
      where: `74HC165 ${registerInputName(input)}`,
      fix: resistorFix(part.pull, board),
    })),

  start: (part, context) => ({
    buttons: buttonsOnRegister(context.linked, part, eachButton(part), context.hold),
    linkShare: () => (runsSketch(context.link) ? 0 : scanShareOfLink),
  }),

  setup: {
    title: '74HC165 with buttons behind it',
    order: 4,
    // Its buttons are learnt along with the others.
    finishedBy: 'buttons',
    async find(context) {
      // It cannot be searched for: its output changes as its other pins are tried, and so cannot be kept off.
      const wires = await askWiring(context, {
        title: '74HC165',
        terminals: { load: 'SH/LD', clock: 'CLK', data: 'QH' },
        usual: [{ load: 2, clock: 3, data: 4 }],
        ask: async (pins) => ({
          load: await pins.one('SH/LD (leg 1)', 2),
          clock: await pins.one('CLK (leg 2)', 3),
          data: await pins.input('QH (leg 9)', 4),
        }),
      });
      return { ...wires, pull: 'down', buttons: {} };
    },
  },
};
