import { boards, defaultBoard, type EmulatedBoardName, isEmulated } from '../boards/index.js';
import type { PinName } from '../boards/profile.js';
import { numberIn, oneOf, trueOrFalse, wholeNumberIn } from '../core/checks.js';
import { type Cancel, type Clock, wallClock } from '../core/clock.js';
import type { AnyAction, Axis } from '../core/controls.js';
import type { Screen } from '../core/display.js';
import { ArcadeError } from '../core/errors.js';
import type { ReadFile } from '../core/intel-hex.js';
import type { PortInfo, PortProvider, UartPort } from '../core/port.js';
import { printable } from '../core/text.js';
import type { Picture } from '../graphics/frame.js';
import { sentCode } from '../parts/common/nec.js';
import type { PartInput } from '../parts/part.js';
import { inputsOf, modelName, partsOf, type Rig } from '../rig/rig.js';
import { type AdapterName, adapters } from './adapter.js';
import { emulatedBoards } from './boards.js';
import * as check from './checks.js';
import { CircuitThread, type Thread } from './circuit-thread.js';
import type { Stats } from './circuit.js';
import { Faults } from './faults.js';
import { loadFirmware } from './firmware.js';
import type { Max7219Registers } from './models/max7219.js';
import type { OledRegisters } from './models/oled-controller.js';
import { Outputs } from './outputs.js';
import { type PinReport, SUPPLY_VOLTS } from './pins.js';
import { type Pace, RunLoop } from './run-loop.js';
import { UsbSocket } from './usb-socket.js';

export type { AdapterName };

/** @internal */
export interface VirtualUnoOptions {
  /** What is really wired to it, which need not be what the host believes. Left out, it is a bare Uno. */
  readonly rig?: Rig;
  /** The path of a .hex file. Left out, it is the stock firmware. */
  readonly firmware?: string;
  /** The path of a bootloader's .hex file. Left out, a reset starts the firmware at once. */
  readonly bootloader?: string;
  /** Its USB chip. Left out, it is a genuine Uno's or Mega's 16U2. A Leonardo has none. */
  readonly adapter?: AdapterName;
  /** `realtime`, the default, runs by itself. In `stepped`, time passes only while something waits for it. */
  readonly pace?: Pace;
  /** `instant`, the default, fast-forwards the firmware's delays between opening its serial port and its first byte. */
  readonly boot?: 'instant' | 'full';
  readonly seed?: number;
}

/** @internal What the emulator needs of the place where it runs. */
export interface EmulatorHost {
  /** The path of the stock firmware's .hex file. */
  stockFirmware(board: EmulatedBoardName): string;
  readonly readFile: ReadFile;
  startThread(): Promise<Thread>;
  /** Calls back as soon as the event loop has had a turn. */
  readonly defer: (callback: () => void) => void;
}

const BARE_UNO: Rig = { version: 1, name: 'bare', board: defaultBoard, power: { maxMilliamps: 450 } };
const DEFAULT_LIMIT_MS = 30_000;
const DEFAULT_TAP_MS = 50;
const DEFAULT_CLICKS_PER_SECOND = 20;
const MOST_CLICKS = 100_000;
const MOST_REPEATS = 10_000;
/** A board with native USB is listed about 125 ms after its firmware starts. */
const ENUMERATION_LIMIT_MS = 1000;

/** What a board's USB adapter is listed as. Undefined for native USB. */
function adapterIds(board: EmulatedBoardName, adapter: AdapterName): Omit<PortInfo, 'path'> | undefined {
  const { productId } = emulatedBoards[board];
  if (!productId) return undefined;
  // Only Arduino's own USB chip says which board it is on.
  return adapter === '16u2' ? { ...adapters[adapter].usb, productId } : adapters[adapter].usb;
}

/** An emulated Uno, Nano, Mega or Leonardo that runs real firmware, with a model of each of the rig's parts on its pins. */
export class VirtualUno implements PortProvider {
  /** The board's own time, counted in its cycles. */
  readonly clock: Clock;
  readonly faults: Faults;
  /** Such as "virtual Mega". */
  readonly title: string;
  readonly #rig: Rig;
  readonly #thread: CircuitThread;
  readonly #socket: UsbSocket;
  readonly #outputs: Outputs;
  readonly #runLoop: RunLoop;

