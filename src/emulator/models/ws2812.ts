// WS2812 datasheet, "Data transfer time" and "Composition of 24bit data".
import type { Pin } from '../../boards/profile.js';
import type { PixelsPart } from '../../parts/ws2812/config.js';
import { Alarm, CYCLES_PER_US } from '../timeline.js';
import type { Breadboard, FlatPicture, Model } from './model.js';

/** A 0 is high for at most 0.5 us, and a 1 for at least 0.55. */
const SHORTEST_ONE_CYCLES = 0.55 * CYCLES_PER_US;
/** Some LEDs latch after as little as 6 us, and the WS2812B-V5 only after 280. What follows a gap in between is lost. */
const LATCH_CYCLES = { least: 6 * CYCLES_PER_US, most: 280 * CYCLES_PER_US };
/** Strips that start within this of another's end belong to its frame. A board serves its interrupts between them. */
const FRAME_PAUSE_CYCLES = { afterLastPin: 50 * CYCLES_PER_US, betweenPins: 100 * CYCLES_PER_US };
const BITS_PER_LED = 24;
/** Most LEDs wake dark, and a few in any colour. */
const STRAY_PROBABILITY = 1 / 8;

/** The LEDs on one pin. Each keeps the first 24 bits that reach it, passes on the rest, and shows them after a gap. */
class Strip {
  readonly shown: Uint32Array;
  readonly #received: Uint32Array;
  readonly #gap: Alarm;
  #bits = 0;
  #word = 0;
  #roseAt = 0;
  #fellAt = -Infinity;
  #isInDoubt = false;

  constructor({ pins, timeline }: Breadboard, pin: Pin, length: number, latched: () => void) {
    this.shown = new Uint32Array(length);
    this.#received = new Uint32Array(length);
    this.#gap = new Alarm(timeline, () => {
      const whole = Math.floor(this.#bits / BITS_PER_LED);
      this.shown.set(this.#received.subarray(0, whole));
      this.#bits = 0;
      if (whole > 0) latched();
    });
    pins.watch(pin, (isHigh) => {
      if (isHigh) {
        this.#roseAt = timeline.cycles;
        this.#gap.cancel();
        const low = timeline.cycles - this.#fellAt;
        if (low >= LATCH_CYCLES.least) this.#isInDoubt = low < LATCH_CYCLES.most;
      } else {
        this.#fellAt = timeline.cycles;
        if (!this.#isInDoubt) this.#takeBit(timeline.cycles - this.#roseAt >= SHORTEST_ONE_CYCLES);
        this.#gap.set(LATCH_CYCLES.least);
      }
    });
  }

  get isReceiving(): boolean {
    return this.#bits > 0;
  }

  #takeBit(isOne: boolean): void {
    this.#word = ((this.#word << 1) | Number(isOne)) & 0xffffff;
    const leds = ++this.#bits / BITS_PER_LED;
    if (Number.isInteger(leds) && leds <= this.#received.length) this.#received[leds - 1] = this.#word;
  }
}

export class Ws2812Grid implements Model {
  readonly reportsEveryFrame = true;
  readonly #strips: Strip[];
  readonly #isInColumns: boolean;
  /** The LEDs in one row, or in one column. */
  readonly #lineLength: number;
  readonly #linesPerStrip: number;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: PixelsPart,
  ) {
    const { timeline, pictureChanged } = breadboard;
    const frameEnd = new Alarm(timeline, () => pictureChanged(timeline.cycles));
    const pause = new Alarm(timeline, () => {
      if (this.#strips.some((strip) => strip.isReceiving)) frameEnd.set(this.#longestFrameCycles);
      else pictureChanged(timeline.cycles);
    });
    const latchedOn = (pin: Pin) => (): void => {
      const { afterLastPin, betweenPins } = FRAME_PAUSE_CYCLES;
      frameEnd.cancel();
      pause.set((pin === part.pins.at(-1) ? afterLastPin : betweenPins) - LATCH_CYCLES.least);
    };
    this.#isInColumns = part.layout === 'columns' || part.layout === 'serpentine-columns';
    this.#lineLength = this.#isInColumns ? part.height : part.width;
    this.#linesPerStrip = (this.#isInColumns ? part.width : part.height) / part.pins.length;
    this.#strips = part.pins.map(
      (pin) => new Strip(breadboard, pin, this.#lineLength * this.#linesPerStrip, latchedOn(pin)),
    );
  }

  picture(): FlatPicture {
    const { width, height, order } = this.part;
    const shiftOf = (channel: string): number => 16 - 8 * order.indexOf(channel);
    const [red, green, blue] = [shiftOf('R'), shiftOf('G'), shiftOf('B')];
    const pixels = new Uint32Array(width * height);
    this.#strips.forEach(({ shown }, band) => {
      shown.forEach((word, index) => {
        const [x, y] = this.#placeOf(band, index);
        pixels[y * width + x] =
          (((word >> red) & 0xff) << 16) | (((word >> green) & 0xff) << 8) | ((word >> blue) & 0xff);
      });
    });
    return { width, height, depth: 'colour', pixels };
  }

  setPower(isOn: boolean): void {
    this.#scatter(isOn ? STRAY_PROBABILITY : 0);
  }

  upset(): void {
    this.#scatter(1);
  }

  /** Walks from the band's top left corner, and then flips the band over to put the first LED where it really is. */
  #placeOf(band: number, index: number): [x: number, y: number] {
    const { layout, start } = this.part;
    const line = Math.floor(index / this.#lineLength);
    const turnsBack = line % 2 === 1 && (layout === 'serpentine' || layout === 'serpentine-columns');
    const step = turnsBack ? this.#lineLength - 1 - (index % this.#lineLength) : index % this.#lineLength;
    const [x, y, width, height] = this.#isInColumns
      ? [line, step, this.#linesPerStrip, this.#lineLength]
      : [step, line, this.#lineLength, this.#linesPerStrip];
    return [
      (this.#isInColumns ? band * width : 0) + (start.endsWith('right') ? width - 1 - x : x),
      (this.#isInColumns ? 0 : band * height) + (start.startsWith('bottom') ? height - 1 - y : y),
    ];
  }

  /** At the slowest bit that the datasheet allows, 1.85 us. */
  get #longestFrameCycles(): number {
    return this.#lineLength * this.#linesPerStrip * BITS_PER_LED * 1.85 * CYCLES_PER_US + LATCH_CYCLES.least;
  }

  #scatter(probability: number): void {
    const { random } = this.breadboard;
    for (const { shown } of this.#strips) {
      shown.set(shown.map(() => (random.happens(probability) ? random.below(2 ** BITS_PER_LED) : 0)));
    }
  }
}
