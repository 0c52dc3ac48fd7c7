// What the library keeps for each board that has been through connect().
import type * as five from 'johnny-five';
import { pinName } from '../boards/index.js';
import type { Pin } from '../boards/profile.js';
import { UsageError } from '../core/errors.js';
import { printable } from '../core/text.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import type { Connection } from '../link/connection/connection.js';
import { exitBoard } from '../link/firmata/board-exit.js';
import type { LinkedBoard } from '../link/firmata/linked-board.js';
import { newerSketchAdvice } from '../link/sketch/features.js';
import { darken, type Display } from '../parts/common/display.js';
import type { PinUse } from '../parts/part.js';
import { boardReporting, checkAgainstBoard } from '../rig/check-board.js';
import { rigFromObject } from '../rig/read.js';
import { pinUses, type Rig } from '../rig/rig.js';
import { exitOnSignals } from './signals.js';

export interface AttachOptions {
  /** The copy of Johnny-Five whose classes the components are. */
  readonly library: typeof five;
  readonly uno?: VirtualUno;
  /** Whether the Uno was started for this board alone, and so stops with it. */
  readonly ownsUno?: boolean;
  notify(message: string): void;
}

// Longer than any backlog can take.
const closingLimitMs = 3_600_000;

/** The call that opens this port, as a program would write it. */
export const connectCall = (path: string): string => printable(`connect({ port: ${JSON.stringify(path)} })`);

/** On a board that has no profile, only its own report says which pin A0 is. */
function withChannelsAsPins(options: object, analogPins: readonly Pin[]): object {
  const replace = (value: unknown): unknown => {
    if (typeof value === 'string') return analogPins[Number(/^A(\d+)$/i.exec(value)?.[1])] ?? value;
    return value && typeof value === 'object' ? withChannelsAsPins(value, analogPins) : value;
  };
  if (Array.isArray(options)) return options.map(replace);
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [key, replace(value)]));
}

/** By `io`, so that a second Board made over the same one is known too. */
const attachments = new WeakMap<object, Attachment>();

export class Attachment {
  readonly displays: Display[] = [];
  readonly #pinOwners = new Map<Pin, PinUse>();
  readonly #rigs: Rig[] = [];
  readonly #ignoreSignals: () => void;
  #closing: Promise<void> | undefined;

  constructor(
    readonly connection: Connection,
    readonly linked: LinkedBoard,
    readonly options: AttachOptions,
  ) {
    attachments.set(linked.io, this);
    this.#ignoreSignals = exitOnSignals(linked.board, () => {
      // A signal may come while `disconnect` is still sending.
      if (this.#closing) linked.transport.userWrites.skip();
      return this.close({ isInHurry: true });
    });
    const advice = newerSketchAdvice(connection.link);
    if (advice) options.notify(advice);
    connection.reconnectHandler = {
      notify: options.notify,
      check: (boardInfo) => this.#rigs.forEach((rig) => checkAgainstBoard(rig, boardInfo.pins)),
      async offer({ path, news }) {
        options.notify(`${news} It is left alone. To use it, call disconnect(board) and then ${connectCall(path)}.`);
        return false;
      },
    };
  }

  static find(board: five.Board | undefined): Attachment | undefined {
    return attachments.get(board?.io);
  }

  static of(board: five.Board | undefined, caller: string): Attachment {
    const attachment = Attachment.find(board);
    if (attachment) return attachment;
    throw new UsageError(
      board?.io
        ? `${caller} needs a board that connect() knows. For one that you made yourself, first "await connect({ board })".`
        : `${caller} needs a board: the one that "await connect()" gives.`,
    );
  }

  /** Checks a component's options as the parts of a rig, and takes their pins. */
  claim(caller: string, parts: object): Rig {
    if (this.#closing) throw new UsageError(`${caller}: this board has been disconnected. Connect it again.`);
    const { pins, analogPins } = this.linked.io;
    const board = boardReporting(pins);
    const described = board ? parts : withChannelsAsPins(parts, analogPins);
    const rig = rigFromObject({ ...described, board: board ?? 'other' }, caller);
    checkAgainstBoard(rig, pins);
    // Any number of parts can share the I2C bus.
    const uses = pinUses(rig).filter(({ direction }) => direction !== 'i2c');
    for (const { pin, part, shares } of uses) {
      const owner = this.#pinOwners.get(pin);
      if (!owner || (shares && shares === owner.shares)) continue;
      throw new UsageError(
        `${caller}: ${part} is on ${pinName(rig.board, pin)}, which ${owner.part} already uses. Move it to a free pin.`,
      );
    }
    for (const use of uses) this.#pinOwners.set(use.pin, use);
    this.#rigs.push(rig);
    return rig;
  }

  /** On a stepped virtual Uno, time passes only while something waits for it. */
  wait<Result>(promise: Promise<Result>, limitMs?: number): Promise<Result> {
    return this.options.uno?.runUntilSettled(promise, limitMs) ?? promise;
  }

  close({ isInHurry = false } = {}): Promise<void> {
    return (this.#closing ??= this.#close(isInHurry));
  }

  async #close(isInHurry: boolean): Promise<void> {
    const { connection, linked, options } = this;
    const finished = exitBoard(linked, { isInHurry }).then(() => darken(connection.link, this.displays));
    // It fails only if the Uno has already been stopped, and then there is nothing left to darken.
    await this.wait(finished, closingLimitMs).catch(() => undefined);
    await connection.close();
    this.#ignoreSignals();
    if (options.ownsUno) await options.uno?.stop();
  }
}
