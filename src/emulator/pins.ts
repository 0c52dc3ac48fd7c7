import type { Pin } from '../boards/profile.js';
import type { Random } from './random.js';
import { CYCLES_PER_MS, type Timeline } from './timeline.js';

export type PinMode = 'input' | 'pullup' | 'output';

export interface PinReport {
  readonly mode: PinMode;
  readonly level: boolean;
  /** The share of its last period that the pin was high. A steady pin gives 0 or 1. */
  readonly duty: number;
  /** These five count from the start, or from `clearPinHistory()`. */
  readonly edges: number;
  readonly wasDriven: boolean;
  readonly wasDrivenHigh: boolean;
  readonly wasPulledUp: boolean;
  /** It was an output while a closed switch or a chip held it at the other level, or with a pot's wiper on it. */
  readonly wasFought: boolean;
}

/** A part that reads a data pin as its clock pin rises. */
export interface Clocked {
  edge(isHigh: boolean): void;
  /** Eight clocks at once, with this byte on the `data` pin, highest bit first. */
  spiByte(data: Pin, byte: number): void;
}

export const SUPPLY_VOLTS = 5;
const DRIFT_CYCLES = 10 * CYCLES_PER_MS;
const DRIFT_PROBABILITY = 0.25;
/** A pin that repeats more slowly than this is being switched, not dimmed. */
const LONGEST_PWM_CYCLES = 40 * CYCLES_PER_MS;
const FLOATING_VOLTS = { lowest: 0.8, range: 2 };

const noHistory = { edges: 0, wasDriven: false, wasDrivenHigh: false, wasPulledUp: false, wasFought: false };

/** One header pin and all that is joined to it. */
class Net {
  mode: PinMode = 'input';
  portLevel = false;
  peripheralLevel: boolean | undefined;
  drivenLevel: boolean | undefined;
  source: (() => number) | undefined;
  resistorLevel: boolean | undefined;
  /** What parts see. With nothing on the pin, it keeps its charge. */
  level = false;
  /** What the microcontroller reads as an input, which drifts when the pin floats. */
  reading = false;
  history = { ...noHistory };
  roseAt = -Infinity;
  fellAt = -Infinity;
  period = Infinity;
  duty = 0;
  readonly watchers: ((level: boolean) => void)[] = [];
  readonly clocked: Clocked[] = [];
  onPortChange: (() => void) | undefined;

  /** The level that the strongest thing on the pin gives it, if there is anything. */
  get forcedLevel(): boolean | undefined {
    if (this.mode === 'output') return this.peripheralLevel ?? this.portLevel;
    if (this.drivenLevel !== undefined) return this.drivenLevel;
    if (this.source) return this.source() > SUPPLY_VOLTS / 2;
    return this.resistorLevel ?? (this.mode === 'pullup' || undefined);
  }
}

/** The board's headers. avr8js knows nothing of resistors or of floating inputs, so every level is settled here. */
export class Pins {
  readonly #nets: Net[];
  #setInput?: (pin: Pin, level: boolean) => void;

  constructor(
    private readonly timeline: Timeline,
    private readonly random: Random,
    count: number,
  ) {
    this.#nets = Array.from({ length: count }, () => new Net());
    this.#drift();
  }

  level(pin: Pin): boolean {
    return this.#net(pin).level;
  }

  mode(pin: Pin): PinMode {
    return this.#net(pin).mode;
  }

  volts(pin: Pin): number {
    const net = this.#net(pin);
    if (net.source && net.mode !== 'output' && net.drivenLevel === undefined) return net.source();
    const level = net.forcedLevel;
    if (level === undefined) return FLOATING_VOLTS.lowest + FLOATING_VOLTS.range * this.random.fraction();
    return level ? SUPPLY_VOLTS : 0;
  }

  watch(pin: Pin, watcher: (level: boolean) => void): void {
    this.#net(pin).watchers.push(watcher);
  }

  /** As `watch`, for a part that takes so many bytes from the SPI that their edges would slow the emulator down. */
  watchClock(pin: Pin, part: Clocked): void {
    this.watch(pin, (isHigh) => part.edge(isHigh));
    this.#net(pin).clocked.push(part);
  }

