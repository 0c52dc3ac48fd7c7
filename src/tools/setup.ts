import { openOrFlash } from '../app/opening/choose-board.js';
import { chosenRig, defaultRig } from '../app/opening/choose-rig.js';
import { type BoardOptions, type CommandContext, openVirtualBoard } from '../app/opening/open-board.js';
import { type BoardName, boards, usablePins, withArticle } from '../boards/index.js';
import type { Pin } from '../boards/profile.js';
import { type Dialogue, remembered } from '../core/dialogue.js';
import { idFor, mostOfAKind } from '../core/display.js';
import { ArcadeError, UsageError } from '../core/errors.js';
import { rigToEmulate } from '../emulator/stand-in.js';
import { PinMode } from '../link/firmata/protocol.js';
import { PinReader } from '../parts/common/pin-reader.js';
import { partTypes } from '../parts/index.js';
import type { PartType } from '../parts/part.js';
import type { ToolContext } from '../parts/setup/context.js';
import { askValue, freePins } from '../parts/setup/questions.js';
import type { RollCall } from '../parts/setup/search/roll-call.js';
import { defaultMaxMilliamps, milliamps, neededMilliamps, usbMilliamps } from '../rig/power.js';
import { parseRig } from '../rig/read.js';
import { modelName, partsOf, pinUses, type Rig } from '../rig/rig.js';
import { pinTable } from '../rig/wiring/text.js';
import { wiringWarnings } from '../rig/wiring/warnings.js';
import { rigToYaml } from '../rig/write.js';
import { saveRig } from '../store/saved-rig.js';
import type { Storage } from '../store/storage.js';
import { reportedPinLines } from './reported-pins.js';
import { noBoardAdvice, openTool, partContext } from './tool-context.js';
import { withWayBack } from './way-back.js';

const steps: readonly PartType[] = partTypes.toSorted((a, b) => a.setup.order - b.setup.order);

async function askBoard({ possibleBoards, dialogue }: ToolContext): Promise<BoardName> {
  const choices = possibleBoards.map((name) => ({
    name: name === 'other' ? 'Another kind' : boards[name].title,
    value: name,
  }));
  const [only = 'other', second] = possibleBoards;
  if (second) return dialogue.choose('Which board is it?', choices);
  dialogue.say(
    only === 'other'
      ? "This board is new to j5-arcade, so its pins go by Firmata's numbers."
      : `This is ${withArticle(boards[only].title)}.`,
  );
  return only;
}

/** The pins that may be touched whichever of these boards it is. A report can list pins that would stop the board. */
function safePins(possible: readonly BoardName[]): Pin[] {
  if (possible.includes('other')) return [];
  return possible.map(usablePins).reduce((shared, pins) => shared.filter((pin) => pins.includes(pin)));
}

function askSearchedPins(tool: ToolContext): Promise<Pin[]> {
  for (const line of reportedPinLines(tool.bench.boardInfo)) tool.dialogue.say(line);
  const question = 'Which pins have the buttons, pots or joystick on them? List their numbers, as in 2-5, 14.';
  return askValue(tool, question, undefined, (field) => new PinReader('other').several(field));
}

/** Whether there is firmware for this board that can work the part. */
function suits({ needs }: PartType, board: BoardName, { bench }: ToolContext): boolean {
  const { stock, arcade } = boards[board].firmware;
  if (needs === 'node-pixel') return stock !== undefined || bench.boardInfo.hasPixels;
  return needs !== 'sketch' || arcade !== undefined;
}

async function askMilliamps(tool: ToolContext): Promise<number> {
  const hasSupply = await tool.dialogue.choose('What powers the LEDs?', [
    { name: "The board's USB cable", value: false },
    { name: 'A 5 V supply of their own', value: true },
  ]);
  if (!hasSupply) return defaultMaxMilliamps;
  return askValue(tool, 'How much current can it give?', '2 A', (field) =>
    milliamps(field) > usbMilliamps ? milliamps(field) : field.refuse('no more than USB gives. Write amps as in 2 A.'),
  );
}

