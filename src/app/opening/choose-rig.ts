// Which rig a board is wired as: the one that was named or saved, or else the one that the user picks.
import { type BoardName, boards, defaultBoard } from '../../boards/index.js';
import { messageOf, UsageError } from '../../core/errors.js';
import { decodeText, listed, printable, quoted } from '../../core/text.js';
import { parseRig, shippedRigs } from '../../rig/read.js';
import type { Rig } from '../../rig/rig.js';
import { componentsOf } from '../../rig/wiring/components.js';
import { pinTable } from '../../rig/wiring/text.js';
import { wiringWarnings } from '../../rig/wiring/warnings.js';
import { loadSavedRig, saveRig } from '../../store/saved-rig.js';
import type { Notify } from '../../store/storage.js';
import type { Host } from '../host.js';
import type { BoardDialogue, BoardOptions, OpeningContext } from './open-board.js';

/** The rig that the user has named or saved, if any. */
export async function chosenRig(host: Host, { rig }: BoardOptions, notify: Notify): Promise<Rig | undefined> {
  if (rig === '') throw new UsageError("--rig needs a rig's name or a file.");
  if (rig !== undefined) return host.files.rig(rig, notify);
  return loadSavedRig(host.storage, (bytes, path) => parseRig(bytes, path, notify), notify);
}

export const defaultRig = (host: Host): Rig => host.files.rig('console');

/** Makes a shipped rig the default from now on. A disk that will not take it does not stop the game. */
export async function rememberRig({ storage, assets }: Host, name: string, notify: Notify): Promise<void> {
  try {
    const { path } = await saveRig(storage, decodeText(assets.read(`hardware/${name}.yaml`)));
    notify(`The rig is saved as ${printable(path)}. "j5-arcade setup" changes it.`);
  } catch (error) {
    notify(messageOf(error));
  }
}

export function confirmWiring(dialogue: BoardDialogue, rig: Rig): Promise<boolean> {
  dialogue.print('', ...pinTable(rig), '', ...wiringWarnings(rig));
  return dialogue.confirm(`That is the rig ${quoted(rig.name)}. Is the board wired so? Parts may be missing.`);
}

const ownRigAdvice = 'Run "j5-arcade setup" to describe your wiring, or give a file to --rig.';
const partNames = (rig: Rig): string => [...new Set(componentsOf(rig).map(({ name }) => name))].join(', ');

/** The shipped rigs for a board that may be any of these. A Nano's are the Uno's. */
export function rigsFor(host: Host, possible: readonly BoardName[]): Rig[] {
  const wanted = possible.map((board) => (isUnoOrNano([board]) ? defaultBoard : board));
  return shippedRigs.map((name) => host.files.rig(name)).filter(({ board }) => wanted.includes(board));
}

/** Whether the "console" rig may be assumed where nobody can be asked. */
export const isUnoOrNano = (possible: readonly BoardName[]): boolean =>
  possible.every((board) => boards[board].processor === boards[defaultBoard].processor);

/** How to say what is wired to the board. */
export function rigAdvice(possible: readonly BoardName[]): string {
  const options = possible.filter((board) => shippedRigs.includes(board)).map((name) => `"--rig ${name}"`);
  const example = options.length > 0 ? `, such as ${listed(options)}` : '';
  return `Name one with --rig${example}, or run "j5-arcade setup".`;
}

function assumedRig(host: Host, possible: readonly BoardName[], notify: Notify): Rig {
  if (isUnoOrNano(possible)) {
    notify('No rig is saved, so this is the "console" rig. Name another with --rig, or run "j5-arcade setup".');
    return defaultRig(host);
  }
  notify(`No rig is saved, so none of the board's pins is used. ${rigAdvice(possible)}`);
  return parseRig(`board: ${possible[0]}`, 'bare');
}

/** For a real board, when no rig is named or saved. The answer is saved. */
export async function askForRig(
  port: string,
  possible: readonly BoardName[],
  { host, dialogue }: OpeningContext,
  notify: Notify,
): Promise<Rig> {
  if (!dialogue.isInteractive) return assumedRig(host, possible, notify);
  const offered = rigsFor(host, possible).map((rig) => ({
    name: rig.name,
    value: rig.name,
    description: partNames(rig),
  }));
  if (offered.length === 0) {
    throw new UsageError(`No rig comes with j5-arcade for the board on ${printable(port)}. ${ownRigAdvice}`);
  }
  const choices = [...offered, { name: 'some other way', value: undefined }];
  for (;;) {
    const name = await dialogue.choose(`How is the board on ${printable(port)} wired?`, choices);
    if (name === undefined) throw new UsageError(ownRigAdvice);
    const rig = host.files.rig(name);
    if (!(await confirmWiring(dialogue, rig))) continue;
    await rememberRig(host, name, notify);
    return rig;
  }
}
