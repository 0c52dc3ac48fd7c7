import type five from 'johnny-five';
import { Display } from '../common/display.js';
import { claimPins } from '../common/output.js';
import { type Component, lead, ledGrid, pullResistor, type Rail } from '../common/wires.js';
import { type DriverContext, type PartType, pinsUsedAs } from '../part.js';
import { matrixMount, type MatrixPart, moduleMilliamps, readMatrix, writeMatrix } from './config.js';
import { matrixBusFor, Max7219 } from './driver.js';
import { ledMatrix } from './led-matrix.js';
import { adoptMatrix } from './own-matrix.js';
import { checkMatrix, findMatrix } from './setup.js';

const driver = (part: MatrixPart, { link }: DriverContext): Max7219 =>
  new Max7219(part, () => matrixBusFor(link, part));

function rowNote({ rows = 1, input, layout, firstRow }: MatrixPart, row: number): string {
  if (row > 0) {
    const place = `${firstRow === 'bottom' ? 'Above' : 'Below'} row ${row}`;
    const isUpsideDown = layout === 'serpentine' && row % 2 === 1;
    if (!isUpsideDown) return `${place}, the same way up as row 1, with DIN on the ${input}.`;
    return `${place}, upside down, with DIN on the ${input === 'left' ? 'right' : 'left'}.`;
  }
  return (
    `${rows > 1 ? `The ${firstRow} row. ` : ''}Use the end marked DIN, not DOUT. Lying flat, it is on the ${input}. ` +
    'The resistor stops every LED from lighting while the board starts.'
  );
}

/** Each row takes its power from the rails, since a module's thin tracks cannot carry a whole wall's. */
function rowOfModules(part: MatrixPart, row: number, ledRail: Rail): Component {
  const { data, cs, clock, modules, rows = 1 } = part;
  const power = [lead('VCC', ledRail), lead('GND', 'GND')];
  // The pins float until a host sets them, and a stray latch can start the display test: 1.3 A on four modules.
  const first = [...power, lead('DIN', data), lead('CS', cs), lead('CS', 'GND', pullResistor)];
  return {
    name: 'matrix',
    piece: rows > 1 ? `row ${row + 1}` : undefined,
    item: modules === rows ? 'MAX7219 8x8 LED module' : `row of ${modules / rows} MAX7219 8x8 LED modules`,
    note: rowNote(part, row),
    icon: ledGrid(['#ff4d4d']),
    wires: [
      ...(row === 0 ? first : [lead('DIN', 'previous'), ...power, lead('CS', cs)]),
      lead('CLK', clock),
      ...(row < rows - 1 ? [lead('DOUT', 'next')] : []),
    ],
  };
}

/** A row or a wall of MAX7219 8x8 LED modules. */
export const max7219: PartType<'matrix', MatrixPart, five.Led.Matrix> = {
  key: 'matrix',
  aliases: 'ledmatrix max7219',
  chips: ['max7219'],
  title: 'matrix',
  sketchFeatures: ({ modules }) => (modules > 8 ? ['moreKept'] : []),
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

  components: (part, { ledRail }) =>
    Array.from({ length: part.rows ?? 1 }, (_, row) => rowOfModules(part, row, ledRail)),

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
        { width: 32, height: 16, label: 'a wall of eight MAX7219 modules' },
      ],
    },
    quickerPart: 'an HT16K33 backpack',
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
