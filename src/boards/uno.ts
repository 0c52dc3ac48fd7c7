import { oldNanoBootloader, optiboot } from './bootloaders.js';
import { type BoardProfile, labels, numbered, pinRange, standardFirmata } from './profile.js';

const analogPins = pinRange(14, 19);

export const uno: BoardProfile<'uno'> = {
  name: 'uno',
  aliases: 'unor3 unorev3',
  title: 'Uno',
  make: 'an Arduino',
  processor: 'atmega328p',
  usbIds: {
    Uno: ['2341:0043', '2341:0001', '2341:0243', '2341:006a', '2a03:0043'],
    'Uno Mini': ['2341:0062'],
    'Uno WiFi': ['2a03:0057'],
  },
  hasNativeUsb: false,
  usualFirmware: standardFirmata,
  firmware: { stock: 'dist/firmware/stock-uno.hex', arcade: 'sketches/ArcadeFirmata/ArcadeFirmata.hex' },
  // A board behind a USB adapter is taken for an Uno unless the rig says otherwise, and may be an old Nano.
  upload: { bootloaders: [optiboot, oldNanoBootloader] },
  pinNames: { ...numbered('D', pinRange(0, 13)), ...numbered('A', analogPins) },
  analogPins,
  analogOnlyPins: [],
  reserved: [
    { pins: [0, 1], reason: 'pins 0 and 1 are the serial port, which carries Firmata. Move the wire to D2 or above.' },
  ],
  sda: 18,
  scl: 19,
  spi: { data: 11, clock: 13, miso: 12, ss: 10 },
  // Our sketch's remote only reads the time from timer 0, so it takes none.
  timers: [
    { number: 0, pwmPins: [5, 6] },
    { number: 1, pwmPins: [9, 10], takenBy: 'servo' },
    { number: 2, pwmPins: [3, 11], takenBy: 'tone' },
  ],
  volts: 5,
  pinMilliamps: 20,
  milliamps: 50,
  edges: {
    left: `. . . . . IOREF RESET 3V3 5V GND GND VIN . ${labels('A', 0, 5)}`,
    right: `SCL SDA AREF GND ${labels('D', 13, 8)} . ${labels('D', 7, 0)}`,
  },
};
