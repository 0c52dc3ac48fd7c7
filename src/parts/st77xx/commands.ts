// The commands of the ST7735 and the ST7789, by their names in the datasheets.
import type { ScreenCommand } from '../../link/sketch/screen/screen-bus.js';
import type { Window } from '../../link/sketch/screen/steps.js';
import type { TftPart } from './config.js';

export const Command = {
  NOP: 0x00,
  SWRESET: 0x01,
  SLPOUT: 0x11,
  NORON: 0x13,
  INVOFF: 0x20,
  INVON: 0x21,
  DISPOFF: 0x28,
  DISPON: 0x29,
  MADCTL: 0x36,
  IDMOFF: 0x38,
  COLMOD: 0x3a,
} as const;

const Madctl = { MY: 0x80, MX: 0x40, MV: 0x20, BGR: 0x08 } as const;
const sixteenBits = { st7735: 0x05, st7789: 0x55 } as const;

/** After a reset, and after SLPOUT. The datasheets ask for 120 ms, and the two clocks may differ a little. */
export const wakingMs = 125;

/** The settings that the makers of ST7735 glass give, and that the public drivers send. An ST7789 needs none. */
const st7735Panel: Readonly<Record<string, ScreenCommand>> = {
  FRMCTR1: [0xb1, 0x01, 0x2c, 0x2d],
  INVCTR: [0xb4, 0x07],
  PWCTR1: [0xc0, 0xa2, 0x02, 0x84],
  PWCTR2: [0xc1, 0xc5],
  PWCTR3: [0xc2, 0x0a, 0x00],
  VMCTR1: [0xc5, 0x0e],
  GMCTRP1: [0xe0, 0x02, 0x1c, 0x07, 0x12, 0x37, 0x32, 0x29, 0x2d, 0x29, 0x25, 0x2b, 0x39, 0x00, 0x01, 0x03, 0x10],
  GMCTRN1: [0xe1, 0x03, 0x1d, 0x07, 0x06, 0x2e, 0x2c, 0x29, 0x2d, 0x2e, 0x2e, 0x37, 0x3f, 0x00, 0x00, 0x02, 0x10],
};

export const panelCommands = ({ driver }: TftPart): ScreenCommand[] =>
  driver === 'st7735' ? Object.values(st7735Panel) : [];

const isOblong = ({ width, height }: TftPart): boolean => width !== height;

/** The order of addresses that puts the flat picture upright. The offsets that libraries give are for these. */
function scanOrder(part: TftPart): number {
  if (part.driver === 'st7789') return 0;
  return Madctl.MY | (isOblong(part) ? Madctl.MV : Madctl.MX);
}

/** All that decides where pixels go and how they look, apart from sleep and DISPON. */
export const formatCommands = (part: TftPart): ScreenCommand[] => [
  [Command.COLMOD, sixteenBits[part.driver]],
  [Command.MADCTL, scanOrder(part) | (part.order === 'BGR' ? Madctl.BGR : 0)],
  [part.invert ? Command.INVON : Command.INVOFF],
  [Command.IDMOFF],
  [Command.NORON],
];

/** The chip's addresses for a rectangle of the flat picture. */
export function addressesOf(part: TftPart, { left, right, top, bottom }: Window): Window {
  const [x, y] = isOblong(part) ? [part.rowOffset, part.columnOffset] : [part.columnOffset, part.rowOffset];
  return { left: left + x, right: right + x, top: top + y, bottom: bottom + y };
}
