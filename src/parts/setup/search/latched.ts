// The search for a chain of chips that act on what has been clocked in when their CS rises.
import type { Pin } from '../../../boards/profile.js';
import { sleep } from '../../../core/clock.js';
import type { Job } from '../../../link/scheduling/wire.js';
import { msToPulse, msToShift, type Pair, pairsToTry, pulse, shift } from './clocking.js';
import { flashMs, type PinSearch, type Trial } from './search.js';

/** What lights the first chip, whatever state it is in. A word of zeros must do nothing. */
export interface LatchedSignal {
  readonly on: readonly number[];
  readonly off: readonly number[];
  /** How many bytes the whole chain holds. */
  readonly chainBytes: number;
}

export async function findLatched(
  search: PinSearch,
  usual: readonly Pair[],
  { on, off, chainBytes }: LatchedSignal,
): Promise<Pair & { cs: Pin }> {
  const { bench } = search.context;
  const { wire } = bench.link;
  const besides = ({ data, clock }: Pair): Pin[] => search.pins.filter((pin) => pin !== data && pin !== clock);

  function* send(word: readonly number[], pairs: readonly Pair[], latches?: readonly Pin[]): Job {
    // One at a time, so that a wrong guess can clock in nothing but zeros.
    const latch = (pair: Pair): void => (latches ?? besides(pair)).forEach((pin) => pulse(wire, pin));
    for (const pair of pairs) {
      latch(pair);
      yield* shift(wire, pair, word);
      latch(pair);
      // Left in the chain, the word would be latched by later guesses, in other chips or out of step.
      yield* shift(wire, pair, Array<number>(chainBytes).fill(0));
    }
  }

  /** A chain holds anything at power-on, and wrong guesses would latch that at every step along it. CS is likely a held pin. */
  function* empty(): Job {
    const { pins, held, shared } = search;
    const loose = pins.filter((pin) => !held.includes(pin));
    for (const pin of [...shared.map((use) => use.pin), ...loose, ...held]) {
      for (let bit = 0; bit < 8 * chainBytes; bit++) yield pulse(wire, pin);
    }
  }

  let emptied: Promise<void> | undefined;
  async function flash(pairs: readonly Pair[], latches?: readonly Pin[]): Promise<void> {
    await (emptied ??= bench.run(empty()));
    await bench.run(send(on, pairs, latches));
    await sleep(bench.clock, flashMs);
    await bench.run(send(off, pairs, latches));
  }

  const pairMs =
    2 * (msToShift(wire, on.length) + msToShift(wire, chainBytes) + 2 * search.pins.length * msToPulse(wire));
  const ofPairs: Trial<Pair> = { flash: (pairs) => flash(pairs), ms: ({ length }) => flashMs + length * pairMs };
  const [likely, others] = pairsToTry(search, usual);
  const pair = (await search.pick(likely, ofPairs)) ?? (await search.find(others, ofPairs));
  const ofLatches: Trial<Pin> = { flash: (pins) => flash([pair], pins), ms: () => flashMs + pairMs };
  // The wiring diagram has a resistor on CS.
  const held = besides(pair).filter((pin) => search.held.includes(pin));
  const loose = besides(pair).filter((pin) => !held.includes(pin));
  const cs = (await search.pick(held, ofLatches)) ?? (await search.find(loose, { ...ofLatches, isSure: true }));
  return { ...pair, cs };
}
