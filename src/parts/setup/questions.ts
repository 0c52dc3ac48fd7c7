// The kinds of question that more than one part needs.
import { boards, i2cPins, pinName, usablePins } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { every } from '../../core/clock.js';
import { type Action, actions } from '../../core/controls.js';
import { remembered } from '../../core/dialogue.js';
import { ArcadeError } from '../../core/errors.js';
import { listed } from '../../core/text.js';
import { PinMode } from '../../link/firmata/protocol.js';
import { Field } from '../common/field.js';
import { PinReader } from '../common/pin-reader.js';
import type { SharedWire } from '../part.js';
import type { PartToolContext, ToolContext } from './context.js';

const lookEveryMs = 15;

export function freePins({ bench, board, takenPins, searchedPins = usablePins(board) }: PartToolContext): Pin[] {
  // Once the firmware has started I2C it keeps those pins, even if nothing answered.
  const taken = [...takenPins.map(({ pin }) => pin), ...(bench.link.wire.setup.usesI2c ? bench.i2cPins : [])];
  return searchedPins.filter((pin) => !taken.includes(pin));
}

export const canDrive = ({ bench, board }: PartToolContext, pin: Pin): boolean =>
  bench.can(pin, PinMode.output) && !boards[board].inputOnlyPins?.includes(pin);

/** What to check when an I2C part does not answer. Firmata does not say which of its two pins is which. */
export function i2cAdvice({ bench, board }: Pick<PartToolContext, 'bench' | 'board'>): string {
  const known = i2cPins(board);
  const names = (known.length > 0 ? known : bench.i2cPins).map((pin) => pinName(board, pin));
  const where =
    known.length > 0 ? `SDA is on ${names[0]} and SCL on ${names[1]}` : `SDA and SCL are on ${listed(names, 'and')}`;
  return `Check its power, and that ${where}.`;
}

/** Answers are read as a rig file's values are, in all the same spellings. */
export function askValue<Value>(
  { dialogue }: ToolContext,
  question: string,
  suggestion: string | undefined,
  read: (field: Field) => Value,
): Promise<Value> {
  return dialogue.type(question, suggestion, (text) => {
    if (text.trim() === '') throw new ArcadeError('Type an answer.');
    return read(new Field('That', 1, { kind: 'text', line: 1, text: text.trim() }));
  });
}

/** Asks where a part's wires are. The pins that are named are left to its driver. */
export class PinQuestions {
  readonly #owners: Map<Pin, string>;

  constructor(
    private readonly context: PartToolContext,
    private readonly part: string,
  ) {
    this.#owners = new Map(context.takenPins.map(({ pin, part: owner }) => [pin, owner]));
  }

  one(terminal: string, usual: Pin): Promise<Pin> {
    return this.ask(terminal, '', usual, (field, reader) => reader.digital(field));
  }

  /** For a wire that may also be the same wire of an earlier display. */
  shared(wire: SharedWire, terminal: string, usual: Pin): Promise<Pin> {
    const others = this.context.takenPins.filter(({ shares }) => shares === wire);
    const owners = others.map(({ pin }) => [pin, this.#owners.get(pin)] as const);
    for (const [pin] of owners) this.#owners.delete(pin);
    return this.one(terminal, usual).finally(() => {
      for (const [pin, owner] of owners) if (owner) this.#owners.set(pin, owner);
    });
  }

  /** For a wire that the board reads. */
  input(terminal: string, usual: Pin): Promise<Pin> {
    return this.ask(terminal, '', usual, (field, reader) => reader.digital(field), 'input');
  }

  optional(terminal: string): Promise<Pin | undefined> {
    return this.ask(terminal, '', 'none', (field, reader) => reader.optional(field));
  }

  async ask<Answer extends Pin | Pin[] | undefined>(
    terminal: string,
    hint: string,
    usual: Pin | 'none',
    read: (field: Field, reader: PinReader) => Answer,
    direction: 'input' | 'output' = 'output',
  ): Promise<Answer> {
    const { board, bench } = this.context;
    const pinsOf = (answer: Pin | Pin[] | undefined): Pin[] => [answer ?? []].flat();
    const label = `the ${this.part}'s ${terminal}`;
    // The usual pins are those of an Arduino's header. An ESP has its flash on the same numbers.
    const isUsual = usual !== 'none' && !this.#owners.has(usual) && pinName(board, usual) === `D${usual}`;
    const suggestion = usual === 'none' ? usual : isUsual ? `D${usual}` : undefined;
    const answer = await askValue(this.context, `Which pin is ${label} on?${hint}`, suggestion, (field) => {
      const given = read(field, new PinReader(board));
      pinsOf(given).forEach((pin, index, pins) => {
        const owner = pins.indexOf(pin) < index ? 'another strip' : this.#owners.get(pin);
        if (owner) throw new ArcadeError(`${pinName(board, pin)} already has ${owner}. Name another pin.`);
        if (!(direction === 'output' ? canDrive(this.context, pin) : bench.can(pin, PinMode.input)))
          throw new ArcadeError(`This board cannot use ${pinName(board, pin)} as an ${direction}. Name another pin.`);
      });
      return given;
    });
    for (const pin of pinsOf(answer)) this.#owners.set(pin, label);
    bench.handOver(pinsOf(answer));
    return answer;
  }
}

/**
 * Asks the user to do something, and keeps looking until `find` has seen it done. Undefined if they pass. What it finds
 * is `remembered`, so it must be plain data.
 */
export function waitFor<Found>(
  { bench, dialogue }: ToolContext,
  request: string,
  find: () => Found | undefined,
): Promise<Found | undefined> {
  return remembered(dialogue, async () => {
    const done = new AbortController();
    let found: Found | undefined;
    const stopLooking = every(bench.clock, lookEveryMs, () => {
      found ??= find();
      if (found !== undefined) done.abort();
    });
    await dialogue.watch(() => `${request} (Enter skips it.) `, done.signal).finally(stopLooking);
    return found;
  });
}

const purposes: Readonly<Partial<Record<Action, string>>> = {
  a: ': choose, place, turn or dig',
  b: ': step, undo, turn back or flag',
};

export function askButtonNames({ dialogue }: ToolContext, question: string): Promise<Action[]> {
  const choices = actions.map((name) => ({
    name: name + (purposes[name] ?? ''),
    value: name,
    short: name,
    checked: name !== 'pause' && name !== 'restart',
  }));
  return dialogue.chooseMany(question, choices);
}
