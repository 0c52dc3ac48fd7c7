import type five from 'johnny-five';
import { hex, listed } from '../../core/text.js';
import { Display } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { Presence } from '../common/presence.js';
import { lead, ledGrid } from '../common/wires.js';
import { type PartType, pinsUsedAs } from '../part.js';
import { backpackAddresses, backpackMilliamps, type BackpackPart, readBackpack, writeBackpack } from './config.js';
import { Ht16k33 } from './driver.js';
import { matrixAsSeen } from './led-matrix.js';
import { adoptBackpack } from './own-matrix.js';
import { findBackpack } from './setup.js';

function addressNote(address: number): string {
  const pads = [0, 1, 2].flatMap((bit) => ((address >> bit) & 1 ? `A${bit}` : []));
  return pads.length > 0
    ? `For address ${hex(address)}, bridge ${listed(pads, 'and')} on its back with solder.`
    : 'Leave the address pads on its back open.';
}

/** An 8x8 or 16x8 LED matrix on an HT16K33 backpack. */
export const ht16k33: PartType<'matrix', BackpackPart, five.Led.Matrix> = {
  key: 'matrix',
  aliases: '',
  chips: ['ht16k33'],
  variant: { driver: 'ht16k33', aliases: 'ht16k33a vk16k33 backpack', ownKeys: 'address addr i2caddress' },
  title: 'matrix',
  read: readBackpack,
  write: writeBackpack,
  pins: (_, { sda, scl }) => pinsUsedAs('i2c', { sda, scl }),
  i2c: ({ address }) => ({ address, choices: backpackAddresses, what: 'an HT16K33 matrix' }),

  current: ({ width, brightness }) => ({
    what: `matrix, fully lit at brightness ${brightness}`,
    milliamps: backpackMilliamps(width, brightness),
    saving: brightness > 0 ? 'Lower matrix.brightness' : undefined,
  }),
  mayNeedSupply: true,

  components({ width, address }, { board: { sda, scl }, rail, ledRail }) {
    // It pulls SDA and SCL up to its own supply, so on 5 V it would harm a 3.3 V board.
    const supply = rail === '5V' ? ledRail : rail;
    const dimmer = rail === '3V3' ? ' It is made for 5 V, so it is dimmer here, and blue or white may not light.' : '';
    return [
      {
        name: 'matrix',
        item: `${width}x8 LED matrix with an HT16K33 I2C backpack`,
        note: addressNote(address) + dimmer,
        icon: ledGrid(['#ffb02e']),
        wires: [
          lead('VCC or +', supply),
          lead('GND or −', 'GND'),
          lead('SDA or D', sda ?? 'SDA'),
          lead('SCL or C', scl ?? 'SCL'),
        ],
      },
    ];
  },

  display: {
    traits: {
      title: 'matrix',
      caption: 'LED matrix',
      look: 'leds',
      depth: 'mono',
      canStandOnEnd: true,
      commonSizes: [
        { width: 8, height: 8, label: 'an 8x8 HT16K33 backpack' },
        { width: 16, height: 8, label: 'a 16x8 HT16K33 backpack' },
      ],
    },
    mount: (part) => new Mount(part, part),
    driver: (part, { link }) => new Ht16k33(part, link.wire),
  },

  start(part, context) {
    const { link, linked } = context;
    const chip = new Ht16k33(part, link.wire, new Presence(part.address, context, () => display.settingChanged()));
    const display: Display = new Display(context.id, chip, link);
    const running = { part, chip, display };
    return { display, component: matrixAsSeen(linked, running), adoptions: [adoptBackpack(context, running)] };
  },

  repl: {
    global: 'matrix',
    examples: [
      ['matrix.led(2, 3, 1)', 'row, column, on'],
      ["matrix.blink('slow')", 'false stops it'],
      ['matrix.clear()', 'remove its pokes'],
    ],
  },

  setup: { title: 'HT16K33 matrix backpack (four wires; the quickest matrix)', order: 15, find: findBackpack },
};
