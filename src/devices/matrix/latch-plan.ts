import { unknown } from '../chip.js';
import type { ModuleWords, Word } from './bus.js';

const wordBits = 16;
// MAX7219 datasheet, table 1: the top four bits of a word are ignored, and so is the value sent to the no-op register.
const meaningfulBits = 0x0fff;
const addressBits = 0x0f00;
const noOp = 0x0000;

/** The chain's shift register, a bit an entry: entry 0 was shifted in last, and module m reads entries 16m to 16m + 15. */
export type ChainBits = Int8Array;

/** Whether `word` would be in this module after `shift` more bits, given that those bits can be chosen freely. */
function fits(chain: ChainBits, shift: number, module: number, word: Word): boolean {
  const mask = word === noOp ? addressBits : meaningfulBits;
  for (let bit = wordBits - 1; bit >= 0; bit--) {
    const before = module * wordBits + bit - shift;
    if (before < 0) return true;
    if ((mask >> bit) & 1 && (chain[before] ?? unknown) !== ((word >> bit) & 1)) return false;
  }
  return true;
}

/** The fewest bits, in the order to shift them, that leave these words in the modules. */
export function bitsToShift(chain: ChainBits, words: readonly Word[]): boolean[] {
  let shift = 0;
  while (!words.every((word, module) => fits(chain, shift, module, word))) shift++;
  return Array.from({ length: shift }, (_, order) => {
    const place = shift - 1 - order;
    return (((words[Math.floor(place / wordBits)] ?? noOp) >> (place % wordBits)) & 1) === 1;
  });
}

/**
 * When every module needs the same words, as at start-up, each is given the word that the next one along will need after
 * it. Every later latch then costs one word, not one for each module.
 */
function staggered(modules: readonly ModuleWords[], module: number): readonly Word[] {
  const { due } = modules[module] ?? { due: [] };
  const shared = due.filter((word) => modules.slice(module).every((further) => further.due.includes(word)));
  const first = shared.length >= modules.length * 2 ? shared[modules.length - 1 - module] : undefined;
  return first === undefined ? due : [first, ...due];
}

/**
 * Chooses a word for each module's next latch. The chain keeps its bits after a latch, so it is often enough to push them
 * a little way along: this takes the shift that does the most for each bit sent.
 */
export function planLatch(chain: ChainBits, modules: readonly ModuleWords[]): Word[] {
  const choices = modules.map(({ harmless }, module) => [...staggered(modules, module), noOp, ...harmless]);
  const oldestFirst = modules.map(({ due, harmless }) => [...due, noOp, ...harmless]);
  let best = { words: [noOp], worth: 0 };
  for (let shift = 0; shift <= modules.length * wordBits; shift++) {
    for (const candidates of [choices, oldestFirst]) {
      const words = candidates.flatMap((list, module) => list.find((word) => fits(chain, shift, module, word)) ?? []);
      if (words.length < modules.length) continue;
      const places = modules.map(({ due }, module) => due.indexOf(words[module] ?? noOp));
      const isFair = modules.some(
        ({ oldestCount }, module) => (places[module] ?? -1) >= 0 && (places[module] ?? 0) < oldestCount,
      );
      // The latch itself, and its acknowledgement, cost about as much as a bit.
      const worth = places.filter((place) => place >= 0).length / (shift + 1);
      if (isFair && worth > best.worth) best = { words, worth };
    }
  }
  return best.words;
}
