import font from 'oled-font-5x7';
import Oled from 'oled-js';
import type { Pin } from '../../boards/profile.js';
import { box, stroke } from '../../graphics/svg.js';
import { Display } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { claimPins } from '../common/output.js';
import { Presence } from '../common/presence.js';
import { ResetPin } from '../common/reset.js';
import { canUseSpi } from '../common/spi.js';
import { lead, type Lead, moduleBlue, pullResistor, tile } from '../common/wires.js';
import { type DriverContext, type PartType, pinsUsedAs, type WiringContext } from '../part.js';
import type { Workbench } from '../setup/workbench.js';
import { oledBusFor } from './buses.js';
import { resetStepMs } from './commands.js';
import { oledAddresses, type OledPart, readOled, writeOled } from './config.js';
import { Ssd1306 } from './driver.js';
import { adoptOled, oledJs, type OledJs } from './oled-js.js';
import { findOled, resetOled } from './setup.js';

function signals(part: OledPart, { board: { sda, scl }, rail }: WiringContext): Lead[] {
  const reset = part.reset === undefined ? [] : [lead('RES', part.reset)];
  if (part.bus === 'i2c') return [lead('SCL', scl ?? 'SCL'), lead('SDA', sda ?? 'SDA'), ...reset];
  return [
    lead('SCL or D0', part.clock),
    lead('SDA or D1', part.data),
    reset[0] ?? lead('RES', rail, pullResistor),
    lead('DC', part.dc),
    lead('CS', part.cs ?? 'GND'),
  ];
}

function outputs(part: OledPart): Record<string, Pin | undefined> {
  const spi = part.bus === 'spi' && { data: part.data, clock: part.clock, dc: part.dc, cs: part.cs };
  return { ...spi, reset: part.reset };
}

const addressNote = (part: OledPart): string =>
  part.bus === 'i2c' && part.address === oledAddresses.other
    ? ' For address 0x3D, move the tiny resistor on its back to the pads marked 0x7A.'
    : '';

function driver(part: OledPart, context: DriverContext, presence?: Presence): Ssd1306 {
  const { link } = context;
  // The SPI's 8 MHz is within the others' 10, but twice what an SH1106 takes.
  const isOnSpi = (): boolean => part.bus === 'spi' && part.driver !== 'sh1106' && canUseSpi(part, context);
  return new Ssd1306(
    part,
    () => oledBusFor(link, part, isOnSpi),
    new ResetPin(link, part.reset, resetStepMs),
    presence,
  );
}

/** An OLED with an SSD1306, or one of its near relations. */
export const ssd1306: PartType<'oled', OledPart, OledJs> = {
  key: 'oled',
  aliases: '',
  chips: ['ssd1306', 'ssd1309', 'sh1106'],
  title: 'OLED',
  sketchFeatures: ({ bus }) => (bus === 'spi' ? ['packedOled'] : []),
  read: readOled,
  write: writeOled,

  pins: (part, { sda, scl }) => [
    ...(part.bus === 'i2c' ? pinsUsedAs('i2c', { sda, scl }) : []),
    ...pinsUsedAs('output', outputs(part)),
  ],

  i2c(part) {
    if (part.bus !== 'i2c') return undefined;
    const wake = (bench: Workbench): Promise<void> => resetOled(bench, part.reset);
    return { address: part.address, choices: Object.values(oledAddresses), what: 'an OLED', wake };
  },

  spi: (part) => (part.bus === 'spi' ? part : undefined),

  current: () => ({ what: 'OLED', milliamps: 20 }),

  components: (part, context) => [
    {
      name: 'OLED',
      item: `${part.width}x${part.height} ${part.driver.toUpperCase()} OLED module, ${part.bus.toUpperCase()}`,
      note: `${context.rail === '3V3' ? '' : 'Check that it takes 5 V. '}Modules differ in the order of VCC and GND.${addressNote(part)}`,
      icon: [tile(moduleBlue), box(3, 9, 30, 20, { fill: '#000' }), stroke('M7 15H25M7 22H19', '#9fe3ff', 2)],
      wires: [lead('GND', 'GND'), lead('VCC', context.rail), ...signals(part, context)],
    },
  ],

  display: {
    traits: {
      title: 'OLED',
      caption: 'OLED',
      look: 'screen',
      depth: 'mono',
      canStandOnEnd: false,
      commonSizes: [{ width: 128, height: 64, label: 'a 128x64 OLED' }],
    },
    mount: (part) => new Mount(part, part),
    driver,
  },

  start(part, context) {
    const { link, linked } = context;
    const found = (): void => display.settingChanged();
    const presence = part.bus === 'i2c' ? new Presence(part.address, context, found) : undefined;
    const chip = driver(part, context, presence);
    const display = new Display(context.id, chip, link);
    claimPins(link, ...Object.values(outputs(part)));
    const running = { part, chip, display };
    return { display, component: oledJs(linked, running), adoptions: [adoptOled(linked, running)] };
  },

  packages: [
    ['Oled', 'oled-js', Oled],
    ['font', 'oled-font-5x7', font],
  ],
  repl: {
    global: 'oled',
    examples: [
      ['oled.drawPixel([[5, 5, 1]])', 'oled-js'],
      ["oled.writeString(font, 1, 'Hi', 1)", 'text at its cursor'],
      ['oled.clearDisplay()', 'remove its pokes'],
    ],
  },

  setup: { title: 'OLED', order: 30, find: findOled },
};
