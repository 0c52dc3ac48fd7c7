// Which parts a key of a rig file stands for: it may list several, and may name one of several chips.
import type { BoardName } from '../boards/index.js';
import { idFor, mostOfAKind } from '../core/display.js';
import { hex } from '../core/text.js';
import { type Field, Mistake } from '../parts/common/field.js';
import { PinReader } from '../parts/common/pin-reader.js';
import { driverKey } from '../parts/common/values.js';
import { partTypes } from '../parts/index.js';
import type { PartType } from '../parts/part.js';
import { type Part, variantsOf } from './rig.js';

export interface WrittenPart extends Part {
  readonly field: Field;
}

const chips = partTypes.flatMap(({ key, aliases, chips: names = [] }) => names.map((chip) => ({ key, aliases, chip })));
const placeOf = (chip: string, key: string): string => `Write "${key}: { driver: ${chip} }", with its other keys.`;

/** A chip's name is what is printed on the module, and so the first thing that people try as its key. */
export function checkNoChipKeys(whole: Field): void {
  for (const { key, aliases, chip } of chips) {
    const field = aliases.split(' ').includes(chip) ? undefined : whole.peek({ [chip]: '' });
    if (field) throw new Mistake(field.line, `There is no key "${chip}". ${placeOf(chip, key)}`);
  }
}

function checkKeySuits(driver: Field | undefined, usual: PartType): void {
  const other = chips.find(({ key, chip }) => key !== usual.key && driver?.match({ [chip]: '' }));
  if (other) driver?.refuse(`which is another kind of display. ${placeOf(other.chip, other.key)}`);
}

function typeNamedIn(field: Field, usual: PartType): PartType {
  const named = field.hasKeys || field.isBlank ? field.peek(driverKey) : field;
  if (usual.display) checkKeySuits(field.peek(driverKey), usual);
  const chosen = variantsOf(usual).find(
    ({ variant }) =>
      variant &&
      (named ? named.match({ [variant.driver]: variant.aliases }) : field.peek({ [variant.driver]: variant.ownKeys })),
  );
  return chosen ?? usual;
}

function readOne(field: Field, usual: PartType, pins: PinReader): WrittenPart {
  const type = typeNamedIn(field, usual);
  return { id: field.path, type, config: type.read(field, pins), field };
}

function isOnePart(field: Field, usual: PartType, board: BoardName): boolean {
  try {
    return Boolean(readOne(field, usual, new PinReader(board)));
  } catch (error) {
    if (error instanceof Mistake) return false;
    throw error;
  }
}

/**
 * A list is of several parts, unless its items make sense as the keys of one. That is how a list has always been read,
 * since people put a dash before each line.
 */
export function readParts(
  field: Field,
  usual: PartType,
  pins: PinReader,
  warn: (line: number, message: string) => void,
): WrittenPart[] {
  const items = (usual.display && field.sections((number) => idFor(usual.key, number))) ?? [];
  const isKeyByKey =
    items.every(({ keys }) => keys.length === 1) &&
    [new Set(field.keys), new Set(items.map(({ line }) => line))].every(({ size }) => size === items.length);
  if (items.length < 2 || isKeyByKey) return [readOne(field, usual, pins)];
  if (items.every(({ keys }) => keys.length > 0) && isOnePart(field, usual, pins.board)) {
    if (items.every((item) => isOnePart(item, usual, pins.board)))
      warn(field.line, `This list is read as one ${usual.title}. For several, give each its own address or pins.`);
    return [readOne(field, usual, pins)];
  }
  if (items.length > mostOfAKind)
    field.fail(`lists ${items.length}, but a rig takes at most ${mostOfAKind} of a kind. Leave the others out.`);
  const parts = items.map((item) => readOne(item, usual, pins));
  const configs = parts.flatMap(({ type, config }) => (type === usual ? [config] : []));
  const problem = usual.problemTogether?.(configs, pins.board);
  return problem ? field.fail(problem) : parts;
}

export function checkAddresses(parts: readonly WrittenPart[]): void {
  const uses = parts.flatMap(({ type, config, field }) => {
    const use = type.i2c?.(config);
    return use ? { ...use, field } : [];
  });
  for (const use of uses) {
    const first = uses.find(({ address }) => address === use.address);
    if (!first || first === use) continue;
    const free = use.choices.find((choice) => uses.every(({ address }) => address !== choice));
    const fix =
      free === undefined
        ? 'Such a part has no other address left, so leave one out.'
        : `Set the module to ${hex(free)} with the solder pads on its back, and write "address: ${hex(free)}".`;
    use.field.fail(
      `is at I2C address ${hex(use.address)}, which ${first.field.path} already has (line ${first.field.line}). ${fix}`,
    );
  }
}
