import { pinName } from '../../boards/index.js';
import { box, dot, ink } from '../../graphics/svg.js';
import { buttonsOnPins, inputMilliamps, resistorFix } from '../common/button.js';
import { moduleFields } from '../common/pin-reader.js';
import { lead, metal, tile } from '../common/wires.js';
import { type PartInput, type PartType, pinsUsedAs } from '../part.js';
import { Encoder, type EncoderPart } from './encoder.js';
import { checkEncoder, findEncoder } from './setup.js';

const encoderKeys = {
  a: 'clk clock s1 outa pina',
  b: 'dt data s2 outb pinb',
  press: 'sw switch button key',
  cycle: 'step steps detent',
};

const icon = [tile(ink), box(7, 7, 22, 22, { rx: 2, fill: metal }), dot(18, 18, 7, ink), dot(18, 18, 5, metal)];

/** A knob that clicks round without end, such as a KY-040 or a bare EC11. */
export const encoder: PartType<'encoder', EncoderPart, Encoder> = {
  key: 'encoder',
  aliases: 'rotary rotaryencoder ky040 ec11',
  title: 'encoder',
  sketchFeatures: () => ['encoder'],

  read(part, pins) {
    const keys = moduleFields(part, encoderKeys);
    const a = pins.digital(keys.a ?? part.missing('a', '2'));
    const b = pins.digital(keys.b ?? part.missing('b', '3'));
    const press = pins.optional(keys.press);
    const cycle = keys.cycle?.choice({ whole: 'full fullstep', half: 'halfstep' }) ?? 'whole';
    return { a, b, ...(press !== undefined && { press }), cycle };
  },

  write: ({ a, b, press, cycle }, pin) => [
    ['a', pin(a), 'CLK; swap a and b if it turns the wrong way'],
    ['b', pin(b), 'DT'],
    ['press', pin(press), 'SW'],
    ['cycle', cycle, 'half, if it takes two clicks for a step'],
  ],

  pins: ({ a, b, press }) => pinsUsedAs('pulled-up input', { a, b, press }),
  // A module has a 10 k resistor on each contact, beside the board's own pull-up.
  current: ({ press }) => ({ what: 'encoder', milliamps: (press === undefined ? 2 : 3) * 1.5 * inputMilliamps }),

  components({ a, b, press }, { rail }) {
    const signals = [lead('CLK', a), lead('DT', b), ...(press === undefined ? [] : [lead('SW', press)])];
    const note = 'A bare encoder has no +. Its middle leg goes to GND, and so does one leg of its switch.';
    const wires = [...signals, lead('+', rail), lead('GND', 'GND')];
    return [{ name: 'encoder', item: 'KY-040 rotary encoder module', note, icon, wires }];
  },

  inputs({ a, b, press }, board) {
    const where = `${pinName(board, a)} and ${pinName(board, b)}`;
    const knob: PartInput = { kind: 'encoder', control: 'encoder', title: 'Encoder', where };
    if (press === undefined) return [knob];
    const fix = resistorFix('internal', board);
    return [knob, { kind: 'button', control: 'a', title: 'Encoder switch', where: pinName(board, press), fix }];
  },

  start(part, context) {
    const { a, b, press } = part;
    const switches = buttonsOnPins(context, press === undefined ? [] : [{ name: 'a', pin: press, pull: 'internal' }]);
    const component = new Encoder(context.link, part, context, switches.buttons.a);
    for (const pin of [a, b]) context.linked.io.reportDigitalPin(pin, 1);
    return { ...switches, component };
  },

  repl: { global: 'encoder', examples: [["encoder.on('turn', (n) => console.log(n))", 'clockwise is 1']] },
  setup: { title: 'Rotary encoder', order: 82, find: findEncoder },
  doctor: checkEncoder,
};