  /** Sends a byte from the SPI in one step. Returns false, having done nothing, if some part must see every edge. */
  clockByte(data: Pin, clock: Pin, byte: number): boolean {
    const [dataNet, { mode, watchers, clocked, history }] = [this.#net(data), this.#net(clock)];
    if (clocked.length === 0 || watchers.length > clocked.length || dataNet.watchers.length > 0) return false;
    if (mode !== 'output' || dataNet.mode !== 'output') return false;
    dataNet.peripheralLevel = dataNet.level = (byte & 1) === 1;
    history.edges += 16;
    for (const part of clocked) part.spiByte(data, byte);
    return true;
  }

  /** For a part that is powered from a pin, to which an output held low is not the same as an input left low. */
  watchMode(pin: Pin, watcher: () => void): void {
    this.#net(pin).onPortChange = watcher;
  }

  /** A part drives the pin, or lets go of it. */
  drive(pin: Pin, level: boolean | undefined): void {
    this.#net(pin).drivenLevel = level;
    this.#update(pin);
  }

  /** A resistor to 5 V or to ground, stronger than the internal pull-up. */
  pull(pin: Pin, level: boolean | undefined): void {
    this.#net(pin).resistorLevel = level;
    this.#update(pin);
  }

  /** A voltage, asked for afresh at each conversion. */
  supply(pin: Pin, volts: (() => number) | undefined): void {
    this.#net(pin).source = volts;
    this.#update(pin);
  }

  /** The SPI takes an output over from its port, or gives it back. */
  takeOver(pin: Pin, level: boolean | undefined): void {
    this.#net(pin).peripheralLevel = level;
    this.#update(pin);
  }

  /**
   * A port's DDR and PORT have changed. `pins` has the pin for each bit that reaches one. They all move before any part
   * hears of it, as they do on the chip.
   */
  setPort(pins: readonly (Pin | undefined)[], outputs: number, levels: number): void {
    let moved = 0;
    for (let bit = 0; bit < pins.length; bit++) {
      const pin = pins[bit];
      if (pin !== undefined && this.#setFromPort(pin, ((outputs >> bit) & 1) === 1, ((levels >> bit) & 1) === 1))
        moved |= 1 << bit;
    }
    for (let bit = 0; moved >> bit; bit++) {
      const pin = pins[bit];
      if ((moved >> bit) & 1 && pin !== undefined) this.#announce(pin);
    }
  }

  connect(setInput: (pin: Pin, level: boolean) => void): void {
    this.#setInput = setInput;
    this.#nets.forEach(({ reading }, pin) => setInput(pin, reading));
  }

  /** The microcontroller is in reset or has no power, and lets go of every pin. */
  disconnect(): void {
    this.#setInput = undefined;
    const moved = [...this.#nets.keys()].filter((pin) => this.#setFromPort(pin, false, false));
    for (const pin of moved) this.#announce(pin);
    for (const net of this.#nets) net.peripheralLevel = undefined;
  }

  report(pin: Pin): PinReport {
    const { mode, level, period, duty, roseAt, history } = this.#net(pin);
    const isPulsing = period <= LONGEST_PWM_CYCLES && this.timeline.cycles - roseAt <= 2 * period;
    return { mode, level, duty: isPulsing ? duty : Number(level), ...history };
  }

  clearHistory(): void {
    this.#nets.forEach((net, pin) => {
      net.history = { ...noHistory };
      this.#update(pin);
    });
  }

  /** Returns whether the level has changed. */
  #setFromPort(pin: Pin, isOutput: boolean, level: boolean): boolean {
    const net = this.#net(pin);
    const mode = isOutput ? 'output' : level ? 'pullup' : 'input';
    if (mode === net.mode && level === net.portLevel) return false;
    net.mode = mode;
    net.portLevel = level;
    const hasMoved = this.#settle(pin);
    net.onPortChange?.();
    return hasMoved;
  }

  #update(pin: Pin): void {
    if (this.#settle(pin)) this.#announce(pin);
  }

  /** Returns whether the level has changed. */
  #settle(pin: Pin): boolean {
    const net = this.#net(pin);
    const { history, mode } = net;
    const level = net.forcedLevel ?? net.level;
    history.wasDriven ||= mode === 'output';
    history.wasDrivenHigh ||= mode === 'output' && level;
    history.wasPulledUp ||= mode === 'pullup';
    history.wasFought ||= mode === 'output' && (net.drivenLevel === !level || net.source !== undefined);
    if (mode !== 'output') this.#setReading(pin, level);
    if (level === net.level) return false;
    net.level = level;
    history.edges++;
    const now = this.timeline.cycles;
    if (level) {
      net.period = now - net.roseAt;
      net.duty = (net.fellAt - net.roseAt) / net.period;
      net.roseAt = now;
    } else net.fellAt = now;
    return true;
  }

  #announce(pin: Pin): void {
    const { watchers, level } = this.#net(pin);
    for (const watcher of watchers) watcher(level);
  }

  #setReading(pin: Pin, level: boolean): void {
    const net = this.#net(pin);
    if (net.reading === level) return;
    net.reading = level;
    this.#setInput?.(pin, level);
  }

  #drift(): void {
    this.#nets.forEach((net, pin) => {
      if (net.forcedLevel === undefined && this.random.happens(DRIFT_PROBABILITY)) this.#setReading(pin, !net.reading);
    });
    this.timeline.at(this.timeline.cycles + DRIFT_CYCLES, () => this.#drift());
  }

  #net(pin: Pin): Net {
    const net = this.#nets[pin];
    if (!net) throw new RangeError(`The board has no pin ${pin}.`);
    return net;
  }
}
