// One sandbox with a game of ours in it. This is the whole of the boundary: orders go in, and checked replies come out.
import * as z from 'zod';
import { about } from '../engine/contract.js';
import { white } from '../graphics/colour.js';
import { normalFont } from '../graphics/fonts/normal.js';
import { tinyFont } from '../graphics/fonts/tiny.js';
import type { Frame } from '../graphics/frame.js';
import { LetteredFrame } from '../graphics/lettering.js';
import type { Warn } from '../own-games/mistakes.js';
import { Fault, type Machines, Sandbox, workPerMs } from '../sprig/sandbox/sandbox.js';
import { errorFrom, inBundle } from './errors.js';
import { limits } from './limits.js';
import type { Actions, Moment } from './player.guest.js';
import player from './player.guest.ts?text';
import { lettering, reply } from './replies.js';
import { services } from './services.js';

/** What it costs to read a character of a reply. */
const workPerCharacter = 10;
const tampered = "It has changed the console's own workings, or JavaScript's, and cannot go on.";

export interface CellSetup {
  /** What is thrown in place of an error. */
  explain(error: unknown): unknown;
  print?(line: string): void;
  readonly warn?: Warn;
  moment?(): Moment;
  /** For the first call, which loads the game. */
  readonly firstMs?: number;
}

export class Cell {
  readonly #sandbox: Sandbox;
  /** How much work the next call may do. */
  #allowance: number;
  /** What has been thrown outside any call. */
  #fault: Fault | undefined;

  constructor(
    machines: Machines,
    private readonly setup: CellSetup,
  ) {
    this.#allowance = (setup.firstMs ?? limits.loadMs) * workPerMs;
    this.#sandbox = new Sandbox(machines, {
      seed: Math.random() * 2 ** 32,
      epochMs: Date.now(),
      services,
      print: (line) => setup.print?.(line),
      onFault: (fault) => (this.#fault ??= fault),
    });
    this.#sandbox.prepare(player);
  }

  get isOpen(): boolean {
    return this.#sandbox.isOpen;
  }

  /** All that it has done, in the sandbox's units. */
  get work(): number {
    return this.#sandbox.work;
  }

  /** Has the game do something, and gives its answer if that has this shape. */
  ask<Name extends keyof Actions, Shape extends z.ZodType>(
    action: Name,
    given: Parameters<Actions[Name]>,
    shape: Shape,
  ): z.output<Shape> {
    return this.#explained(() => {
      const order = JSON.stringify({ action, given, moment: this.setup.moment?.() });
      const { value, error, warnings } = this.#reply(
        this.#metered(() => this.#sandbox.call('$obey', order)),
        action,
      );
      for (const { message, clue } of warnings)
        this.setup.warn?.(message, 'stack' in clue ? { stack: inBundle(clue.stack) } : clue);
      if (error) throw errorFrom(error);
      const { data, error: wrong } = shape.safeParse(value);
      if (!wrong) return data as z.output<Shape>;
      const [field = action] = wrong.issues[0]?.path.map(String).filter((key) => key !== 'fields') ?? [];
      throw about(field, new Error(`Its "${field}" cannot be used in the page: ${wrong.issues[0]?.message}.`));
    });
  }

  /** Has the game paint a blank frame. */
  paint(action: 'draw' | 'drawSpare' | 'drawCover', frame: Frame, ticks = 0): void {
    const { width, height, depth, pixels } = frame;
    const lines = this.ask(action, [{ width, height, depth }, ticks], lettering);
    this.#explained(() => {
      const bytes = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
      if (!this.#metered(() => this.#sandbox.read('$pixels', bytes))) throw new Error(tampered);
    });
    // A game can write any number straight into its pixels.
    for (let at = 0; at < pixels.length; at++) {
      const colour = (pixels[at] ?? 0) & white;
      pixels[at] = colour && depth === 'mono' ? white : colour;
    }
    if (!(frame instanceof LetteredFrame)) return;
    for (const { isTiny, ...line } of lines) frame.note({ ...line, font: isTiny ? tinyFont : normalFont });
  }

  close(): void {
    this.#sandbox.close();
  }

  #metered<Result>(call: () => Result): Result {
    const sandbox = this.#sandbox;
    const before = sandbox.work;
    sandbox.mostWork = this.#allowance;
    const result = call();
    const spent = sandbox.work - before + (typeof result === 'string' ? result.length * workPerCharacter : 0);
    const left = this.#allowance - spent;
    this.#allowance = Math.min(limits.callMs * workPerMs, Math.max(0, left) + limits.steadyCallMs * workPerMs);
    if (this.#fault) throw this.#fault;
    return result;
  }

  #reply(text = '', action: string): z.output<typeof reply> {
    if (text.length > limits.replyCharacters) {
      throw about(
        action,
        new Error(`It gave the console more than ${limits.replyCharacters / 1e6} MB at once. Give less.`),
      );
    }
    try {
      return reply.parse(JSON.parse(text));
    } catch {
      throw new Error(tampered);
    }
  }

  #explained<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw this.setup.explain(
        error instanceof Fault ? errorFrom({ message: error.message, stack: error.trace }) : error,
      );
    }
  }
}
