import type { OledPart } from '../../rig/rig.js';
import { Command, usesWindows } from './commands.js';
import { columns, type Region } from './regions.js';

// The SH1106 has 132 columns of memory, and the panel shows the middle 128.
const sh1106FirstColumn = 2;

/** Where the chip will put its next picture byte, kept so that only the parts of an address that differ are sent. */
export class Pointer {
  #current: string[] = [];

  constructor(private readonly part: OledPart) {}

  forget(): void {
    this.#current = [];
  }

  /** The commands to send before writing the whole of this region. */
  moveTo(region: Region): number[] {
    const needed = this.#address(region).filter((command) => !this.#current.includes(command.join()));
    // A window's pointer ends back at its start. A page's runs on, and what it does at the edge differs between chips.
    const after = usesWindows(this.part) ? region : { ...region, left: region.right + 1 };
    this.#current = after.left < columns ? this.#address(after).map((command) => command.join()) : [];
    return needed.flat();
  }

  #address({ left, right, top, bottom }: Region): number[][] {
    if (usesWindows(this.part)) {
      return [
        [Command.columnWindow, left, right],
        [Command.pageWindow, top, bottom],
      ];
    }
    const column = left + (this.part.driver === 'sh1106' ? sh1106FirstColumn : 0);
    return [[Command.page | top], [Command.lowColumn | (column & 0x0f)], [Command.highColumn | (column >> 4)]];
  }
}
