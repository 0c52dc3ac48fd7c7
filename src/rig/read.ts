import { type BoardName, boardProfiles, defaultBoard } from '../boards/index.js';
import { mostOfAKind } from '../core/display.js';
import { UsageError } from '../core/errors.js';
import { decodeText, printable } from '../core/text.js';
import { bare, Field, Mistake, present, type Spellings, type Tree, unreadable } from '../parts/common/field.js';
import { PinReader } from '../parts/common/pin-reader.js';
import { defaultMaxMilliamps, hungriest, milliamps, powerProblem } from './power.js';
import { checkAddresses, checkNoChipKeys, readParts } from './read-parts.js';
import { repaired } from './repair.js';
import { pinUses, type Rig, usualTypes } from './rig.js';
import { parseTree } from './tree.js';

/** The names of the rigs in hardware/. */
export const shippedRigs: readonly string[] = [
  'console',
  'othello',
  'panel',
  'panel-16x16',
  'panel-32x8',
  'one-matrix',
  'backpack',
  'wall',
  'twins',
  'falling-blocks',
  'stacker',
  'pong',
  'minesweeper',
  'two-players',
  'encoder',
  'tilt',
  'tft',
  'mega',
  'leonardo',
  'micro',
  'uno-r4',
  'pico',
  'esp32',
  'esp8266',
];

export const maxRigBytes = 64 * 1024;
const maxNameLength = 60;

const rigKeys: Spellings<string> = {
  version: '',
  name: '',
  board: 'arduino',
  power: '',
  ...Object.fromEntries(usualTypes.map(({ key, aliases }) => [key, aliases])),
};

/** Comes before any other check, since a newer rig's keys would be reported as misspelt. */
function checkVersion(tree: Tree): void {
  const entry = tree.kind === 'map' ? tree.entries.find(({ key }) => bare(key) === 'version') : undefined;
  if (!entry) return;
  const field = new Field('version', entry.line, entry.value);
  const version = Number(field.word.replace(/^v/, '').replace(/\.0\.0$/, ''));
  if (version > 1) field.refuse('which is newer than this j5-arcade can read. Update j5-arcade.');
  if (version !== 1) field.refuse('but the only version is 1. Write "version: 1".');
}

function readBoard(field: Field): BoardName {
  const spellings = Object.fromEntries(boardProfiles.map(({ name, aliases }) => [name, aliases]));
  const model = field.word.replace(/^(arduino|genuino|elegoo)(?=.)[ _-]?/, '');
  return field.withText(model).choice(spellings as Spellings<BoardName>);
}

/** `oled2` is the id of a second OLED, and so the first thing that people try as its key. */
function checkNoIds(whole: Field): void {
  for (const { key, display } of usualTypes) {
    const ids = Array.from({ length: mostOfAKind }, (_, index) => `${key}${index + 1}`);
    const id = display && ids.findLast((other) => whole.keys.includes(other));
    if (!id) continue;
    throw new Mistake(
      whole.peek({ [id]: '' })?.line,
      `There is no key "${id}". List them under one key, as in "${key}: [{ ... }, { ... }]".`,
    );
  }
}

function readRig(tree: Tree, defaultName: string, warn: (line: number, message: string) => void = () => {}): Rig {
  checkVersion(tree);
  const whole = new Field('', tree.line, tree);
  checkNoIds(whole);
  checkNoChipKeys(whole);
  const keys = whole.fields(rigKeys);
  const board = keys.board ? readBoard(keys.board) : defaultBoard;
  const budget = keys.power?.fields(
    { maxMilliamps: 'max maxma milliamps ma maxcurrent budget limit' },
    'maxMilliamps',
  ).maxMilliamps;
  const name = keys.name && !keys.name.isBlank ? keys.name.text : defaultName;
  const pins = new PinReader(board);
  const given = usualTypes.flatMap((type) => {
    const field = present(keys[type.key]);
    return field ? readParts(field, type, pins, warn) : [];
  });
  const rig: Rig = {
    version: 1,
    name: [...printable(name.replaceAll('\t', ' '))].slice(0, maxNameLength).join('').trim(),
    board,
    power: { maxMilliamps: budget ? milliamps(budget) : defaultMaxMilliamps },
    ...Object.fromEntries(given.map(({ id, config }) => [id, config])),
  };
  pins.checkNoneShared(pinUses(rig));
  checkAddresses(given);
  pins.checkUses(pinUses(rig));
  const problem = powerProblem(rig);
  if (problem) (keys.power ?? hungriest(given)?.field ?? whole).fail(problem);
  return rig;
}

function readText(text: string, defaultName: string): { rig: Rig; warnings: [line: number, message: string][] } {
  const read = (yaml: string): ReturnType<typeof readText> => {
    const tree = parseTree(yaml);
    const spoilt = spoiltLine(tree);
    const warnings: [number, string][] = spoilt ? [[spoilt, saveAsUtf8]] : [];
    return { rig: readRig(tree, defaultName, (...warning) => warnings.push(warning)), warnings };
  };
  try {
    return read(text);
  } catch (error) {
    // Only a file that is no rig as it stands is repaired, since a repair can change what a valid line means.
    if (error instanceof Mistake) return read(repaired(text));
    throw error;
  }
}

/** The first line on which a key or a value holds a byte that was not UTF-8. */
function spoiltLine(tree: Tree): number | undefined {
  if (tree.kind === 'text') return tree.text.includes(unreadable) ? tree.line : undefined;
  const children = tree.kind === 'list' ? tree.items : tree.entries.map(({ value }) => value);
  return children.map(spoiltLine).find(Boolean);
}

const saveAsUtf8 = 'This line has a character that could not be read. Save the file as UTF-8.';

/** Reads and checks a rig. Anything wrong is a UsageError with the file, the line and the fix. */
export function parseRig(source: Uint8Array | string, fileName: string, notify?: (message: string) => void): Rig {
  const at = (line?: number): string => `${printable(fileName)}${line ? `:${line}` : ''}:`;
  if (source.length > maxRigBytes) {
    throw new UsageError(`${at()} This is over 64 kB, and a rig is a few lines. Check that it is the file you meant.`);
  }
  const text = (typeof source === 'string' ? source : decodeText(source)).replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n');
  try {
    const { rig, warnings } = readText(text, fileName.replace(/^.*[/\\]/s, '').replace(/(?<=.)\.[^.]*$/s, ''));
    for (const [line, warning] of warnings) notify?.(`${at(line)} ${warning}`);
    return rig;
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const isSpoilt = text.split('\n')[(error.line ?? 0) - 1]?.split('#')[0]?.includes(unreadable);
    throw new UsageError(`${at(error.line)} ${error.message}${isSpoilt ? ` ${saveAsUtf8}` : ''}`);
  }
}

/** The library's options get the checks, defaults and messages of a rig file, because JSON is YAML. */
export function rigFromObject(parts: object, caller: string): Rig {
  try {
    return readRig(parseTree(JSON.stringify(parts)), caller);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    throw new UsageError(`${caller}: ${error.message.replace(/ \(line \d+\)/g, '')}`);
  }
}
