import { avrInstruction, CPU } from 'avr8js';
import type { Timeline } from '../timeline.js';
import { decode, Op, Step } from './decode.js';
import { type DecodedCpu, type Execute, interpreterFor } from './execute.js';
import { skippingIdleLoops } from './idle-loop.js';
import { Address, ERASED, type MemoryMap } from './memory-map.js';

interface ClockEvent {
  readonly cycle: number;
  readonly callback: () => void;
  /** Whether it belongs to a peripheral, and so ends with a reset. */
  readonly isOnChip: boolean;
  next: ClockEvent | undefined;
}

const SPM = 0x95e8;
const CBI = { mask: 0xff00, value: 0x9800 };
const LONGEST_BUDGET = 1 << 20;
/** avr8js counts all the memory above this as SRAM. */
const AVR8JS_REGISTER_BYTES = 0x100;

/** avr8js's CPU with a faster way to run: straight through to the next event, with no check between instructions. */
export class Core extends CPU implements DecodedCpu, Timeline {
  readonly decoded = new Int32Array(this.progMem.length);
  readonly ignoresRepeats = new Uint8Array(this.data.length);
  lowestStackPointer = this.data.length - 1;
  /** Time passes, but nothing is executed. */
  isHalted = true;
  onSpm?: () => void;
  onWatchdogTimeout?: () => void;
  readonly #execute: Execute;
  #firstEvent: ClockEvent | undefined;
  #stopCycle = 0;

  constructor(readonly memory: MemoryMap) {
    super(new Uint16Array(memory.flashBytes / 2), memory.sramStart + memory.sramBytes - AVR8JS_REGISTER_BYTES);
    this.progBytes.fill(ERASED);
    this.#execute = skippingIdleLoops(this, interpreterFor(this));
  }

  writeFlash(byteAddress: number, bytes: Uint8Array): void {
    this.progBytes.set(bytes, byteAddress);
    // The instruction before may skip, or end with, the first new word.
    const first = Math.max(0, (byteAddress >> 1) - 1);
    for (let word = first; word * 2 < byteAddress + bytes.length; word++)
      this.decoded[word] = decode(this.progMem, word);
  }

  /** avr8js's watchdog calls this. It would leave the peripherals running, so the owner does the reset. */
  override reset(): void {
    this.onWatchdogTimeout?.();
  }

  /** Clears the registers and forgets every peripheral. SRAM keeps what it held, as on the chip. */
  clear(): void {
    this.data.fill(0, Address.ioStart, this.memory.sramStart);
    for (let address = 0; address < this.memory.sramStart; address++) {
      Reflect.deleteProperty(this.readHooks, address);
      Reflect.deleteProperty(this.writeHooks, address);
    }
    this.ignoresRepeats.fill(0);
    this.gpioPorts.clear();
    while (this.#remove((event) => event.isOnChip));
    super.reset();
  }

  at(cycle: number, callback: () => void): void {
    this.#insert({ cycle, callback, isOnChip: false, next: undefined });
  }

  override addClockEvent(callback: () => void, cycles: number): () => void {
    this.#insert({ cycle: this.cycles + Math.max(1, cycles), callback, isOnChip: true, next: undefined });
    return callback;
  }

  override clearClockEvent(callback: () => void): boolean {
    return this.#remove((event) => event.callback === callback);
  }

  runUntil(cycle: number): void {
    this.#stopCycle = cycle;
    for (this.#fireDueEvents(); this.cycles < this.#stopCycle; this.#fireDueEvents()) {
      if (this.nextInterrupt >= 0 && this.interruptsEnabled) this.#takeInterrupt();
      const horizon = Math.min(this.#stopCycle, this.#firstEvent?.cycle ?? Infinity);
      const budget = Math.min(LONGEST_BUDGET, Math.ceil(horizon - this.cycles)) | 0;
      if (this.isHalted) this.cycles += budget;
      else if (this.#execute(budget) && !this.#storeToPeripheral()) this.#executeInAvr8js();
    }
  }

  /** Brings the end of the current run forward. */
  stopWithin(cycles: number): void {
    this.#stopCycle = Math.min(this.#stopCycle, this.cycles + cycles);
  }

  #takeInterrupt(): void {
    // With its own event queue empty, all that avr8js's tick does is enter the handler, in two cycles.
    // The chip takes four, or five if it has three bytes of program counter to push.
    this.tick();
    this.cycles += this.pc22Bits ? 3 : 2;
  }

  /** A screen takes a million of these a second, and avr8js is slow to find them. False for any other instruction. */
  #storeToPeripheral(): boolean {
    const instruction = this.decoded[this.pc] ?? 0;
    const op: Op = instruction & 0x7f;
    const k = instruction >>> 16;
    const isIndirect = op === Op.st && !(k & (Step.up | Step.down));
    if (op !== Op.store && !isIndirect) return false;
    const words = 1 + ((instruction >> 7) & 1);
    const address = isIndirect ? (this.data16[(k & 0x1f) >> 1] ?? 0) + (k >> 8) : k;
    this.writeData(address, this.data[(instruction >> 8) & 0xff] ?? 0);
    this.pc += words;
    this.cycles += isIndirect ? 2 : words;
    return true;
  }

  #executeInAvr8js(): void {
    const opcode = this.progMem[this.pc] ?? 0;
    if (opcode === SPM) this.onSpm?.();
    avrInstruction(this);
    // avr8js gives CBI one cycle. It takes two, which matters to a NeoPixel's pulse.
    if ((opcode & CBI.mask) === CBI.value) this.cycles++;
  }

  #fireDueEvents(): void {
    for (let event = this.#firstEvent; event && event.cycle <= this.cycles; event = this.#firstEvent) {
      this.#firstEvent = event.next;
      event.callback();
    }
  }

  #insert(event: ClockEvent): void {
    let before: ClockEvent | undefined;
    let after = this.#firstEvent;
    for (; after && after.cycle <= event.cycle; after = after.next) before = after;
    event.next = after;
    if (before) before.next = event;
    else this.#firstEvent = event;
  }

  /** Removes the first event that matches, and says whether there was one. */
  #remove(matches: (event: ClockEvent) => boolean): boolean {
    let before: ClockEvent | undefined;
    let event = this.#firstEvent;
    for (; event && !matches(event); event = event.next) before = event;
    if (!event) return false;
    if (before) before.next = event.next;
    else this.#firstEvent = event.next;
    return true;
  }
}
