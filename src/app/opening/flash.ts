import { likeliest } from '../../boards/bootloaders.js';
import { type BoardName, boards, firmwareAdvice, flashableBoards, withArticle } from '../../boards/index.js';
import { ArcadeError, UsageError } from '../../core/errors.js';
import { isNetworkAddress } from '../../core/network-address.js';
import type { PortInfo, PortProvider } from '../../core/port.js';
import { listed, printable } from '../../core/text.js';
import { openPort, waitMsOf } from '../../link/connection/find-board.js';
import { listenToBoot } from '../../link/connection/identify.js';
import { blamesFirmware, BoardError } from '../../link/connection/port-errors.js';
import { likelyBoards, portNamed, skippedAdvice } from '../../link/connection/port-list.js';
import { describePort, usbDevice } from '../../link/connection/usb-ids.js';
import { stockBaudRate, usualBaudRates } from '../../link/firmata/protocol.js';
import { avrdudeCommand } from '../../link/flash/avrdude.js';
import {
  flashImage,
  type FlashJob,
  handshakeAfterFlash,
  NoBootloaderError,
  notStarted,
  readImage,
} from '../../link/flash/flash.js';
import { BaudRates } from '../../store/baud-rates.js';
import { ideSteps } from './ide-steps.js';
import { type BoardDialogue, type OpeningContext, openCommandBoard } from './open-board.js';
import { boardsOn } from './which-board.js';

const espAdvice = 'For an ESP, add --rig esp32 or --rig esp8266, and flash prints the steps.';

export interface FlashOptions {
  /** Left out, it is the one board that is plugged in. */
  readonly port?: string;
  /** "stock" (the default), "arcade" or a .hex file. */
  readonly firmware?: string;
  /** Whether to write without asking. */
  readonly yes?: boolean;
  /** The rig's board. The port's USB ids overrule it where they name a board. */
  readonly board: BoardName;
  /** How many seconds the new firmware may take to answer. */
  readonly wait?: number;
  /** Given by a caller that has opened the port, and so knows it to be there. Lets go of it once the user has agreed. */
  release?(): Promise<void>;
}

async function choosePort(
  provider: PortProvider,
  { port: path }: FlashOptions,
  ports: readonly PortInfo[],
): Promise<PortInfo | undefined> {
  if (path !== undefined) return portNamed(provider, path, ports);
  const likely = likelyBoards(ports);
  if (likely.length > 1) {
    throw new UsageError(
      `Several boards are plugged in: ${listed(likely.map(describePort), 'and')}. Choose one with --port.`,
    );
  }
  return likely[0];
}

/** A port on which Firmata has answered is a board and no other machine, so it is safe to open and ask. */
async function boardThatAnswered(path: string, context: OpeningContext): Promise<BoardName | undefined> {
  const found = await openCommandBoard({ port: path }, context);
  if (!('board' in found)) return listenToBoot(context.host.ports, path);
  await found.board.port.close();
  const possible = await boardsOn(found);
  return possible.some((board) => boards[board].firmware.stock) ? undefined : possible[0];
}

async function boardOn(port: PortInfo | undefined, options: FlashOptions, context: OpeningContext): Promise<BoardName> {
  const device = port && usbDevice(port);
  if (device && device.kind !== 'adapter') return device.board ?? 'other';
  if (!port || options.release || !boards[options.board].firmware.stock) return options.board;
  const baudRate = await new BaudRates(context.host.storage, usualBaudRates, () => {}).recall(port);
  const isInDoubt = baudRate !== undefined && baudRate !== stockBaudRate;
  return (isInDoubt ? await boardThatAnswered(port.path, context) : undefined) ?? options.board;
}

/** Gives what `flash` gives when it has written nothing. */
function printIdeSteps(board: BoardName, dialogue: BoardDialogue): false {
  const { title, upload } = boards[board];
  dialogue.print(`flash cannot write to the ${title}, so nothing was written. Put Firmata on it like this:`);
  if ('ide' in upload) dialogue.print(...ideSteps(boards[board], upload.ide));
  return false;
}

/** For a port of which there is no sign. Only opening it can tell whether it is there, and that resets its board. */
async function unlistedPort(
  provider: PortProvider,
  { port: path, release }: FlashOptions,
  ports: PortInfo[],
): Promise<PortInfo> {
  if (path === undefined) {
    const advice = skippedAdvice(ports) ?? 'Plug it in with a cable that carries data, or name its port with --port.';
    throw new ArcadeError(`No board was found. ${advice}`);
  }
  if (!release) await (await openPort(provider, path, stockBaudRate)).close();
  return { path };
}

