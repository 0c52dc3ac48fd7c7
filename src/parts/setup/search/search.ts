// A search for a part's pins. Each guess is sent a different number of times, so counting the flashes picks one of six.
import { pinName, pinsInWords } from '../../../boards/index.js';
import type { Pin } from '../../../boards/profile.js';
import { sleep } from '../../../core/clock.js';
import { remembered } from '../../../core/dialogue.js';
import { ArcadeError } from '../../../core/errors.js';
import { PinMode } from '../../../link/firmata/protocol.js';
import type { PinUse, SharedWire } from '../../part.js';
import type { SetupContext } from '../context.js';
import { freePins } from '../questions.js';
import { callRoll, settleMs } from './roll-call.js';

export interface Sought {
  /** As it reads after "the". */
  readonly title: string;
  /** What it does when it is signalled. Left out, it flashes. */
  readonly sign?: 'flash' | 'beep';
  /** What one flash looks like, if that needs saying. */
  readonly looks?: string;
  readonly shares?: readonly SharedWire[];
}

/** A way to make the part flash once, which works only if the answer is among the guesses that it is given. */
export interface Trial<Guess> {
  /** `later` are the guesses still in question from some point in the list, and `earlier` are all before that point. */
  flash(later: readonly Guess[], earlier: readonly Guess[]): Promise<void>;
  /** About how long that takes. */
  ms(later: readonly Guess[]): number;
  /** Whether the answer is known to be there. */
  readonly isSure?: boolean;
  /** What to watch, if not the whole part. */
  readonly watched?: string;
}

const mostFlashes = 5;
/** Fewer flashes are used, and more questions, when the user would have to watch for longer. */
const patienceMs = 15_000;
/** Long enough to see, and to tell from the next. */
export const flashMs = 300;
/** To read what to watch, and look over at it. */
const lookUpMs = 1500;
const mostPins = 20;
const pinsInABlock = 10;
const counts = ['Not at all', 'Once', 'Twice', '3 times', '4 times', '5 times'];

/** Where to cut the guesses from `first` to `last` into even groups. A `first` of -1 stands for none of them. */
function cutsBetween(first: number, last: number, count: number): number[] {
  if (first < 0 && count > 1) return [0, ...cutsBetween(0, last, count - 1)];
  return Array.from({ length: count }, (_, cut) => first + Math.floor(((cut + 1) * (last - first + 1)) / (count + 1)));
}

/** The time that a search takes grows with the cube of the number of pins. */
async function nearby({ board, dialogue }: SetupContext, title: string, pins: readonly Pin[]): Promise<readonly Pin[]> {
  if (pins.length <= mostPins) return pins;
  const inOrder = pins.toSorted((a, b) => a - b);
  const blocks = Array.from({ length: Math.ceil(pins.length / pinsInABlock) }, (_, block) =>
    inOrder.slice(block * pinsInABlock, (block + 1) * pinsInABlock),
  );
  const choices = blocks.map((block) => ({ name: pinsInWords(board, block), value: block }));
  const ticked = (
    await dialogue.chooseMany(`Roughly where do the ${title}'s wires go into the board?`, choices)
  ).flat();
  return ticked.length > 0 ? pins.filter((pin) => ticked.includes(pin)) : pins;
}

export class PinSearch {
  private constructor(
    readonly context: SetupContext,
    private readonly sought: Sought,
    /** Those that may be driven. */
    readonly pins: readonly Pin[],
    /** Those of them that something holds, as a resistor on a display does. */
    readonly held: readonly Pin[],
    /** Earlier displays' wires that this one may be on too. */
    readonly shared: readonly PinUse[],
  ) {}

  static async begin(context: SetupContext, sought: Sought): Promise<PinSearch> {
    const { loose, vouched } = (context.searching.rollCall ??= await callRoll(context));
    const free = freePins({ ...context, searchedPins: [...vouched, ...loose] });
    const pins = await nearby(context, sought.title, free);
    const shared = context.takenPins.filter(({ shares }) => shares && sought.shares?.includes(shares));
    const held = pins.filter((pin) => vouched.includes(pin));
    return new PinSearch(context, sought, pins, held, shared);
  }