  private constructor(host: EmulatorHost, rig: Rig, thread: CircuitThread, socket: UsbSocket, pace: Pace) {
    this.title = thread.title;
    this.#rig = rig;
    this.#thread = thread;
    this.#socket = socket;
    this.#outputs = new Outputs(rig, thread, this.#socket);
    const board = { title: this.title, runUntil: this.#runUntil.bind(this), report: () => this.#outputs.report() };
    // The parts have already powered up, and their first pictures are waiting.
    board.runUntil(0, false);
    board.report();
    this.#runLoop = new RunLoop(board, pace, wallClock, host.defer);
    this.clock = this.#runLoop.clock;
    this.faults = new Faults(rig, thread, this.#socket);
  }

  /** @internal */
  static async start(host: EmulatorHost, options: VirtualUnoOptions): Promise<VirtualUno> {
    const { rig = BARE_UNO, adapter = '16u2', pace = 'realtime', boot = 'instant', seed = 1 } = options;
    oneOf('The adapter', adapter, Object.keys(adapters));
    oneOf('The pace', pace, ['realtime', 'stepped']);
    const bootsInstantly = oneOf('The boot', boot, ['instant', 'full']) === 'instant';
    const { board } = rig;
    if (!isEmulated(board)) throw new RangeError(`A rig for the ${board} must first be moved by rigToEmulate.`);
    const ids = adapterIds(board, adapter);
    const sketch = options.firmware ?? host.stockFirmware(board);
    const firmware = loadFirmware(board, host.readFile, sketch, options.bootloader);
    const parts = partsOf(rig).map(({ id, type, config }) => ({ id, key: modelName(type), config }));
    const circuit = { board, parts, firmware, adapter, seed, bootsInstantly };
    const thread = new CircuitThread(await host.startThread(), circuit);
    const uno = new VirtualUno(host, rig, thread, new UsbSocket(thread, ids), pace);
    if (ids || (await uno.#wait(() => uno.#socket.isPresent, ENUMERATION_LIMIT_MS))) return uno;
    await uno.stop();
    throw new ArcadeError(
      `With ${printable(sketch)}, the ${uno.title} never shows up on USB. ` +
        `Give it a .hex file that was built for the ${boards[board].title}.`,
    );
  }

  /** Switches it off for good. The last pictures can still be read. */
  async stop(): Promise<void> {
    this.#runLoop.stop();
    this.#thread.stop();
  }

  async list(): Promise<PortInfo[]> {
    return this.#socket.list();
  }

  /** Resets the microcontroller, unless it has native USB, but not the parts round it. */
  async open(path: string, baudRate: number): Promise<UartPort> {
    const port = this.#socket.open(path, baudRate);
    await port.resetBoard();
    return port;
  }

  /** A port for passing on to something with no DTR and no baud rate: it resets nothing, and keeps to the board's rate. */
  openBridge(): UartPort {
    return this.#socket.open(this.#socket.path, 'board');
  }

  /** In real time, how far its clock has fallen behind the wall's since the start. */
  get lagMs(): number {
    return this.#runLoop.lagMs;
  }

  async run(durationMs: number): Promise<void> {
    await this.#wait(() => false, durationMs);
  }

  /** The condition is tried after every slice: whenever the board has sent or shown something, or a timer has run. */
  async until(isMet: () => unknown, limitMs = DEFAULT_LIMIT_MS): Promise<void> {
    if (await this.#wait(() => Boolean(isMet()), limitMs)) return;
    throw new ArcadeError(
      `After ${limitMs} ms on the ${this.title}, this is still not so: ${String(isMet).slice(0, 200)}`,
    );
  }

  async runUntilSettled<Result>(promise: Promise<Result>, limitMs = DEFAULT_LIMIT_MS): Promise<Result> {
    let isSettled = false;
    void Promise.allSettled([promise]).then(() => (isSettled = true));
    if (await this.#wait(() => isSettled, limitMs)) return promise;
    throw new ArcadeError(`After ${limitMs} ms on the ${this.title}, the promise has still not settled.`);
  }

  setButton(name: AnyAction, isDown: boolean): void {
    this.#thread.send('setButton', this.#button(name), trueOrFalse('Whether it is down', isDown));
  }

  /** Presses now, and lets go after that much of the board's time. */
  tapButton(name: AnyAction, durationMs = DEFAULT_TAP_MS): void {
    this.#thread.send('tapButton', this.#button(name), check.durationMs(durationMs));
  }

  /** From 0, left or up as the player sees it, to 1. */
  setPot(axis: Axis, position: number): void {
    check.partOf(this.#rig, 'pot', axis, this.#controls('knob'));
    this.#thread.send('turnPot', 'knob', axis, numberIn('The position', position, 0, 1));
  }

  /** Each from 0 to 1, like a pot. It rests at 0.5. */
  setJoystick(x: number, y: number): void {
    if (this.#controls('stick').length === 0) check.lacks(this.#rig, 'joystick');
    for (const position of [x, y]) numberIn('The position', position, 0, 1);
    this.#thread.send('turnPot', 'stick', 'x', x);
    this.#thread.send('turnPot', 'stick', 'y', y);
  }

  /** Starts to turn the encoder, clockwise for a positive count. It first finishes any turns that it was given before. */
  turnEncoder(clicks: number, clicksPerSecond = DEFAULT_CLICKS_PER_SECOND): void {
    if (this.#controls('encoder').length === 0) check.lacks(this.#rig, 'encoder');
    wholeNumberIn('The clicks', clicks, -MOST_CLICKS, MOST_CLICKS);
    this.#thread.send('turnEncoder', clicks, numberIn('The clicks a second', clicksPerSecond, 0.1, 1000));
  }

  /** Tips the right side down, and the side nearest the player, in degrees. A game's axes end at 30 either way. */
  setTilt(right: number, towards: number): void {
    if (this.#controls('tilt').length === 0) check.lacks(this.#rig, 'tilt sensor');
    for (const degrees of [right, towards]) numberIn('The tilt in degrees', degrees, -90, 90);
    this.#thread.send('setTilt', right, towards);
  }

  /** Starts an NEC frame, which takes 68 ms, and after it a repeat every 108 ms, as a held key does. */
  sendRemote(code: number, { repeats = 0 }: { repeats?: number } = {}): void {
    if (this.#controls('remote').length === 0) check.lacks(this.#rig, 'infrared receiver');
    wholeNumberIn('The code', code, 0, 0xffffffff);
    this.#thread.send('sendRemote', sentCode(code) ?? code, wholeNumberIn('The repeats', repeats, 0, MOST_REPEATS));
  }

  /** Holds a pin high or low from outside, or with `undefined` lets go. */
  drivePin(pin: PinName, level: boolean | undefined): void {
    if (level !== undefined) trueOrFalse('The level', level);
    this.#thread.send('drivePin', check.pinOf(this.#rig, pin), level);
  }

  /** Puts a voltage on a pin, or with `undefined` takes it off. A0 is pin 14, or 'A0'. */
  setAnalog(pin: PinName, volts: number | undefined): void {
    if (volts !== undefined) numberIn('The voltage', volts, 0, SUPPLY_VOLTS);
    this.#thread.send('setAnalog', check.pinOf(this.#rig, pin), volts);
  }

  pin(pin: PinName): PinReport {
    return this.#thread.call('pin', check.pinOf(this.#rig, pin));
  }

  /** Starts every pin's count of edges, and its memory of having been driven or pulled up, afresh. */
  clearPinHistory(): void {
    this.#thread.send('clearPinHistory');
  }

  onEdge(pin: PinName, listener: (level: boolean, atMs: number) => void): Cancel {
    return this.#outputs.onEdge(check.pinOf(this.#rig, pin), listener);
  }

  /** What a person would see on the part as it is mounted. It is the same object until the next `onPicture`. */
  picture(display: string): Picture & Screen {
    return this.#outputs.picture(display);
  }

  /** Inside the listener, `picture(display)` is the picture of that moment. */
  onPicture(listener: (display: string, atMs: number) => void): Cancel {
    return this.#outputs.pictureListeners.add(listener);
  }

  /** @internal Each module's registers, starting with the one that the data wire enters. */
  matrixRegisters(): Max7219Registers[] {
    return (
      (this.#thread.call('registers', 'matrix') as Max7219Registers[] | undefined) ?? check.lacks(this.#rig, 'matrix')
    );
  }

  /** @internal */
  oledRegisters(): OledRegisters {
    return (this.#thread.call('registers', 'oled') as OledRegisters | undefined) ?? check.lacks(this.#rig, 'OLED');
  }

  /** 0 while it is silent. */
  get buzzerHertz(): number {
    return this.#outputs.buzzerHertz;
  }

  onBuzzer(listener: (hertz: number, atMs: number) => void): Cancel {
    return this.#outputs.pitchListeners.add(listener);
  }

  /** @internal */
  get stats(): Stats {
    return this.#thread.call('stats');
  }

  /** A copy of all of it. */
  readFlash(): Uint8Array {
    return Uint8Array.from(this.#thread.call('readFlash'));
  }

  #runUntil(timeMs: number, isBehind: boolean): number {
    // A thread that has failed has said so once already.
    if (!this.#thread.isStopped) return this.#thread.call('runUntil', timeMs, isBehind);
    this.#runLoop.stop();
    return this.clock.now();
  }

  #wait(isDone: () => boolean, limitMs: number): Promise<boolean> {
    return this.#runLoop.wait(isDone, check.durationMs(limitMs));
  }

  #button(name: AnyAction): AnyAction {
    check.partOf(this.#rig, 'button', name, [...this.#controls('button'), ...this.#controls('stick switch')]);
    return name;
  }

  #controls(kind: PartInput['kind']): string[] {
    return inputsOf(this.#rig).flatMap((input) => (input.kind === kind ? input.control : []));
  }
}