/** Nobody knows what their parts draw before they are told. So the power is asked for again when one is too many. */
async function withEnoughPower(tool: ToolContext, rig: Rig): Promise<Rig> {
  const [needed, budget] = [neededMilliamps(rig), rig.power.maxMilliamps];
  if (needed <= budget || !partsOf(rig).some(({ type }) => type.mayNeedSupply)) return rig;
  tool.dialogue.say(
    `With this part the rig needs ${needed} mA, and it has ${budget}. If you have a ${budget > usbMilliamps ? 'bigger ' : ''}` +
      "5 V supply, unplug the board, move the LEDs' 5V wires to the supply, join its GND to the board's, and plug in again.",
  );
  return { ...rig, power: { maxMilliamps: await askMilliamps(tool) } };
}

/** The rig as it will be read back, which also checks that the parts fit the power. */
const checked = (rig: Rig): Rig => parseRig(rigToYaml(rig), 'the rig');

const countOf = ({ key }: PartType, rig: Rig): number => partsOf(rig).filter(({ type }) => type.key === key).length;
const nextId = (type: PartType, rig: Rig): string => idFor(type.key, type.display ? countOf(type, rig) + 1 : 1);
const hasRoomFor = (type: PartType, rig: Rig): boolean => countOf(type, rig) < mostOfAKind;

/** What is known so far. */
interface Progress {
  readonly rig: Rig;
  readonly rollCall?: RollCall;
}

/** One try at a part: what is known after it, or why it was not found. */
async function tryPart(tool: ToolContext, before: Progress, type: PartType): Promise<Progress | string> {
  const { bench } = tool;
  const id = nextId(type, before.rig);
  const context = partContext(tool, before.rig, { id, type });
  const searching = { rollCall: before.rollCall };
  let { rig } = before;
  try {
    const config = await type.setup
      .find({
        ...context,
        shipped: Reflect.get(tool.shippedParts?.(rig.board) ?? {}, id),
        searching,
        foundEarlier: ({ key }) => Reflect.get(rig, key),
        amend: ({ key }, amended) => (rig = { ...rig, [key]: amended }),
      })
      .finally(() => bench.darken());
    rig = await withEnoughPower(tool, { ...rig, [id]: config });
    checked(rig);
    return { rig, ...searching };
  } catch (error) {
    await bench.release(freePins(context));
    if (error instanceof ArcadeError) return error.message;
    throw error;
  }
}

/** `user` hears which part it is even on the way back to one of its questions. */
async function addPart(tool: ToolContext, before: Progress, type: PartType, user: Dialogue): Promise<Progress> {
  const { dialogue } = tool;
  // Once wires may have been moved, nothing is known of the free pins.
  for (let progress = before; ; progress = { rig: before.rig }) {
    const outcome = await remembered(dialogue, () => {
      user.say('');
      user.say(type.setup.title, '== ');
      return tryPart(tool, progress, type);
    });
    if (typeof outcome !== 'string') return outcome;
    dialogue.say(outcome);
    const shouldRetry = await dialogue.choose('You can unplug the board to move wires. Once it is plugged in again:', [
      { name: 'Try again', value: true },
      { name: 'Leave this part out', value: false },
    ]);
    if (!shouldRetry) return { rig: before.rig };
  }
}

const several = { name: 'More than one display of the same kind', value: 'several' };

