import type { Colour } from '../../graphics/colour.js';
import type { Size } from './mount.js';

const uncovered = -1;

/** Pixels that the user has set, which stay on top of the game. They are staged first, and show once published. */
export class Pokes {
  /** How often they have all been removed, which is what stops an animation. */
  clearings = 0;
  readonly #staged: Int32Array;
  readonly #published: Int32Array;

  constructor(
    private readonly size: Size,
    private readonly onChange: () => void,
  ) {
    this.#staged = new Int32Array(size.width * size.height).fill(uncovered);
    this.#published = this.#staged.slice();
  }

  get count(): number {
    let count = 0;
    for (const colour of this.#published) if (colour !== uncovered) count++;
    return count;
  }

  /** Pixels outside the picture are left out. */
  stage(x: number, y: number, colour: Colour): void {
    const { width, height } = this.size;
    if (x >= 0 && y >= 0 && x < width && y < height) this.#staged[Math.floor(y) * width + Math.floor(x)] = colour;
  }

  /** Undefined uncovers the pixel. */
  stageAt(index: number, colour: Colour | undefined): void {
    this.#staged[index] = colour ?? uncovered;
  }

  stagedAt(index: number): Colour | undefined {
    const colour = this.#staged[index];
    return colour === uncovered ? undefined : colour;
  }

  /** Moves what is staged along the rows, and round from the last pixel to the first. */
  rotateStaged(places: number): void {
    const before = this.#staged.slice();
    const { length } = before;
    before.forEach((colour, index) => (this.#staged[(((index + places) % length) + length) % length] = colour));
  }

  publish(): void {
    this.#published.set(this.#staged);
    this.onChange();
  }

  /** Shows one pixel at once, and publishes nothing else. */
  set(x: number, y: number, colour: Colour): void {
    this.#setBoth(y * this.size.width + x, colour);
  }

  remove(x: number, y: number): void {
    this.#setBoth(y * this.size.width + x, uncovered);
  }

  clearStaged(): void {
    this.clearings++;
    this.#staged.fill(uncovered);
  }

  clear(): void {
    this.clearStaged();
    this.publish();
  }

  /** Writes the game's pixels with the pokes on top, and says whether that changed anything. */
  cover(game: Uint32Array, shown: Uint32Array): boolean {
    let hasChanged = false;
    for (let index = 0; index < shown.length; index++) {
      const poke = this.#published[index] ?? uncovered;
      const colour = poke === uncovered ? (game[index] ?? 0) : poke;
      if (shown[index] === colour) continue;
      shown[index] = colour;
      hasChanged = true;
    }
    return hasChanged;
  }

  #setBoth(index: number, colour: number): void {
    this.#staged[index] = this.#published[index] = colour;
    this.onChange();
  }
}
