import type five from 'johnny-five';
import { Display } from '../common/display.js';
import { claimPins } from '../common/output.js';
import { lead, ledGrid, pullResistor } from '../common/wires.js';
import { type DriverContext, type PartType, pinsUsedAs } from '../part.js';
import { matrixMount, type MatrixPart, moduleMilliamps, readMatrix, writeMatrix } from './config.js';
import { matrixBusFor, Max7219 } from './driver.js';
import { ledMatrix } from './led-matrix.js';
import { adoptMatrix } from './own-matrix.js';
import { checkMatrix, findMatrix } from './setup.js';

const driver = (part: MatrixPart, { link }: DriverContext): Max7219 =>
  new Max7219(part, () => matrixBusFor(link, part));

/** A row of MAX7219 8x8 LED modules. */
export const max7219: PartType<'matrix', MatrixPart, five.Led.Matrix> = {
  key: 'matrix',
  aliases: 'ledmatrix max7219',
  title: 'matrix',
  read: readMatrix,
  write: writeMatrix,
  pins: ({ data, clock, cs }) => pinsUsedAs('output', { data, clock, cs }),
  spi: ({ data, clock, cs }) => ({ data, clock, cs, latches: true }),

  current: ({ modules, brightness }) => ({
    what: `matrix, fully lit at brightness ${brightness}`,
    milliamps: modules * moduleMilliamps(brightness),
    saving: brightness > 0 ? 'Lower matrix.brightness' : undefined,
  }),
  mayNeedSupply: true,

  components: ({ data, cs, clock, modules, input }, { ledRail }) => [
    {
      name: 'matrix',
      item: modules === 1 ? 'MAX7219 8x8 LED module' : `row of ${modules} MAX7219 8x8 LED modules`,
      note:
        `Use the end marked DIN, not DOUT. Lying flat, it is on the ${input}. ` +
        'The resistor stops every LED from lighting while the board starts.',
      icon: ledGrid(['#ff4d4d']),
      wires: [
        lead('VCC', ledRail),
        lead('GND', 'GND'),
        lead('DIN', data),
        lead('CS', cs),
        // The pins float until a host sets them, and a stray latch can start the display test: 1.3 A on four modules.
        lead('CS', 'GND', pullResistor),
        lead('CLK', clock),
      ],
    },
  ],

  display: {
    traits: {
      title: 'matrix',
      caption: 'LED matrix',
      look: 'leds',
      depth: 'mono',
      canStandOnEnd: true,
      commonSizes: [
        { width: 8, height: 8, label: 'a MAX7219 module' },
        { width: 32, height: 8, label: 'four MAX7219 modules' },
      ],
    },
    mount: matrixMount,
    driver,
  },

  start(part, context) {
    const { link, linked } = context;
    const chip = driver(part, context);
    const display = new Display(context.id, chip, link);
    claimPins(link, part.data, part.clock, part.cs);
    link.on('userWrote', (pin) => {
      if (pin === part.clock || pin === part.cs) chip.disturbed();
    });
    const running = { part, chip, display };
    return { display, component: ledMatrix(linked, running), adoptions: [adoptMatrix(context, running)] };
  },

  repl: {
    global: 'matrix',
    examples: [
      ['matrix.led(0, 2, 3, 1)', 'module, row, column, on'],
      ['matrix.clear()', 'remove its pokes'],
    ],
  },

  setup: { title: 'LED matrix (MAX7219)', order: 10, find: findMatrix },
  doctor: checkMatrix,
};