async function askForRig(opened: ToolContext, user: Dialogue): Promise<Rig> {
  const { bench, dialogue } = opened;
  // Stock Firmata starts with its digital pins driven low, against whatever is wired to them.
  await remembered(dialogue, () => bench.setModes(safePins(opened.possibleBoards), PinMode.input));
  dialogue.say('At any question, Esc goes back to the one before.');
  const board = await askBoard(opened);
  if (opened.possibleBoards.includes('other'))
    await remembered(dialogue, () => bench.setModes(safePins([board]), PinMode.input));

  const choices = partTypes
    .filter((type) => suits(type, board, opened))
    .map((type) => ({ name: type.setup.title, value: modelName(type) }));
  const ticked = await dialogue.chooseMany('Which parts are wired to it?', [...choices, several]);
  const keys = steps.flatMap((type) =>
    ticked.includes(modelName(type)) ? [modelName(type), type.setup.finishedBy] : [],
  );
  const chosen = steps.filter((type) => keys.includes(modelName(type)));
  const mustBeTold = board === 'other' && chosen.some((type) => type.inputs);
  const tool = { ...opened, searchedPins: mustBeTold ? await askSearchedPins(opened) : safePins([board]) };
  const maxMilliamps = chosen.some((type) => type.mayNeedSupply) ? await askMilliamps(tool) : defaultMaxMilliamps;
  if (chosen.some((type) => type.display)) dialogue.say('Set each display the way up that you will play on it.');

  let progress: Progress = { rig: { version: 1, name: 'my-rig', board, power: { maxMilliamps } } };
  for (const type of chosen) {
    const mayBeSeveral = type.display && ticked.includes(several.value);
    do progress = await addPart(tool, progress, type, user);
    while (
      mayBeSeveral &&
      hasRoomFor(type, progress.rig) &&
      (await dialogue.confirm(`Is there another ${type.setup.title}?`))
    );
  }
  let { rig } = progress;
  // Such as a 74HC165 on which no button was found.
  for (const { id, type, config } of partsOf(rig)) {
    if (type.inputs?.(config, board).length === 0) rig = { ...rig, [id]: undefined };
  }
  return checked(rig);
}

/** Finds out what is wired where. */
export function detectRig(tool: ToolContext): Promise<Rig> {
  return withWayBack(tool.dialogue, (dialogue) => askForRig({ ...tool, dialogue }, tool.dialogue));
}

function showPins(dialogue: Dialogue, heading: string, table: readonly string[]): void {
  for (const line of ['', heading, ...table, '']) dialogue.say(line);
}

/** Works out the rig, and saves it if the user agrees. Gives whether it was saved. */
export async function detectAndSaveRig(tool: ToolContext, storage: Storage): Promise<boolean> {
  const { dialogue, virtual } = tool;
  if (virtual)
    showPins(dialogue, 'The virtual board works its own buttons and pots. It is wired like this:', virtual.pinTable);
  const rig = await withWayBack(dialogue, async (talk) => {
    const found = await askForRig({ ...tool, dialogue: talk }, dialogue);
    if (pinUses(found).length === 0)
      throw new ArcadeError('The rig has no parts, so nothing was saved. Space ticks a part in the list.');
    showPins(talk, 'This is your rig:', pinTable(found));
    for (const warning of wiringWarnings(found)) talk.say(warning);
    return (await talk.confirm('Save it, and use it from now on?')) ? found : undefined;
  });
  if (!rig) return false;
  const { path, previousPath } = await saveRig(storage, rigToYaml(rig));
  dialogue.say(`Saved as ${path}.${previousPath ? ` The one before is kept as ${previousPath}.` : ''}`);
  dialogue.say('Run "j5-arcade" to play, or "j5-arcade doctor" to test it.');
  return true;
}

/** The `setup` command. Gives whether a rig was saved. */
export async function setup(options: BoardOptions, context: CommandContext): Promise<boolean> {
  const { host, dialogue } = context;
  if (!dialogue.isInteractive) {
    throw new UsageError(
      'setup asks questions, so it needs a terminal. Without one, write a rig file and give it to --rig.',
    );
  }
  if (!options.virtual && (options.rig ?? options.firmware) !== undefined) {
    throw new UsageError(
      'In setup, --rig and --firmware describe only a virtual board. Add --virtual, or leave them out.',
    );
  }
  // A saved rig with a mistake in it must not stand in the way of replacing it.
  const given = (options.rig !== undefined && (await chosenRig(host, options, dialogue.say))) || defaultRig(host);
  const wired = rigToEmulate(given, dialogue.say);
  dialogue.say('Looking for the board...');
  const found = await (options.virtual
    ? openVirtualBoard(options, wired, context)
    : openOrFlash(options, undefined, context));
  if (!('board' in found)) throw found.problem ?? new ArcadeError(`No board was found. ${noBoardAdvice(found.ports)}`);
  return detectAndSaveRig(await openTool(found, wired, context), host.storage);
}
