// Runs a stranger's script in QuickJS, where there are no files, network or process. Its time and chance are given to
// it, and its work is counted and not timed, so the same calls give the same results on any computer.
import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';
import { printable } from '../core/text.js';
import type { Seed } from '../engine/random.js';
import globals from './globals.guest.ts?text';
import { type Machine, type Machines, memoryBytes } from './machines.js';
import { Timers } from './timers.js';

export { Machines } from './machines.js';

/** Work is counted in turns of QuickJS's loops. A laptop does about this many in a millisecond. */
export const workPerMs = 100_000;

export const limits = {
  /** For one call, with all that its promises go on to do. */
  work: 5000 * workPerMs,
  memoryBytes,
  /** Small enough that QuickJS notices before the stack under it, which is Node's or the browser's, runs out. */
  stackBytes: 300_000,
  timers: 5000,
  printedLines: 100,
  faults: 20,
  lineCharacters: 200,
  traceCharacters: 4000,
} as const;

/** Past the limit, QuickJS has this much more in which to stop by itself and say where. */
const graceWork = 50 * workPerMs;
/** `while (Date.now() < end);` must end, so a clock that is read this often in one call starts to run on. */
const freeClockReads = 1000;
/** A call out of the sandbox takes as long as this much work. */
const workPerCallOut = 2500;
const scriptName = 'script';

/** What `globals.guest.ts` is given. Only numbers and strings cross. */
export interface Outside {
  seed(): number;
  epochMs(): number;
  nowMs(): number;
  /** Gives the reason if it is refused. */
  setTimer(id: number, delayMs: number, repeats: number): string | undefined;
  clearTimer(id: number): void;
  /** Gives how many more lines will be heard. */
  print(line: string): number;
  report(message: string, stack: string): void;
}

/** What it gives back. */
export interface Inside {
  fire(id: string): void;
  report(error: unknown): void;
}

/** What a script threw, or why it was stopped. The place counts from 1. */
export class Fault extends Error {
  override readonly name = 'Fault';

  constructor(
    message: string,
    readonly line?: number,
    readonly column?: number,
    /** The script's stack trace, as QuickJS writes it. */
    readonly trace = '',
  ) {
    super(message);
  }
}

export interface SandboxSetup {
  readonly seed: Seed;
  /** The date at which its clock starts, in milliseconds since 1970. */
  readonly epochMs: number;
  /** Default: `limits.work`. */
  readonly mostWork?: number;
  /** More for prepared code to call, as `$services`. They take and give only numbers and strings, and must not throw. */
  readonly services?: object;
  /** What it writes to its console, made safe for a terminal. */
  print(line: string): void;
  /** Hears once of each thing that it throws. It can still be called after that. */
  onFault(fault: Fault): void;
}

const oneLine = (text: string): string => printable(text.slice(0, limits.lineCharacters).replace(/\s+/g, ' '));

function faultAt(message: string, stack: string): Fault {
  const [, line, column] = new RegExp(`[( ]${scriptName}:(\\d+):(\\d+)`).exec(stack)?.map(Number) ?? [];
  return new Fault(oneLine(message), line, column, stack.slice(0, limits.traceCharacters));
}

/** A script that goes past a limit is stopped for good: that call throws a `Fault`, and so does each one after it. */
export class Sandbox {
  /** All the work that it has done. */
  work = 0;
  /** For the next call. */
  mostWork: number;
  readonly #machine: Machine;
  readonly #context: QuickJSContext;
  readonly #inside: QuickJSHandle;
  readonly #timers = new Timers();
  readonly #reported = new Set<string>();
  #nowMs = 0;
  #clockReads = 0;
  #printedLines = 0;
  /** How much of `work` the time so far has paid for. */
  #paidWork = 0;
  #isOverLimit = false;
  /** Where it was when it went past a limit. */
  #lastStack = '';
  #stopped: Fault | undefined;

