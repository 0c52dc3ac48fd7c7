// Every input of one run, for a game that can be carried on only by playing it again.
import { recordingLimits, type Step } from './recording.js';

type Kind = Omit<Step, 'ticks'>;

/** As it is saved. A pot or a slow display changes the input on every tick, so each different one is written once. */
export interface History {
  /** The checksum of the game's code. */
  readonly source: string;
  /** Where the inputs begin, if that is not the game's start. */
  readonly from?: { readonly tick: number; readonly state: unknown };
  readonly kinds: readonly Kind[];
  /** Places in `kinds`, in base 36. `0*a 1` is ten ticks of the first, then one of the second. */
  readonly order: string;
  /** What the game's check was after the last of them. */
  readonly check: number;
}

/** Two saves share a file of 16 MB, and a replay of 8 million characters may begin with one. */
const mostHistoryCharacters = 4_000_000;
const radix = 36;

export class InputLog {
  readonly #places = new Map<string, number>();
  readonly #kinds: Kind[] = [];
  #kindCharacters = 0;
  #order = '';
  /** The newest input, and for how long it has lasted. It is not in `#order` yet. */
  #place = 0;
  #ticks = 0;
  #allTicks = 0;

  get characters(): number {
    return this.#kindCharacters + this.#order.length;
  }

  get isFull(): boolean {
    return this.characters > mostHistoryCharacters || this.#allTicks > recordingLimits.ticks;
  }

  get saved(): Pick<History, 'kinds' | 'order'> {
    return { kinds: [...this.#kinds], order: (this.#order + this.#newest).trimEnd() };
  }

  add({ ticks, ...kind }: Step): void {
    if (this.isFull) return;
    const text = JSON.stringify(kind);
    let place = this.#places.get(text);
    if (place === undefined) {
      // A copy, since the game is handed the commands and may change them.
      place = this.#kinds.push(JSON.parse(text)) - 1;
      this.#places.set(text, place);
      this.#kindCharacters += text.length;
    }
    if (place !== this.#place) [this.#order, this.#place, this.#ticks] = [this.#order + this.#newest, place, 0];
    this.#ticks += ticks;
    this.#allTicks += ticks;
  }

  get #newest(): string {
    if (this.#ticks === 0) return '';
    return `${this.#place.toString(radix)}${this.#ticks > 1 ? `*${this.#ticks.toString(radix)}` : ''} `;
  }
}

export function* stepsOf({ kinds, order }: History): Generator<Step> {
  let total = 0;
  for (const [, place = '', count = '1'] of order.matchAll(/([\da-z]+)(?:\*([\da-z]+))?/g)) {
    const [kind, ticks] = [kinds[parseInt(place, radix)], parseInt(count, radix)];
    if (!kind || (total += ticks) > recordingLimits.ticks) throw new Error('Its inputs are damaged.');
    yield { ...kind, ticks };
  }
}
