import { boards, firmwareAdvice } from '../../boards/index.js';
import type { BoardProfile, Pin } from '../../boards/profile.js';
import { box } from '../../graphics/svg.js';
import { sketchNeeded } from '../../link/sketch/features.js';
import { ScreenBus } from '../../link/sketch/screen/screen-bus.js';
import { Display } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { claimPins, makeOutputs } from '../common/output.js';
import { canUseSpi, ssPinFor } from '../common/spi.js';
import { guardResistor, lead, type Lead, pullResistor, tile } from '../common/wires.js';
import { type DriverContext, type PartType, pinsUsedAs, type WiringContext } from '../part.js';
import { type Tft, tftComponent } from './component.js';
import { readTft, sizeName, type TftPart, writeTft } from './config.js';
import { St77xx } from './driver.js';
import { findTft } from './setup.js';

const outputs = ({ data, clock, cs, dc, reset }: TftPart): Record<string, Pin | undefined> => ({
  data,
  clock,
  cs,
  dc,
  reset,
});

function signals({ data, clock, cs, dc, reset }: TftPart, { board }: WiringContext): Lead[] {
  const guard = board.volts === 3.3 ? undefined : guardResistor;
  return [
    lead('SCK or SCL', clock, guard),
    lead('SDA or MOSI', data, guard),
    reset === undefined ? lead('RES', '3V3', pullResistor) : lead('RES', reset, guard),
    lead('DC or A0', dc, guard),
    cs === undefined ? lead('CS, if any', 'GND') : lead('CS', cs, guard),
  ];
}

function warnings(_part: TftPart, { volts, title }: BoardProfile, all: readonly TftPart[]): string[] {
  if (volts !== 5) return [];
  const levels =
    `The TFT's chip takes 3.3 V, and the ${title}'s pins give 5 V, which can destroy it. The 1 kΩ resistors only ` +
    'limit the harm: a level shifter such as a 74LVC245 is the proper cure. A module that says it takes 5 V ' +
    'signals needs neither, and its VCC goes to 5V.';
  const current =
    `The ${title}'s 3V3 pin gives about 50 mA, which is enough for only one TFT. Take their 3V3 from a 3.3 V ` +
    'regulator on the 5V rail, such as an AMS1117 module.';
  return all.length > 1 ? [levels, current] : [levels];
}

function driver(part: TftPart, context: DriverContext): St77xx {
  const bus = new ScreenBus(context.link, {
    ...part,
    // The modules that have no CS pin work only so.
    clockIdlesHigh: part.cs === undefined,
    bytesPerPixel: 2,
    isOnSpi: () => !part.slow && canUseSpi(part, context),
  });
  return new St77xx(part, context.link, bus);
}

/** A colour TFT with an ST7735 or an ST7789. It starts to work whenever the board runs our sketch. */
export const st77xx: PartType<'tft', TftPart, Tft> = {
  key: 'tft',
  aliases: '',
  chips: ['st7735', 'st7789'],
  title: 'TFT',
  needs: 'sketch',
  sketchFeatures: () => ['tft'],
  problem(_part, link, board) {
    const needed = sketchNeeded(link, 'tft');
    if (!needed) return undefined;
    return boards[board].firmware.arcade
      ? `The TFT ${needed}`
      : `The TFT needs our sketch. ${firmwareAdvice(board, 'arcade')}`;
  },
  read: readTft,
  write: writeTft,

  pins: (part) => pinsUsedAs('output', outputs(part)),
  spi: ({ data, clock, cs, dc }) => ({ data, clock, cs, dc }),
  // Nearly all of it is the backlight.
  current: () => ({ what: 'TFT', milliamps: 50 }),

  components: (part, context) => [
    {
      name: 'TFT',
      item: `${sizeName(part)} ${part.driver.toUpperCase()} colour TFT module, SPI`,
      note: 'It is a 3.3 V part. It needs our sketch (--firmware arcade).',
      icon: [
        tile('#b3261e'),
        box(3, 6, 30, 24, { fill: '#000' }),
        ...['#ff5449', '#3ddc84', '#4c8dff'].map((fill, place) => box(6 + 8 * place, 9, 8, 18, { fill })),
      ],
      wires: [lead('GND', 'GND'), lead('VCC', '3V3'), ...signals(part, context), lead('LED or BLK', '3V3')],
    },
  ],
  warnings,

  display: {
    traits: {
      title: 'TFT',
      caption: 'TFT',
      look: 'screen',
      depth: 'colour',
      canStandOnEnd: false,
      commonSizes: [{ width: 160, height: 128, label: 'a 160x128 TFT' }],
    },
    mount: (part) => new Mount(part, part),
    driver,
  },

  start(part, context) {
    const { link } = context;
    claimPins(link, ...Object.values(outputs(part)));
    const ss = part.slow ? undefined : ssPinFor(part, context);
    // As Arduino's own SPI library does. It stays low, as stock Firmata leaves every pin.
    if (ss !== undefined && context.isPinFree(ss) && !link.wire.setup.modes.has(ss)) {
      link.sendUrgent(() => link.wire.setup.modes.has(ss) || makeOutputs(link.wire, ss));
    }
    const display = new Display(context.id, driver(part, context), link);
    const problem = st77xx.problem?.(part, link, context.board);
    if (problem) context.notify(`${problem} Everything else works.`);
    return { display, component: tftComponent(display) };
  },

  repl: {
    global: 'tft',
    examples: [
      ["tft.fillRect(10, 10, 40, 20, 'orange')", 'x, y, width, height'],
      ['tft.clear()', 'remove its pokes'],
    ],
  },

  setup: { title: 'Colour TFT', order: 35, find: findTft },
};
