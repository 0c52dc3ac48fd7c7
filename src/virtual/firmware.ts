import { readFile, stat } from 'node:fs/promises';
import MemoryMap from 'nrf-intel-hex';
import { ArcadeError, codeOf, messageOf } from '../base/errors.js';
import { printable } from '../base/text.js';
import { FLASH_BYTES } from './mcu/memory-map.js';

interface Block {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** What is in flash at the start. */
export interface Firmware {
  readonly blocks: readonly Block[];
  /** Where a reset starts the bootloader, if there is one. */
  readonly bootStart?: number;
}

/** Where the fuses can put the boot section. */
const BOOT_STARTS = [0x7000, 0x7800, 0x7c00, 0x7e00];
/** Far more than 32 kB takes as Intel HEX. */
const LARGEST_FILE_BYTES = 1024 * 1024;

async function readBlocks(path: string, endAddress: number): Promise<Block[]> {
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > LARGEST_FILE_BYTES) throw new Error('it is not a file of under 1 MB');
    const memory = MemoryMap.fromHex((await readFile(path, 'utf8')).replace(/^\s+/, '').trimEnd());
    const blocks = [...memory].map(([address, bytes]) => ({ address, bytes }));
    if (blocks.some(({ address, bytes }) => address + bytes.length > endAddress)) {
      throw new Error(`it does not fit in ${endAddress} bytes of flash`);
    }
    return blocks;
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'there is no such file' : messageOf(cause).slice(0, 100);
    const problem = printable(`The virtual Uno cannot run ${path}: ${reason}`);
    throw new ArcadeError(`${problem}. Give it a .hex file that was built for an Uno or a Nano.`, { cause });
  }
}

export async function loadFirmware(sketchPath: string, bootloaderPath?: string): Promise<Firmware> {
  if (bootloaderPath === undefined) return { blocks: await readBlocks(sketchPath, FLASH_BYTES) };
  const bootloader = await readBlocks(bootloaderPath, FLASH_BYTES);
  const bootStart = Math.min(...bootloader.map(({ address }) => address));
  if (!BOOT_STARTS.includes(bootStart)) {
    throw new ArcadeError(
      `${printable(bootloaderPath)} is not a bootloader for an ATmega328P. Use the Uno's or the Nano's.`,
    );
  }
  return { blocks: [...(await readBlocks(sketchPath, bootStart)), ...bootloader], bootStart };
}