  /** The guess that makes the part answer, or undefined if none does. */
  async pick<Guess>(guesses: readonly Guess[], trial: Trial<Guess>): Promise<Guess | undefined> {
    let [first, last] = [trial.isSure ? 0 : -1, guesses.length - 1];
    while (first < last) {
      const laterThan = (cut: number): Guess[] => guesses.slice(cut, last + 1);
      const msFor = (cuts: number[]): number => cuts.reduce((sum, cut) => sum + trial.ms(laterThan(cut)) + flashMs, 0);
      let count = Math.min(mostFlashes, last - first);
      while (count > 1 && msFor(cutsBetween(first, last, count)) > patienceMs) count--;
      const cuts = cutsBetween(first, last, count);
      const flashes = cuts.map((cut) => () => trial.flash(laterThan(cut), guesses.slice(0, cut)));
      const seen = await remembered(this.context.dialogue, () => this.#count(flashes, msFor(cuts), trial.watched));
      [first, last] = [cuts[seen - 1] ?? first, (cuts[seen] ?? last + 1) - 1];
    }
    return guesses[first];
  }

  /** As `pick`, for a guess that must be there. */
  async find<Guess>(guesses: readonly Guess[], trial: Trial<Guess>): Promise<Guess> {
    return (await this.pick(guesses, trial)) ?? this.fail();
  }

  fail(): never {
    const where = this.pins.length > 0 ? pinsInWords(this.context.board, this.pins) : 'no pin, since none is free';
    throw new ArcadeError(
      `The ${this.sought.title} was not found. The search tried ${where}. Check its power and its wires, or type its pins.`,
    );
  }

  async #count(flashes: readonly (() => Promise<void>)[], ms: number, watched = this.sought.title): Promise<number> {
    const { dialogue, virtual, id } = this.context;
    const { sign = 'flash', looks } = this.sought;
    const choices = [
      ...counts.slice(0, flashes.length + 1).map((name, value) => ({ name, value })),
      { name: 'I missed it: do it again', value: -1 },
    ];
    for (;;) {
      const verb = sign === 'beep' ? 'Listen to' : 'Watch';
      dialogue.say(
        `${verb} the ${watched} for about ${Math.ceil((ms + lookUpMs) / 1000)} seconds, and count. ${looks ?? ''}`.trim(),
      );
      const sent = this.#send(flashes);
      await (virtual?.count(id, sign, sent) ?? sent);
      const seen = await dialogue.choose(`How many times did the ${watched} ${sign}?`, choices);
      if (seen >= 0) return seen;
    }
  }

  /** Pins are driven only for as long as this takes, and never while a question waits. */
  async #send(flashes: readonly (() => Promise<void>)[]): Promise<void> {
    const { bench } = this.context;
    try {
      await sleep(bench.clock, lookUpMs);
      for (const pin of this.pins) await this.#holdLow(pin);
      await bench.driveLow(this.shared.map(({ pin }) => pin));
      for (const flash of flashes) {
        await flash();
        await sleep(bench.clock, flashMs);
      }
    } finally {
      await bench.release(this.pins);
    }
  }

  /** A last look for a button that is down. One pin at a time, since pins that rose together would clock ones into a chip. */
  async #holdLow(pin: Pin): Promise<void> {
    const { bench, board } = this.context;
    if (!this.held.includes(pin)) {
      await bench.setModes([pin], PinMode.pullUp);
      await bench.watchLevels([pin]);
      if (!bench.isHigh(pin)) await sleep(bench.clock, settleMs);
      if (!bench.isHigh(pin))
        throw new ArcadeError(
          `The search has stopped, because something is pulling ${pinName(board, pin)} low. Is a button pressed?`,
        );
    }
    await bench.driveLow([pin]);
  }
}
