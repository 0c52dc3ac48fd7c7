import { paletteSize } from './steps.js';

/** The host's copy of the palette on the board. The colour that was used longest ago makes way for a new one. */
export class Palette {
  /** For each 16-bit colour, its slot or -1. */
  readonly #slots = new Int8Array(0x10000).fill(-1);
  readonly #colours = new Int32Array(paletteSize).fill(-1);
  readonly #usedAt = new Float64Array(paletteSize);
  #uses = 0;

  /** Counts up at each use of a colour. */
  get time(): number {
    return this.#uses;
  }

  has(colour: number): boolean {
    return (this.#slots[colour] ?? -1) >= 0;
  }

  /** The slot of a colour that it has. */
  use(colour: number): number {
    const slot = this.#slots[colour] ?? 0;
    this.#usedAt[slot] = ++this.#uses;
    return slot;
  }

  /** Gives the slot that the colour has taken, and the time at which the colour that was there was last used. */
  add(colour: number): { slot: number; lastUsedAt: number } {
    const lastUsedAt = Math.min(...this.#usedAt);
    const slot = this.#usedAt.indexOf(lastUsedAt);
    this.#empty(slot);
    this.#colours[slot] = colour;
    this.#slots[colour] = slot;
    this.use(colour);
    return { slot, lastUsedAt };
  }

  forget(): void {
    for (let slot = 0; slot < paletteSize; slot++) this.#empty(slot);
  }

  #empty(slot: number): void {
    const colour = this.#colours[slot] ?? -1;
    if (colour >= 0) this.#slots[colour] = -1;
    this.#colours[slot] = -1;
  }
}
