import { EventEmitter } from 'events';
import type five from 'johnny-five';
import type { Pin } from '../../boards/profile.js';
import type { Cancel } from '../../core/clock.js';
import type { Turn } from '../../core/controls.js';
import { runsSketch } from '../../link/dialect.js';
import { bitOf, fromSevenBits, type Message, portOf, Status } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import { decodeReport } from '../../link/sketch/codec.js';
import { countEncoder } from '../../link/sketch/commands.js';
import { sendCommand } from '../../link/sketch/dialect.js';
import { hasFeature } from '../../link/sketch/features.js';
import { ClickCounter, type Cycle, phaseOf, quartersBetween } from './quadrature.js';

export interface EncoderPart {
  /** CLK and DT. Each switches to ground, and `a` does so first when the knob turns clockwise. */
  readonly a: Pin;
  readonly b: Pin;
  /** SW, to ground, which is button `a`. */
  readonly press?: Pin;
  readonly cycle: Cycle;
}

/**
 * Stock firmware reads no pin during a NeoPixel show. At 20 clicks a second, one contact may stop bouncing only 5 ms
 * before the other moves, and a show of more pixels than this can take longer.
 */
const mostStockPixels = 144;
const restMs = 3000;

export interface EncoderListener {
  click(turn: Turn): void;
  notify(message: string): void;
}

/** A rotary encoder, as a Johnny-Five component. Its pins must already be inputs, with their pull-ups on. */
export class Encoder extends EventEmitter<{ turn: [turn: Turn] }> {
  /** Clicks since it was made, clockwise less anticlockwise. */
  position = 0;
  readonly #link: Link;
  readonly #part: EncoderPart;
  readonly #listener: EncoderListener;
  #counter: ClickCounter | undefined;
  #phase = 0;
  /** The sketch's last report, and the way that the knob was then going. */
  #halves = { forward: 0, back: 0, wasForward: true };
  #levels: { a?: boolean; b?: boolean } = {};
  #cancelRest: Cancel | undefined;
  readonly #told = new Set<string>();

  constructor(
    link: Link,
    part: EncoderPart,
    listener: EncoderListener,
    /** The switch in its shaft. */
    readonly button?: five.Button,
  ) {
    super();
    this.#link = link;
    this.#part = part;
    this.#listener = listener;
    link.on('message', (message) => (this.#isCountedOnBoard ? this.#hearCount(message) : this.#hearPort(message)));
    link.on('restored', () => this.#start());
    link.on('detached', () => {
      this.#cancelRest?.();
      this.#counter = undefined;
      this.#levels = {};
    });
    this.#start();
  }

  get #isCountedOnBoard(): boolean {
    return hasFeature(this.#link, 'encoder');
  }

  #start(): void {
    const link = this.#link;
    if (this.#isCountedOnBoard) link.sendUrgent(() => sendCommand(link.wire, countEncoder(this.#part)));
  }

  #hearCount(message: Message): void {
    const report = decodeReport(message);
    if (report?.kind !== 'encoder') return;
    const before = this.#halves;
    const [forward, back] = [(report.forward - before.forward) & 0xff, (report.back - before.back) & 0xff];
    if (this.#counter && forward + back === 0) return;
    // If it has been both ways since, it went on before it turned back.
    const moves = (before.wasForward ? [forward, -back] : [-back, forward]).filter((halves) => halves !== 0);
    this.#halves = { ...report, wasForward: (moves.at(-1) ?? 0) >= 0 };
    const phase = 2 * ((report.forward - report.back) & 1);
    this.#follow(phase, (counter, nowMs) => moves.flatMap((halves) => counter.move(2 * halves, nowMs)));
  }

  /** Whole reports are read, since firmata-io's events would put two pins that change together in an order of its own. */
  #hearPort(message: Message): void {
    for (const key of ['a', 'b'] as const) {
      const pin = this.#part[key];
      if (message[0] !== (Status.digitalPort | portOf(pin))) continue;
      this.#levels[key] = (fromSevenBits(message.slice(1)) & bitOf(pin)) !== 0;
    }
    const { a, b } = this.#levels;
    if (a === undefined || b === undefined) return;
    const phase = phaseOf(a, b);
    const quarters = quartersBetween(this.#phase, phase);
    if (this.#counter && quarters === 0) return;
    this.#follow(phase, (counter, nowMs) => (quarters === 2 ? counter.skip(nowMs) : counter.move(quarters, nowMs)));
  }

  #follow(phase: number, count: (counter: ClickCounter, nowMs: number) => Turn[]): void {
    const turns = this.#counter ? count(this.#counter, this.#link.clock.now()) : [];
    this.#counter ??= new ClickCounter(this.#part.cycle, phase);
    this.#phase = phase;
    this.#watchRest();
    for (const turn of turns) {
      this.position += turn;
      this.#listener.click(turn);
      // What a user's listener throws must not stop the link.
      queueMicrotask(() => this.emit('turn', turn));
    }
    if (turns.length > 0) this.#checkPixels();
  }

  /** Only the other kind of encoder rests with both contacts closed. */
  #watchRest(): void {
    this.#cancelRest?.();
    if (this.#part.cycle === 'half' || this.#phase !== 2) return;
    const message =
      'The encoder is resting half-way through its cycle. If it takes two clicks for a step, give it "cycle: half".';
    this.#cancelRest = this.#link.clock.after(restMs, () => this.#tellOnce(message));
  }

  #checkPixels(): void {
    if (runsSketch(this.#link) || this.#link.wire.setup.pixelCount <= mostStockPixels) return;
    this.#tellOnce(
      `On this firmware, a quick turn of the encoder can lose steps while more than ${mostStockPixels} NeoPixels are changing. ` +
        'Our sketch loses none: run "j5-arcade flash --firmware arcade".',
    );
  }

  #tellOnce(message: string): void {
    if (!this.#told.has(message)) this.#listener.notify(message);
    this.#told.add(message);
  }
}
