import type { EmulatedBoardName } from '../boards/index.js';
import type { Pin } from '../boards/profile.js';
import type { AnyAction, Axis } from '../core/controls.js';
import type { PortInfo } from '../core/port.js';
import { type AdapterName, adapters } from './adapter.js';
import { emulatedBoards, wiredPin } from './boards.js';
import type { Firmware } from './firmware.js';
import type { Line, LineFaults, LineRate } from './line.js';
import { Core } from './mcu/core.js';
import { Microcontroller } from './mcu/microcontroller.js';
import type { I2cBus } from './mcu/twi.js';
import { Buttons } from './models/buttons.js';
import { models } from './models/index.js';
import type { Breadboard, FlatPicture, Model } from './models/model.js';
import { type PotKind, Pots } from './models/pots.js';
import { type PinReport, Pins } from './pins.js';
import { Random } from './random.js';
import { SerialLine } from './serial-line.js';
import { CYCLES_PER_MS, CYCLES_PER_US } from './timeline.js';
import { UsbLine } from './usb-line.js';

export interface CircuitOptions {
  readonly board: EmulatedBoardName;
  /** The rig's parts as plain data, so that the circuit's thread need not load their drivers. */
  readonly parts: readonly { readonly id: string; readonly key: string; readonly config: unknown }[];
  readonly firmware: Firmware;
  readonly adapter: AdapterName;
  readonly seed: number;
  readonly bootsInstantly: boolean;
}

export interface Stats {
  /** Bytes that have crossed the wire, whether or not they arrived whole. */
  readonly bytesToBoard: number;
  readonly bytesFromBoard: number;
  /** Written by the host, and still in the adapter. */
  readonly bytesWaiting: number;
  /** For how long the wire to the board has been carrying bytes. */
  readonly wireBusyMs: number;
  /** How often the adapter has sent one of the host's bytes back to it. */
  readonly echoes: number;
  /** Bytes lost because the firmware did not read the UART in time. */
  readonly uartOverruns: number;
  readonly lowestStackPointer: number;
  readonly resets: number;
  /** The rate that the firmware has set, as its divider gives it. Native USB has none, and gives 0. */
  readonly baudRate: number;
}

export type CircuitEvent =
  | { readonly kind: 'bytes'; readonly bytes: number[] }
  | { readonly kind: 'port'; readonly usb: Omit<PortInfo, 'path'> | undefined }
  | { readonly kind: 'picture'; readonly display: string; readonly picture: FlatPicture; readonly atMs: number }
  | { readonly kind: 'pitch'; readonly hertz: number; readonly atMs: number }
  | { readonly kind: 'edge'; readonly pin: Pin; readonly level: boolean; readonly atMs: number };

/** Long enough for events that come close together to be told in one turn. USB itself polls once a millisecond. */
const NOTICE_CYCLES = CYCLES_PER_MS / 2;

function looksTheSame({ pixels }: FlatPicture, { pixels: others }: FlatPicture): boolean {
  for (let index = 0; index < pixels.length; index++) if (pixels[index] !== others[index]) return false;
  return true;
}

/** What the main thread has yet to hear of. Anything put here ends the current run soon, if `endsRuns`. */
class EventQueue {
  endsRuns = true;
  readonly #events: CircuitEvent[] = [];
  readonly #lastPictures = new Map<string, FlatPicture>();

  constructor(private readonly core: Core) {}

  take(): CircuitEvent[] {
    return this.#events.splice(0);
  }

  addByte(byte: number): void {
    const last = this.#events.at(-1);
    if (last?.kind === 'bytes') last.bytes.push(byte);
    else this.#add({ kind: 'bytes', bytes: [byte] });
  }

  addPortChange(usb: Omit<PortInfo, 'path'> | undefined): void {
    this.#add({ kind: 'port', usb });
  }

  addPicture(display: string, picture: FlatPicture, atCycle: number, evenIfUnchanged = false): void {
    const last = this.#lastPictures.get(display);
    if (!evenIfUnchanged && last && looksTheSame(last, picture)) return;
    this.#lastPictures.set(display, picture);
    this.#add({ kind: 'picture', display, picture, atMs: atCycle / CYCLES_PER_MS });
  }

