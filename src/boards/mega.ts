import { megaBootloader } from './bootloaders.js';
import { type BoardProfile, labels, numbered, pinRange, standardFirmata } from './profile.js';
import { uno } from './uno.js';

const analogPins = pinRange(54, 69);

export const mega: BoardProfile<'mega'> = {
  name: 'mega',
  aliases: 'mega2560 mega2560r3 mega2560rev3',
  title: 'Mega',
  make: 'an Arduino',
  processor: 'atmega2560',
  usbIds: {
    Mega: ['2341:0010', '2341:0042', '2341:0210', '2341:0242', '2a03:0010', '2a03:0042'],
    'Mega ADK': ['2341:003f', '2341:0044', '2a03:003f', '2a03:0044'],
  },
  hasNativeUsb: false,
  usualFirmware: standardFirmata,
  firmware: { stock: 'dist/firmware/stock-mega.hex', arcade: 'sketches/ArcadeFirmata/ArcadeFirmata-mega.hex' },
  upload: { bootloaders: [megaBootloader] },
  pinNames: { ...numbered('D', pinRange(0, 53)), ...numbered('A', analogPins) },
  analogPins,
  analogOnlyPins: [],
  reserved: uno.reserved,
  sda: 20,
  scl: 21,
  spi: { data: 51, clock: 52, miso: 50, ss: 53 },
  timers: [
    { number: 0, pwmPins: [4, 13] },
    { number: 1, pwmPins: [11, 12] },
    { number: 2, pwmPins: [9, 10], takenBy: 'tone' },
    { number: 3, pwmPins: [2, 3, 5] },
    { number: 4, pwmPins: [6, 7, 8] },
    { number: 5, pwmPins: [44, 45, 46], takenBy: 'servo' },
  ],
  remotePins: [2, 3, ...pinRange(10, 15), ...pinRange(18, 21), ...pinRange(50, 53), ...pinRange(62, 69)],
  maxPixels: 1024,
  volts: 5,
  pinMilliamps: 20,
  milliamps: 80,
  edges: {
    left: `${uno.edges.left} A6 A7 . ${labels('A', 8, 15)}`,
    right: `${uno.edges.right} . ${labels('D', 14, 21)}`,
    footer: 'D22 to D53 are along this end',
  },
};
