import { existsSync } from 'node:fs';
import { ArcadeError, UsageError } from '../../base/errors.js';
import type { PortInfo, PortProvider } from '../../base/port.js';
import { listed, printable } from '../../base/text.js';
import { stockBaudRate } from '../../board/firmata.js';
import { avrdudeCommand } from '../../board/flash/avrdude.js';
import { flashImage } from '../../board/flash/flash.js';
import { readImage } from '../../board/flash/image.js';
import { openingError } from '../../board/port-errors.js';
import { knownBoard, likelyBoards } from '../../board/usb-ids.js';
import { boards } from '../../rig/pins.js';
import type { BoardName } from '../../rig/rig.js';
import { describePort } from '../text/describe-port.js';
import { firmwareFile } from '../../rig/firmware-file.js';
import { progressBar } from '../text/progress-bar.js';

export interface FlashOptions {
  readonly provider: PortProvider;
  /** Left out, it is the one board that is plugged in. */
  readonly port?: string;
  /** "stock", "arcade" or a .hex file. */
  readonly firmware: string;
  /** What a relative path starts from. */
  readonly baseDir: string;
  readonly yes: boolean;
  /** The rig's board. The port's USB ids overrule it where they name a board. */
  readonly board: BoardName;
}

export interface Streams {
  readonly input: NodeJS.ReadableStream & { isTTY?: boolean };
  readonly output: NodeJS.WritableStream & { isTTY?: boolean };
}

async function choosePort({ provider, port: path }: FlashOptions): Promise<PortInfo | undefined> {
  const ports = await provider.list();
  if (path !== undefined) return ports.find((port) => port.path === path) ?? { path };
  const likely = likelyBoards(ports);
  if (likely.length > 1) {
    throw new UsageError(
      `Several boards are plugged in: ${listed(likely.map(describePort), 'and')}. Choose one with --port.`,
    );
  }
  return likely[0];
}

function boardOn(port: PortInfo | undefined, rigBoard: BoardName): BoardName {
  const title = port && knownBoard(port);
  return (['uno', 'mega', 'leonardo'] as const).find((board) => boards[board].title === title) ?? rigBoard;
}

/** Opening a port resets its board, so that is tried only on one that is neither listed nor a file. */
async function assertPresent(provider: PortProvider, path: string): Promise<void> {
  if (existsSync(path) || (await provider.list()).some((port) => port.path === path)) return;
  const port = await provider.open(path, stockBaudRate).catch((cause: unknown) => {
    throw openingError(path, cause);
  });
  await port.close();
}

async function agrees({ input, output }: Streams): Promise<boolean> {
  if (!input.isTTY || !output.isTTY) {
    throw new UsageError('Nothing was written: with no terminal to ask on, flash needs --yes.');
  }
  const { confirm } = await import('@inquirer/prompts');
  // The prompt rejects on Ctrl-C and at the end of input, and both mean no.
  return confirm({ message: 'Overwrite it?', default: false }, { input, output }).catch(() => false);
}

/** Writes firmware to an Uno or a Nano. Gives whether it did: the user may decline, or another board need avrdude. */
export async function flash(
  options: FlashOptions,
  streams: Streams = { input: process.stdin, output: process.stdout },
): Promise<boolean> {
  const say = (line: string): void => void streams.output.write(`${line}\n`);
  const port = await choosePort(options);
  const board = boardOn(port, options.board);
  const file = firmwareFile(options.firmware, options.baseDir, board);
  if (board === 'mega' || board === 'leonardo') {
    const first = board === 'leonardo' ? ' Press its reset button first, and use the port that then appears.' : '';
    say(
      `flash writes to an Uno or a Nano, so nothing was written. For the ${boards[board].title}, run avrdude.${first}`,
    );
    say(avrdudeCommand(board, port?.path ?? 'PORT', file, process.platform));
    return false;
  }

  const image = readImage(file);
  if (!port)
    throw new ArcadeError(
      'No board was found. Plug it in with a cable that carries data, or name its port with --port.',
    );
  await assertPresent(options.provider, port.path);
  say(`This overwrites the sketch on ${describePort(port)} with ${printable(file)} (${image.length} bytes).`);
  say('The sketch that is there now cannot be got back from the board.');
  if (!options.yes && !(await agrees(streams))) {
    say('Nothing was written.');
    return false;
  }

  const bar = progressBar(streams.output);
  const { name } = await flashImage({
    provider: options.provider,
    path: port.path,
    image,
    isNano: board === 'nano' || knownBoard(port) === 'FT232R',
    onProgress: ({ stage, doneBytes, totalBytes }) =>
      bar.show(stage === 'writing' ? 'Writing ' : 'Checking', doneBytes / totalBytes),
  }).finally(bar.end);
  say(`Done: written through ${name}, and read back the same.`);
  return true;
}
