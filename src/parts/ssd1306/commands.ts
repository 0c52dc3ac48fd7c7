import type { OledPart } from './config.js';

// SSD1306 datasheet, table 9-1. The SSD1309 and SH1106 share most of it.
export const Command = {
  lowColumn: 0x00,
  highColumn: 0x10,
  addressingMode: 0x20,
  columnWindow: 0x21,
  pageWindow: 0x22,
  stopScroll: 0x2e,
  startLine: 0x40,
  contrast: 0x81,
  chargePump: 0x8d,
  segmentRemap: 0xa1,
  showMemory: 0xa4,
  allLit: 0xa5,
  normal: 0xa6,
  inverse: 0xa7,
  multiplex: 0xa8,
  /** SH1106 only. */
  converter: 0xad,
  off: 0xae,
  on: 0xaf,
  page: 0xb0,
  scanDownward: 0xc8,
  offset: 0xd3,
  clock: 0xd5,
  precharge: 0xd9,
  comPins: 0xda,
  deselectLevel: 0xdb,
  noOperation: 0xe3,
  /** SSD1309 only. */
  commandLock: 0xfd,
} as const;

const AddressingMode = { horizontal: 0, page: 2 } as const;

/** What the user may change. */
export interface OledSettings {
  contrast: number;
  isInverted: boolean;
  isOn: boolean;
  /** The commands that start the chip scrolling by itself. */
  scroll?: readonly number[];
}

export function sameSettings(a: OledSettings | undefined, b: OledSettings): boolean {
  return a?.contrast === b.contrast && a.isInverted === b.isInverted && a.isOn === b.isOn && a.scroll === b.scroll;
}

/** A window takes six bytes to set and spans pages; a page address takes three. Only I2C makes that worth it. */
export const usesWindows = (part: OledPart): boolean => part.bus === 'i2c' && part.driver !== 'sh1106';

/** The settings that decide where picture bytes land, so they must be right before any are written. */
export function addressingCommands(part: OledPart): number[][] {
  if (part.driver === 'sh1106') return [[Command.segmentRemap]];
  return [
    ...(part.driver === 'ssd1309' ? [[Command.commandLock, 0x12]] : []),
    [Command.stopScroll],
    [Command.addressingMode, usesWindows(part) ? AddressingMode.horizontal : AddressingMode.page],
    [Command.segmentRemap],
  ];
}

/** Every other setting, ending with the one that turns the panel on. Values are the datasheets' for these panels. */
export function panelCommands({ driver, height }: OledPart, settings: OledSettings): number[][] {
  const supply = { ssd1306: [[Command.chargePump, 0x14]], sh1106: [[Command.converter, 0x8b]], ssd1309: [] };
  return [
    [Command.clock, 0x80],
    [Command.multiplex, height - 1],
    [Command.offset, 0],
    [Command.startLine],
    ...supply[driver],
    [Command.scanDownward],
    [Command.comPins, height === 64 ? 0x12 : 0x02],
    [Command.precharge, driver === 'ssd1306' ? 0xf1 : 0x22],
    [Command.deselectLevel, driver === 'ssd1306' ? 0x30 : 0x34],
    [Command.showMemory],
    [Command.contrast, settings.contrast],
    [settings.isInverted ? Command.inverse : Command.normal],
    [settings.isOn ? Command.on : Command.off],
  ];
}

/** After each edge of a reset pulse. The datasheets ask for microseconds, but u8g2 allows this for cheap modules. */
export const resetStepMs = 100;
