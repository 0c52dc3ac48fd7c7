// What the page must ask before it uses a real board, where a command would have been told by its options.
import type { Host } from '../../app/host.js';
import { confirmWiring } from '../../app/opening/choose-rig.js';
import { flash } from '../../app/opening/flash.js';
import type { BoardDialogue, FlashChoice, OpeningContext } from '../../app/opening/open-board.js';
import { type BoardName, boardProfiles, boards, defaultBoard, flashableBoards } from '../../boards/index.js';
import { ArcadeError } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import type { WebSerialPorts } from '../../hosts/browser/serial-ports.js';
import type { Rig } from '../../rig/rig.js';
import { checksum } from '../../store/storage.js';
import type { RealBoard } from '../protocol.js';

const firmwares = [
  { name: 'Our sketch', value: 'arcade', description: 'Fast displays, music and the remote. Best for the games.' },
  { name: 'Stock firmware', value: 'stock', description: "node-pixel's Firmata, which is slower." },
];

/** The page can write only through a bootloader, and for the rest it can show the Arduino IDE's steps. */
function askBoard(dialogue: BoardDialogue, likely: BoardName): Promise<BoardName> {
  const offered = boardProfiles
    .filter(({ upload }) => !('avrdude' in upload))
    .sort((a, b) => Number(b.name === likely) - Number(a.name === likely))
    .map(({ name, title, upload }) => ({
      name: name === 'other' ? 'Another board' : title,
      value: name,
      description: 'ide' in upload ? 'with the Arduino IDE' : undefined,
    }));
  return dialogue.choose('Which board is it?', offered);
}

export async function askWhatToFlash(
  dialogue: BoardDialogue,
  likely: BoardName,
  isSure: boolean,
): Promise<FlashChoice> {
  const board = isSure ? likely : await askBoard(dialogue, likely);
  const { title, upload } = boards[board];
  if ('avrdude' in upload) {
    throw new ArcadeError(
      `The page writes to ${flashableBoards}. For the ${title}, use the Arduino IDE to upload ` +
        'File > Examples > Firmata > StandardFirmata, which does all but NeoPixels.',
    );
  }
  if ('ide' in upload) return { board };
  return { board, firmware: await dialogue.choose(`Which firmware should go on the ${title}?`, firmwares) };
}

/** Gives the port's path, once any flashing that was asked for is over. */
export async function preparePort(
  { chosen, flashing }: RealBoard,
  ports: WebSerialPorts,
  rig: Rig | undefined,
  context: OpeningContext,
): Promise<string> {
  const port = await ports.pathOf(chosen);
  if (port === undefined)
    throw new ArcadeError('The board has been unplugged. Plug it in, and press "Connect a board".');
  if (!flashing) return port;
  const isWritten = await flash({ port, board: rig?.board ?? defaultBoard }, context);
  if (!isWritten && !flashing.connectsAnyway) throw new ArcadeError('Nothing was written.');
  return port;
}

/** The rig that came with the page may be a stranger's, so it drives no real pin until the user has seen it. */
export const ifWiredSo = async (dialogue: BoardDialogue, rig: Rig | undefined): Promise<Rig | undefined> =>
  rig && (await confirmWiring(dialogue, rig)) ? rig : undefined;

/** Holds the checksum of the last rig that the user said a real board was wired as. */
const confirmedPath = 'confirmed-rig.txt';
const checksumOf = (rig: Rig): string => checksum(JSON.stringify(rig));

export async function noteConfirmed({ storage }: Host, rig: Rig | undefined): Promise<void> {
  if (rig) await storage.write(confirmedPath, new TextEncoder().encode(checksumOf(rig)));
}

/** The saved rig may have been tried only on the virtual board, or have come from another tab or a backup. */
export async function onceConfirmed({ host, dialogue }: OpeningContext, rig: Rig): Promise<Rig> {
  const confirmed = await host.storage.read(confirmedPath, checksumOf(rig).length);
  if ((confirmed && decodeText(confirmed) === checksumOf(rig)) || (await confirmWiring(dialogue, rig))) return rig;
  throw new ArcadeError(
    'The board is left alone, and the rig runs on the virtual one. Change the wires or the rig, and press "Connect a board".',
  );
}
