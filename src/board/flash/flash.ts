import { sleep, type Clock } from '../../base/clock.js';
import { ArcadeError, messageOf } from '../../base/errors.js';
import type { Port, PortProvider } from '../../base/port.js';
import { printable } from '../../base/text.js';
import { openingError } from '../port-errors.js';
import { mostSketchBytes, pageBytes } from './image.js';
import { Stk500 } from './stk500.js';

export interface Bootloader {
  readonly name: string;
  readonly baudRate: number;
  readonly roomBytes: number;
}

const optiboot: Bootloader = { name: 'optiboot', baudRate: 115_200, roomBytes: mostSketchBytes };
const oldNano: Bootloader = { name: 'the old Nano bootloader', baudRate: 57_600, roomBytes: 30_720 };

/** From the reset to the first question. The second round is for boards that are slow to come out of reset. */
const wakeDelaysMs = [100, 500];

/** The ATmega328P, and the 328 and 328PB that clones carry, which run the same code. */
const signatures = ['1e950f', '1e9514', '1e9516'];

export interface FlashProgress {
  readonly stage: 'writing' | 'checking';
  readonly doneBytes: number;
  readonly totalBytes: number;
}

export interface FlashJob {
  readonly provider: PortProvider;
  readonly path: string;
  /** From `readImage`. */
  readonly image: Uint8Array;
  /** A Nano's fuses keep 2 kB for the bootloader, whichever one it has. */
  readonly isNano?: boolean;
  onProgress?(progress: FlashProgress): void;
}

async function findBootloader(port: Port, stk500: Stk500, clock: Clock): Promise<Bootloader> {
  for (const wakeMs of wakeDelaysMs) {
    for (const bootloader of [optiboot, oldNano]) {
      await port.setBaudRate(bootloader.baudRate);
      await port.resetBoard();
      await sleep(clock, wakeMs);
      if (await stk500.sync()) return bootloader;
    }
  }
  throw new ArcadeError(
    `No bootloader answered on ${printable(port.path)} at ${optiboot.baudRate} or ${oldNano.baudRate} baud, so nothing was written. ` +
      'Check that it is an Uno or a Nano, take any wires off D0, D1 and RESET, and try again.',
  );
}

async function checkFit(stk500: Stk500, bootloader: Bootloader, { path, image, isNano }: FlashJob): Promise<void> {
  const signature = Buffer.from(await stk500.signature()).toString('hex');
  if (!signatures.includes(signature)) {
    throw new ArcadeError(
      `The chip on ${printable(path)} is not an ATmega328P (its signature is ${signature.toUpperCase()}), so nothing was written. ` +
        'Use an Uno or a Nano with that chip.',
    );
  }
  const { roomBytes } = isNano ? oldNano : bootloader;
  if (image.length > roomBytes) {
    throw new ArcadeError(
      `The firmware takes ${image.length} bytes, and the board on ${printable(path)}, with ${bootloader.name}, has room for ${roomBytes}, ` +
        'so nothing was written. Use a smaller sketch.',
    );
  }
}

async function writeAndCheck(stk500: Stk500, { path, image, onProgress }: FlashJob): Promise<void> {
  async function eachPage(
    stage: FlashProgress['stage'],
    visit: (address: number, page: Uint8Array) => Promise<void>,
  ): Promise<void> {
    for (let address = 0; address < image.length; address += pageBytes) {
      await visit(address, image.subarray(address, address + pageBytes));
      onProgress?.({ stage, doneBytes: address + pageBytes, totalBytes: image.length });
    }
  }

  await stk500.enterProgramming();
  await eachPage('writing', (address, page) => stk500.writePage(address, page));
  await eachPage('checking', async (address, page) => {
    const stored = await stk500.readPage(address, page.length);
    const wrong = page.findIndex((byte, offset) => stored[offset] !== byte);
    if (wrong < 0) return;
    throw new ArcadeError(
      `Flashing ${printable(path)} failed: byte ${address + wrong} (page ${address / pageBytes}) read back wrongly. ` +
        'Flash again with another cable; if the same page fails, the chip is worn out.',
    );
  });
  await stk500.leaveProgramming();
}

/** Writes a sketch to an Uno or a Nano, reads it back and starts it. Gives the bootloader that answered. */
export async function flashImage(job: FlashJob): Promise<Bootloader> {
  const { provider, path } = job;
  const port = await provider.open(path, optiboot.baudRate).catch((cause: unknown) => {
    throw openingError(path, cause);
  });
  let state = 'Nothing was written.';
  try {
    const stk500 = new Stk500(port, provider.clock);
    const bootloader = await findBootloader(port, stk500, provider.clock);
    await checkFit(stk500, bootloader, job);
    state = 'Its sketch may be incomplete, but its bootloader is unharmed.';
    await writeAndCheck(stk500, job);
    return bootloader;
  } catch (cause) {
    if (cause instanceof ArcadeError) throw cause;
    throw new ArcadeError(
      printable(`Flashing ${path} failed: ${messageOf(cause)}. ${state} Check the cable, and flash again.`),
      { cause },
    );
  } finally {
    await port.close();
  }
}