/** Gives the last line to print. A file of the user's may be any sketch, so it need not answer. */
async function checkAnswers(provider: PortProvider, options: FlashOptions, path: string): Promise<string> {
  try {
    const { pins } = await handshakeAfterFlash(provider, path, waitMsOf(options));
    return `Done: the board answers as Firmata, with ${pins.length} pins.`;
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    if (/^(stock|arcade)$/i.test(options.firmware ?? 'stock') || !blamesFirmware(error.problem))
      throw notStarted(error);
    return `It does not answer as Firmata at ${stockBaudRate} baud, so the games cannot use it.`;
  }
}

function agrees(dialogue: BoardDialogue): Promise<boolean> {
  if (dialogue.isInteractive) return dialogue.confirmDestructive('Overwrite it?');
  throw new UsageError('Nothing was written: with no terminal to ask on, flash needs --yes.');
}

/** Writes firmware, and gives whether it did: the user may decline, or the board need avrdude or the Arduino IDE. */
export async function flash(given: FlashOptions, context: OpeningContext): Promise<boolean> {
  const { host, dialogue } = context;
  const { ports: provider, files } = host;
  const ports = await provider.list();
  const seen = await choosePort(provider, given, ports);
  const likely = await boardOn(seen, given, context);
  const isSure = seen !== undefined && (usbDevice(seen)?.kind ?? 'adapter') !== 'adapter';
  const options = { ...given, board: likely, ...(await context.askWhatToFlash?.(likely, isSure)) };
  const { board } = options;
  const { title, upload } = boards[board];
  if (options.firmware?.toLowerCase() === 'arcade' && 'ide' in upload)
    throw new UsageError(firmwareAdvice(board, 'arcade'));
  if ('ide' in upload) return printIdeSteps(board, dialogue);
  if (options.port !== undefined && isNetworkAddress(options.port)) {
    throw new UsageError(`flash needs a USB cable. ${espAdvice}`);
  }
  const file = files.firmware(options.firmware ?? 'stock', board);
  if ('avrdude' in upload) {
    const note = upload.note ? ` ${upload.note}` : '';
    dialogue.print(`flash writes to ${flashableBoards}, so nothing was written. For the ${title}, run avrdude.${note}`);
    dialogue.print(avrdudeCommand(upload.avrdude, options.port ?? seen?.path ?? 'PORT', file, host.platform));
    dialogue.print(
      'Or, in the Arduino IDE, upload File > Examples > Firmata > StandardFirmata, which does all but NeoPixels.',
    );
    return false;
  }

  const image = readImage(file, files.read, upload.bootloaders);
  const port = seen ?? (await unlistedPort(provider, options, ports));
  const device = usbDevice(port);
  dialogue.print(
    `This overwrites the sketch on ${describePort(port)} with ${printable(file)} (${image.length} bytes).`,
  );
  dialogue.print('The sketch that is there now cannot be got back from the board.');
  if (device?.kind === 'adapter') {
    dialogue.print('3D printers and other machines use this USB chip too. Check that it is the board.');
    dialogue.print(`This firmware is for ${withArticle(title)}. ${espAdvice}`);
  }
  if (!options.yes && !(await agrees(dialogue))) {
    dialogue.print('Nothing was written.');
    return false;
  }

  await options.release?.();
  const bar = dialogue.progressBar();
  const job: FlashJob = {
    provider,
    path: port.path,
    image,
    bootloaders: likeliest(upload.bootloaders, device?.bootloaders),
    onProgress: ({ stage, doneBytes, totalBytes }) =>
      bar.show(stage === 'writing' ? 'Writing ' : 'Checking', doneBytes / totalBytes),
  };
  try {
    const { name } = await flashImage(job).finally(bar.end);
    dialogue.print(`Written through ${name}, and read back the same. Waiting for it to answer...`);
  } catch (error) {
    const mayBeEsp = error instanceof NoBootloaderError && device?.kind === 'adapter';
    const heard = mayBeEsp ? await listenToBoot(provider, port.path) : undefined;
    if (heard) return printIdeSteps(heard, dialogue);
    throw error;
  }
  dialogue.print(await checkAnswers(provider, options, port.path));
  return true;
}
