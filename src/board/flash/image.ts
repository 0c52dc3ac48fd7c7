import MemoryMap from 'nrf-intel-hex';
import { codeOf, messageOf, UsageError } from '../../base/errors.js';
import { readLimited } from '../../base/read-limited.js';
import { printable } from '../../base/text.js';

export const pageBytes = 128;
/** An ATmega328P's 32 kB, less the smallest bootloader. */
export const mostSketchBytes = 32_256;

const erased = 0xff;
/** Far more than 32 kB takes as Intel HEX. */
const maxFileBytes = 1024 * 1024;

function readBlocks(path: string): MemoryMap {
  try {
    const bytes = readLimited(path, maxFileBytes);
    if (bytes.length > maxFileBytes) throw new Error('it is over 1 MB');
    const text = new TextDecoder().decode(bytes).trim();
    if (!text.startsWith(':')) throw new Error('it is not an Intel HEX file');
    return MemoryMap.fromHex(
      text
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
        .join('\n'),
    );
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'there is no such file' : messageOf(cause).slice(0, 100);
    const fix = 'In the Arduino IDE, Sketch > Export Compiled Binary makes a .hex file.';
    throw new UsageError(printable(`Cannot use ${path} as firmware: ${reason}. ${fix}`), { cause });
  }
}

/** A sketch for an Uno or a Nano, from address 0 and in whole pages. */
export function readImage(path: string): Uint8Array {
  const blocks = readBlocks(path);
  if (!blocks.get(0)?.length) {
    throw new UsageError(
      printable(
        `${path} has nothing at address 0, where a sketch starts. Give a sketch's .hex file, not a bootloader's.`,
      ),
    );
  }
  const end = [...blocks].reduce((last, [address, { length }]) => Math.max(last, address + length), 0);
  if (end > mostSketchBytes) {
    const fix = 'Build it for an Uno or a Nano, and take the .hex file without "with_bootloader" in its name.';
    throw new UsageError(printable(`${path} needs ${end} bytes, and there is room for ${mostSketchBytes}. ${fix}`));
  }
  return blocks.slicePad(0, Math.ceil(end / pageBytes) * pageBytes, erased);
}