  constructor(
    private readonly machines: Machines,
    private readonly setup: SandboxSetup,
  ) {
    const machine = (this.#machine = machines.take(this));
    machine.fuel.value = limits.work;
    const runtime = machine.quickJs.newRuntime();
    runtime.setMaxStackSize(limits.stackBytes);
    runtime.setInterruptHandler(() => this.#checkLimits());
    const context = (this.#context = runtime.newContext());
    this.mostWork = setup.mostWork ?? limits.work;
    this.#expose('$outside', this.#outside());
    if (setup.services) this.#expose('$services', setup.services);
    this.prepare(globals);
    this.#inside = context.getProp(context.global, '$inside');
  }

  /** Runs code of ours, which sets the scene for the script. Its lines are never blamed. */
  prepare(code: string): void {
    this.#enter(() => this.#context.evalCode(code, 'prepared', { type: 'global' }));
  }

  /** Runs the script. A fault's line is one of these. */
  run(code: string): void {
    this.#enter(() => this.#context.evalCode(code, scriptName, { type: 'global' }));
  }

  /** Calls a global function, and gives its result if that is a string. The script can have made that anything. */
  call(name: string, text = ''): string | undefined {
    return this.#enter(() => this.#callOn(this.#context.global, name, text));
  }

  /** Calls a global function, and fills `bytes` from its result. False unless that is an ArrayBuffer of their length. */
  read(name: string, bytes: Uint8Array): boolean {
    const context = this.#context;
    let isRead = false;
    this.#enter(() => {
      const result = this.#callOn(context.global, name, '');
      if (result.error) return result;
      try {
        context.getArrayBuffer(result.value).consume(({ value }) => {
          isRead = value.length === bytes.length;
          if (isRead) bytes.set(value);
        });
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
      }
      return result;
    });
    return isRead;
  }

  /** False once it has been closed or stopped, or has lost its machine to a newer one. */
  get isOpen(): boolean {
    return this.machines.use(this);
  }

  /**
   * Moves its clock on, and runs the timers that fall due. Says whether any did. They run late if it has been working
   * for more than the time that has passed, as on a slow computer, so a busy script cannot hold up the program.
   */
  advanceTo(untilMs: number): boolean {
    let hasRun = false;
    const earned = Math.max(0, untilMs - this.#nowMs) * workPerMs;
    this.#paidWork = Math.min(this.#paidWork, this.work) + earned / 2;
    while (this.work < this.#paidWork) {
      const timer = this.#timers.take(this.#nowMs, untilMs);
      if (!timer) break;
      this.#nowMs = Math.max(this.#nowMs, timer.dueMs);
      this.#enter(() => this.#callOn(this.#inside, 'fire', String(timer.id)));
      hasRun = true;
    }
    this.#nowMs = Math.max(this.#nowMs, untilMs);
    return hasRun;
  }

  close(): void {
    this.machines.release(this);
  }

  #outside(): Outside {
    const { seed, epochMs, print } = this.setup;
    return {
      seed: () => seed,
      epochMs: () => epochMs,
      nowMs: () => (this.#nowMs += ++this.#clockReads > freeClockReads ? 0.1 : 0),
      setTimer: (id, delayMs, repeats) => {
        if (this.#timers.count >= limits.timers) return `More than ${limits.timers} timers are waiting. Clear some.`;
        this.#timers.set(id, this.#nowMs, delayMs, repeats > 0);
        return undefined;
      },
      clearTimer: (id) => this.#timers.clear(id),
      print: (line) => {
        const left = limits.printedLines - this.#printedLines++;
        if (left > 0) print(oneLine(line));
        else if (left === 0) print(`It has printed ${limits.printedLines} lines, and the rest are not shown.`);
        return left;
      },
      report: (message, stack) => this.#report(faultAt(message, stack), stack),
    };
  }

  #expose(name: string, actions: object): void {
    const context = this.#context;
    const holder = context.newObject();
    for (const [key, action] of Object.entries(actions)) context.setProp(holder, key, this.#exposed(key, action));
    context.setProp(context.global, name, holder);
  }

  #exposed(name: string, action: (...values: never[]) => unknown): QuickJSHandle {
    const context = this.#context;
    const read = (value: QuickJSHandle): unknown =>
      context.typeof(value) === 'string' ? context.getString(value) : context.getNumber(value);
    return context.newFunction(name, (...values) => {
      const given = values.map(read);
      this.#machine.fuel.value -= workPerCallOut;
      const result = action(...(given as never[]));
      if (typeof result === 'number') return context.newNumber(result);
      return typeof result === 'string' ? context.newString(result) : undefined;
    });
  }

  #report(fault: Fault, stack: string): void {
    if (this.#checkLimits()) return void (this.#lastStack ||= stack);
    // A message may have a count in it, so a fault with a place is known by that.
    const key = fault.line === undefined ? fault.message : `${fault.line}:${fault.column}`;
    if (this.#reported.has(key) || this.#reported.size >= limits.faults) return;
    this.#reported.add(key);
    this.setup.onFault(fault);
  }

  #checkLimits(): boolean {
    return (this.#isOverLimit ||= this.#machine.isFull || this.#machine.fuel.value < graceWork);
  }

  #callOn(owner: QuickJSHandle, name: string, text: string): ReturnType<QuickJSContext['callMethod']> {
    return this.#context.newString(text).consume((given) => this.#context.callMethod(owner, name, [given]));
  }

  #threw(error: QuickJSHandle): void {
    const context = this.#context;
    // Past a limit no more of its code may run, and the stack can be read without any.
    if (this.#checkLimits()) this.#lastStack ||= context.getProp(error, 'stack').consume((it) => context.getString(it));
    else context.callMethod(this.#inside, 'report', [error]).dispose();
  }

  #enter(action: () => ReturnType<QuickJSContext['callMethod']>): string | undefined {
    if (this.#stopped) throw this.#stopped;
    if (!this.machines.use(this)) throw new Error('The sandbox has been closed.');
    const context = this.#context;
    const { fuel } = this.#machine;
    const fullTank = (fuel.value = this.mostWork + graceWork);
    this.#clockReads = 0;
    let text: string | undefined;
    try {
      const result = action();
      if (result.error) this.#threw(result.error);
      else if (context.typeof(result.value) === 'string') text = context.getString(result.value);
      result.dispose();
      while (context.runtime.hasPendingJob() && !this.#checkLimits()) {
        const done = context.runtime.executePendingJobs(100);
        if (done.error) this.#threw(done.error);
        done.dispose();
      }
    } catch {
      // A trap, or the end of the stack under QuickJS. Either leaves it half way through something.
      this.#stop();
    }
    if (this.#checkLimits()) this.#stop();
    this.work += fullTank - fuel.value;
    return text;
  }

  #stop(): never {
    const reason = this.#machine.isFull
      ? `It was stopped for using more than ${memoryBytes / 2 ** 20} MB of memory. Look for a list that only grows.`
      : this.#checkLimits()
        ? 'It was stopped for working too long without a break. Look for a loop that never ends.'
        : 'It was stopped for going too deep. Look for a function that calls itself, or data nested without end.';
    this.close();
    throw (this.#stopped = faultAt(reason, this.#lastStack));
  }
}