  addPitch(hertz: number, atCycle: number): void {
    this.#add({ kind: 'pitch', hertz, atMs: atCycle / CYCLES_PER_MS });
  }

  addEdge(pin: Pin, level: boolean): void {
    this.#add({ kind: 'edge', pin, level, atMs: this.core.cycles / CYCLES_PER_MS });
  }

  #add(event: CircuitEvent): void {
    this.#events.push(event);
    if (this.endsRuns) this.core.stopWithin(NOTICE_CYCLES);
  }
}

const RX_PIN = 0;

/** The board with the rig's parts on its pins. It lives on a thread of its own, and its methods are what the main thread calls. */
export class Circuit {
  readonly #core: Core;
  readonly #queue: EventQueue;
  readonly #i2c: I2cBus;
  readonly #watchedPins = new Map<Pin, boolean>();
  readonly #pins: Pins;
  readonly #mcu: Microcontroller;
  readonly #line: Line;
  /** By each part's id. */
  readonly #models = new Map<string, Model>();
  readonly #buttons: Buttons;
  readonly #pots: Pots;

  constructor({ board: name, parts, firmware, adapter, seed, bootsInstantly }: CircuitOptions) {
    const board = emulatedBoards[name];
    const timeline = (this.#core = new Core(board.processor));
    this.#queue = new EventQueue(timeline);
    const { SDA, SCL } = board.processor.twi;
    const i2cPins = { SDA: wiredPin(board, SDA), SCL: wiredPin(board, SCL) };
    this.#i2c = { pins: i2cPins, devices: [], isStuck: false, riseCycles: 0 };
    const random = (purpose: string): Random => new Random(seed, purpose);
    const pins = (this.#pins = new Pins(timeline, random('pins'), board.pins.length));

    const deliver = (byte: number): void => this.#queue.addByte(byte);
    const wiring = { board, pins, i2c: this.#i2c, firmware, bootsInstantly, random: random('sram') };
    if (board.processor.usb) {
      const portChanged = this.#queue.addPortChange.bind(this.#queue);
      const usbHost = (this.#line = new UsbLine(timeline, random('line'), { byte: deliver, portChanged }));
      this.#mcu = new Microcontroller(timeline, { ...wiring, usbHost });
    } else {
      const line = new SerialLine(adapters[adapter], timeline, random('line'), () => this.#mcu.usart, deliver);
      this.#line = line;
      this.#mcu = new Microcontroller(timeline, { ...wiring, sent: (byte) => line.fromBoard(byte) });
      pins.pull(RX_PIN, true);
    }

    const buttons = (this.#buttons = new Buttons({ pins, timeline, random: random('buttons') }));
    const pots = (this.#pots = new Pots({ pins, random: random('pots') }));
    const breadboardFor = (id: string): Breadboard => ({
      pins,
      i2c: this.#i2c,
      timeline,
      buttons,
      pots,
      random: random(id),
      pictureChanged: (atCycle) => this.#show(id, atCycle),
      pitchChanged: (hertz, atCycle) => this.#queue.addPitch(hertz, atCycle),
    });
    for (const [key, connect] of Object.entries(models)) {
      for (const { id, config } of parts.filter((part) => part.key === key)) {
        this.#models.set(id, connect(breadboardFor(id), config as never) ?? {});
      }
    }
    this.setPower(true);
  }

  /** Runs until then or, unless it is behind, until soon after something that the host should know of. */
  runUntil(timeMs: number, isBehind: boolean): number {
    this.#queue.endsRuns = !isBehind;
    const endCycle = Math.ceil(timeMs * CYCLES_PER_MS);
    this.#core.runUntil(endCycle);
    // Dividing again could round to just short of `timeMs`, and the caller would then wait for ever.
    return this.#core.cycles >= endCycle ? timeMs : this.#core.cycles / CYCLES_PER_MS;
  }

  takeEvents(): CircuitEvent[] {
    return this.#queue.take();
  }

  setPower(isOn: boolean): void {
    this.#line.flush();
    if (isOn) this.#mcu.reset('power');
    else this.#mcu.powerOff();
    for (const [id, model] of this.#models) {
      model.setPower?.(isOn);
      this.#show(id, this.#core.cycles);
    }
  }

  reset(): void {
    if (this.#mcu.isPowered) this.#mcu.reset('pin');
  }

  setLineRate(rate: LineRate): void {
    this.#line.setRate(rate);
  }

  closePort(): void {
    this.#line.close();
  }

  write(bytes: Uint8Array): void {
    this.#line.fromHost(bytes);
  }

  setButton(name: AnyAction, isDown: boolean): void {
    this.#buttons.set(name, isDown);
  }

  tapButton(name: AnyAction, durationMs: number): void {
    this.#buttons.tap(name, durationMs);
  }

  turnPot(kind: PotKind, axis: Axis, position: number): void {
    this.#pots.turn(kind, axis, position);
  }

  turnEncoder(clicks: number, clicksPerSecond: number): void {
    for (const model of this.#models.values()) model.turn?.(clicks, clicksPerSecond);
  }

  setTilt(right: number, towards: number): void {
    for (const model of this.#models.values()) model.tilt?.(right, towards);
  }

  setWired(id: string, isWired: boolean): void {
    this.#models.get(id)?.setWired?.(isWired);
  }

  sendRemote(code: number, repeats: number): void {
    for (const model of this.#models.values()) model.receiveInfrared?.(code, repeats);
  }

  drivePin(pin: Pin, level: boolean | undefined): void {
    this.#pins.drive(pin, level);
  }

  setAnalog(pin: Pin, volts: number | undefined): void {
    this.#pins.supply(pin, volts === undefined ? undefined : () => volts);
  }

  watchPin(pin: Pin, isWatched: boolean): void {
    if (!this.#watchedPins.has(pin)) {
      this.#pins.watch(pin, (level) => this.#watchedPins.get(pin) && this.#queue.addEdge(pin, level));
    }
    this.#watchedPins.set(pin, isWatched);
  }

  clearPinHistory(): void {
    this.#pins.clearHistory();
  }

  pin(pin: Pin): PinReport {
    return this.#pins.report(pin);
  }

  registers(id: string): unknown {
    return this.#models.get(id)?.registers;
  }

  readFlash(): Uint8Array {
    return this.#core.progBytes;
  }

  stats(): Stats {
    const { uartOverruns, resets, usart } = this.#mcu;
    const { lowestStackPointer } = this.#core;
    return { ...this.#line.counts, uartOverruns, lowestStackPointer, resets, baudRate: usart?.baudRate ?? 0 };
  }

  setLineFaults(faults: Partial<LineFaults>): void {
    Object.assign(this.#line.faults, faults);
  }

  setBounce(durationMs: number): void {
    this.#buttons.bounceMs = durationMs;
  }

  setPotNoise(counts: number): void {
    this.#pots.noiseCounts = counts;
  }

  setPotLoose(axis: Axis, isLoose: boolean): void {
    this.#pots.setLoose(axis, isLoose);
  }

  setI2cStuck(isStuck: boolean): void {
    this.#i2c.isStuck = isStuck;
    this.#pins.drive(this.#i2c.pins.SDA, isStuck ? false : undefined);
  }

  setI2cRise(durationUs: number): void {
    this.#i2c.riseCycles = durationUs * CYCLES_PER_US;
  }

  setBadFlashPage(page: number | undefined): void {
    this.#mcu.badFlashPage = page;
  }

  upset(id: string): void {
    if (!this.#mcu.isPowered) return;
    this.#models.get(id)?.upset?.();
    this.#show(id, this.#core.cycles);
  }

  #show(id: string, atCycle: number): void {
    const model = this.#models.get(id);
    if (model?.picture) this.#queue.addPicture(id, model.picture(), atCycle, model.reportsEveryFrame);
  }
}
