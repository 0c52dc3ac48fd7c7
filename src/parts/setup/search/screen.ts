// The search for a screen on SPI. With CS and DC low and RES high it takes commands, so data, clock and RES are found
// with every other pin low. CS and DC are then the two pins that stop it from answering when they are high.
import type { Pin } from '../../../boards/profile.js';
import { sleep } from '../../../core/clock.js';
import type { Job, Wire } from '../../../link/scheduling/wire.js';
import type { Workbench } from '../workbench.js';
import { bitsOf, msToShift, type Pair, pairsToTry, pulse, shift } from './clocking.js';
import { flashMs, type PinSearch, type Trial } from './search.js';

/** Commands with no data bytes, which make the screen look different and then as it did. */
export interface ScreenSignal {
  /** There is a wait between one list and the next. */
  readonly on: readonly (readonly number[])[];
  readonly off: readonly number[];
  /** How long it is deaf after a reset, and after each of those lists. */
  readonly waitMs: number;
}

export interface ScreenWires extends Pair {
  readonly dc: Pin;
  readonly cs?: Pin;
  readonly reset?: Pin;
}

interface Guess {
  readonly pairs: readonly Pair[];
  readonly reset?: Pin;
  /** Held high throughout. */
  readonly raised?: readonly Pin[];
  /** High for half a byte before each command. CS makes the screen pass that over, and DC puts it out of step. */
  readonly interrupter?: Pin;
}

const bitsInAByte = 8;

class Flasher {
  readonly #wire: Wire;
  /** Each pin's rising edges since the reset. A screen with no CS counts every one that its clock has had. */
  readonly #edges = new Map<Pin, number>();

  constructor(
    private readonly bench: Workbench,
    private readonly pins: readonly Pin[],
    private readonly signal: ScreenSignal,
    private readonly hasCs: boolean,
  ) {
    this.#wire = bench.link.wire;
  }

  ms(pairs: number): number {
    const { on, off, waitMs } = this.signal;
    const pairMs = [...on, off].reduce((sum, { length }) => sum + msToShift(this.#wire, length), 0);
    return on.length * waitMs + flashMs + pairs * pairMs;
  }

  async flash(guess: Guess): Promise<void> {
    const { bench, signal } = this;
    const high = [...(guess.raised ?? []), ...(guess.reset === undefined ? [] : [guess.reset])];
    const pairs = guess.pairs.filter(({ data, clock }) => !high.includes(data) && !high.includes(clock));
    const others = this.pins.filter((pin) => !high.includes(pin));
    // A screen with no CS needs its clock high as the reset ends.
    await this.#set([...others, ...high], true);
    await this.#set(others, false);
    this.#edges.clear();
    for (const commands of signal.on) {
      await sleep(bench.clock, signal.waitMs);
      await bench.run(this.#send(commands, { ...guess, pairs }, others));
    }
    await sleep(bench.clock, flashMs);
    if (guess.reset === undefined) await bench.run(this.#send(signal.off, { ...guess, pairs }, others));
    await this.#set(high, false);
  }

  #set(pins: readonly Pin[], isHigh: boolean): Promise<void> {
    return this.bench.send((wire) => pins.forEach((pin) => wire.setPins([pin, isHigh])));
  }

  *#send(bytes: readonly number[], { pairs, interrupter }: Guess, others: readonly Pin[]): Job {
    const wire = this.#wire;
    const levels = [false, ...bitsOf(bytes), true];
    const dataEdges = levels.filter((isHigh, at) => isHigh && !levels[at - 1]).length;
    for (const [index, pair] of pairs.entries()) {
      if (pair.clock !== pairs[index - 1]?.clock) this.#startByte(pair.clock, others);
      if (interrupter !== undefined) {
        wire.setPins([interrupter, true]);
        for (let bit = 0; bit < bitsInAByte / 2; bit++) pulse(wire, pair.clock);
        wire.setPins([interrupter, false]);
      }
      yield* shift(wire, pair, bytes);
      this.#edges.set(pair.data, (this.#edges.get(pair.data) ?? 0) + dataEdges);
    }
  }

  /** Wrong guesses have left the screen part of the way through a byte. */
  #startByte(clock: Pin, others: readonly Pin[]): void {
    if (this.hasCs) return pulse(this.#wire, ...others.filter((pin) => pin !== clock));
    for (let edges = this.#edges.get(clock) ?? 0; edges % bitsInAByte > 0; edges++) pulse(this.#wire, clock);
    this.#edges.delete(clock);
  }
}

async function findPair(
  search: PinSearch,
  flasher: Flasher,
  usual: readonly Pair[],
  hasReset: boolean,
): Promise<Pair & { reset?: Pin }> {
  const ofPairs = (reset?: Pin): Trial<Pair> => ({
    flash: (pairs) => flasher.flash({ pairs, reset }),
    ms: ({ length }) => flasher.ms(length),
    isSure: hasReset,
  });
  const [likely, others] = pairsToTry(search, usual);
  if (!hasReset) return (await search.pick(likely, ofPairs())) ?? search.find(others, ofPairs());

  const loose = search.pins.filter((pin) => !search.held.includes(pin));
  // Many modules have a resistor on RES.
  const rounds = [
    { pairs: likely, resets: search.pins },
    { pairs: others, resets: search.held },
    { pairs: others, resets: loose },
  ];
  for (const { pairs, resets } of rounds.filter((round) => round.pairs.length > 0)) {
    const reset = await search.pick(resets, {
      async flash(some) {
        for (const pin of some) await flasher.flash({ pairs, reset: pin });
      },
      ms: ({ length }) => length * flasher.ms(pairs.length),
    });
    const possible = pairs.filter(({ data, clock }) => data !== reset && clock !== reset);
    if (reset !== undefined) return { ...(await search.find(possible, ofPairs(reset))), reset };
  }
  return search.fail();
}

export async function findScreen(
  search: PinSearch,
  usual: readonly Pair[],
  signal: ScreenSignal,
): Promise<ScreenWires> {
  const { bench, dialogue } = search.context;
  // With neither, there is no making it start a byte afresh.
  const { hasCs, hasReset } = await dialogue.choose(
    "Which of its CS and RES have a wire to one of the board's numbered pins?",
    [
      { name: 'Both', value: { hasCs: true, hasReset: true } },
      { name: 'Only CS', value: { hasCs: true, hasReset: false } },
      { name: 'Only RES', value: { hasCs: false, hasReset: true } },
    ],
  );
  const sharedDc = search.shared.filter(({ shares }) => shares === 'dc').map(({ pin }) => pin);
  const flasher = new Flasher(
    bench,
    [...new Set([...search.pins, ...search.shared.map(({ pin }) => pin)])],
    signal,
    hasCs,
  );
  const found = await findPair(search, flasher, usual, hasReset);
  const guess = { pairs: [found], reset: found.reset };
  const sure = { ms: () => flasher.ms(1), isSure: true };
  const firstToStopIt = (pins: readonly Pin[]): Promise<Pin> =>
    search.find(pins, { ...sure, flash: (_, raised) => flasher.flash({ ...guess, raised }) });

  const rest = [...new Set([...sharedDc, ...search.pins])].filter((pin) => !Object.values(found).includes(pin));
  const first = await firstToStopIt(rest);
  if (!hasCs) return { ...found, dc: first };
  const second = await firstToStopIt(rest.slice(rest.indexOf(first) + 1));
  const cs = await search.find([first, second], {
    ...sure,
    flash: ([interrupter]) => flasher.flash({ ...guess, interrupter }),
  });
  return { ...found, cs, dc: cs === first ? second : first };
}
