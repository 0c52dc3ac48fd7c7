// One sandbox with a game of ours in it. This is the whole of the boundary: orders go in, and checked replies come out.
import type * as z from 'zod';
import { white } from '../graphics/colour.js';
import { normalFont } from '../graphics/fonts/normal.js';
import { tinyFont } from '../graphics/fonts/tiny.js';
import type { Frame } from '../graphics/frame.js';
import { LetteredFrame } from '../graphics/lettering.js';
import type { Warn } from '../own-games/mistakes.js';
import { Fault, type Machines, Sandbox, workPerMs } from '../sandbox/sandbox.js';
import { inBundle } from './errors.js';
import { limits } from './limits.js';
import type { Actions, Moment } from './player.guest.js';
import player from './player.guest.ts?text';
import { lettering, reply, type Thrown } from './replies.js';
import { services } from './services.js';

/** What it costs to read a character of a reply. */
const workPerCharacter = 10;
const tampered = { message: "It has changed the console's own workings, or JavaScript's, and cannot go on." };

export interface CellSetup {
  /** Gives what to throw, for what the game threw or was stopped for. */
  explain(thrown: Thrown): unknown;
  print?(line: string): void;
  readonly warn?: Warn;
  moment?(): Moment;
  /** For the first call, which loads the game. */
  readonly firstMs?: number;
}

export class Cell {
  readonly #sandbox: Sandbox;
  /** How much work the next call may do. What a call spends comes back only a little at a time. */
  #allowance: number;
  /** What has been thrown outside any call of ours. */
  #fault: Fault | undefined;

  constructor(
    machines: Machines,
    private readonly setup: CellSetup,
  ) {
    this.#allowance = (setup.firstMs ?? limits.loadMs) * workPerMs;
    this.#sandbox = new Sandbox(machines, {
      // The game is given chance and a date of its own, so these only fill the place.
      seed: 0,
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

  /** Has the game do something, and gives its answer if that has this shape. */
  ask<Name extends keyof Actions, Shape extends z.ZodType>(
    action: Name,
    given: Parameters<Actions[Name]>,
    shape: Shape,
  ): z.output<Shape> {
    const order = JSON.stringify({ action, given, moment: this.setup.moment?.() });
    const { value, error, warnings } = this.#replyIn(
      this.#metered(action, () => this.#sandbox.call('$obey', order)),
      action,
    );
    for (const { message, clue } of warnings) {
      this.setup.warn?.(message, 'stack' in clue ? { stack: inBundle(clue.stack) } : clue);
    }
    if (error) this.fail(error);
    const answer = shape.safeParse(value);
    if (answer.success) return answer.data;
    const { path = [], message } = answer.error.issues[0] ?? {};
    const field = String(path.find((key) => key !== 'fields') ?? action);
    this.fail({ message: `Its "${field}" cannot be used in the page. ${message}.`, field });
  }

  /** Has the game paint a blank frame. */
  paint(action: 'draw' | 'drawSpare' | 'drawCover', frame: Frame, ticks = 0): void {
    const { width, height, depth, pixels } = frame;
    const lines = this.ask(action, [{ width, height, depth }, ticks], lettering);
    const bytes = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
    const isRead = this.#metered(action, () => this.#sandbox.read('$pixels', bytes));
    // A game can write any number straight into its pixels.
    for (let at = 0; at < pixels.length; at++) {
      const colour = (pixels[at] ?? 0) & white;
      pixels[at] = colour && depth === 'mono' ? white : colour;
    }
    if (!isRead) this.fail(tampered);
    if (!(frame instanceof LetteredFrame)) return;
    for (const { isTiny, ...line } of lines) frame.note({ ...line, font: isTiny ? tinyFont : normalFont });
  }

  fail(thrown: Thrown): never {
    throw this.setup.explain(thrown);
  }

  close(): void {
    this.#sandbox.close();
  }

  #metered<Result>(action: string, call: () => Result): Result {
    const sandbox = this.#sandbox;
    const before = sandbox.work;
    sandbox.mostWork = this.#allowance;
    try {
      const result = call();
      if (this.#fault) throw this.#fault;
      const spent = sandbox.work - before + (typeof result === 'string' ? result.length * workPerCharacter : 0);
      const left = Math.max(0, this.#allowance - spent);
      this.#allowance = Math.min(limits.callMs * workPerMs, left + limits.steadyCallMs * workPerMs);
      return result;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const isSlow = /too long/.test(error.message) && sandbox.mostWork < (limits.callMs * workPerMs) / 2;
      const slow = 'It was stopped for being too slow, tick after tick. Do less in each, or give slow jobs to work().';
      this.fail({ message: isSlow ? slow : error.message, stack: error.trace, field: action });
    }
  }

  #replyIn(text = '', action: string): z.output<typeof reply> {
    if (text.length > limits.replyCharacters) {
      const message = `It gave the console more than ${limits.replyCharacters / 1e6} MB at once. Give less.`;
      this.fail({ message, field: action });
    }
    try {
      return reply.parse(JSON.parse(text));
    } catch {
      this.fail(tampered);
    }
  }
}
