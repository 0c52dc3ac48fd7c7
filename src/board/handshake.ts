import type { Cancel, Clock } from '../base/clock.js';
import type { Port } from '../base/port.js';
import { isSysex, Status, Sysex, sysex, type Message } from './firmata.js';
import { greetingFrom, type Greeting } from './greeting.js';
import { readerFromBoard } from './message-reader.js';
import { BoardError } from './port-errors.js';

/** After a reset the bootloader listens this long, and would take our bytes for an upload. */
export const bootloaderMs = 2000;
const askAgainMs = 400;
const defaultGiveUpMs = 7000;

// Each is asked only when the one before has been answered: a board that is sending a long report stops reading.
const questions = [
  { query: [Status.endSysex, ...sysex(Sysex.firmware)], answer: Sysex.firmware },
  { query: [Status.endSysex, ...sysex(Sysex.capabilityQuery)], answer: Sysex.capabilities },
  { query: [Status.endSysex, Status.version, ...sysex(Sysex.analogMappingQuery)], answer: Sysex.analogMapping },
];

export interface HandshakeOptions {
  /** How long to send nothing, unless the board speaks first. */
  readonly quietMs: number;
  readonly giveUpMs?: number;
  readonly signal: AbortSignal;
}

/** Learns what is on a port, in raw bytes, asking again whenever a reply is lost. It drives no pin. */
export function handshake(port: Port, clock: Clock, options: HandshakeOptions): Promise<Greeting> {
  const { quietMs, giveUpMs = defaultGiveUpMs, signal } = options;
  return new Promise((resolve, reject) => {
    const reader = readerFromBoard();
    let answers: Message[] = [];
    let version: Message | undefined;
    let hasJustBooted = false;
    let hasHeardAnything = false;
    let isOver = false;
    let cancelAsking: Cancel = clock.after(quietMs, ask);
    const cancelGivingUp = clock.after(giveUpMs, () =>
      fail(new BoardError(hasHeardAnything ? 'garbled' : 'silent', port.path)),
    );
    const abort = (): void => fail(signal.reason);

    function finish(): void {
      isOver = true;
      cancelAsking();
      cancelGivingUp();
      signal.removeEventListener('abort', abort);
    }

    function fail(error: unknown): void {
      finish();
      reject(error);
    }

    function ask(): void {
      cancelAsking();
      cancelAsking = clock.after(askAgainMs, ask);
      port.write(Uint8Array.from(questions[answers.length]?.query ?? []));
    }

    function hear(message: Message): void {
      if (message[0] === Status.version) {
        version = message;
        // We ask for the version last, so one that comes first is the firmware announcing itself.
        hasJustBooted ||= answers.length === 0;
      }
      if (!isSysex(message, questions[answers.length]?.answer ?? NaN)) return;
      if (answers.push(message) < questions.length) return ask();
      const greeting = greetingFrom(version, answers, hasJustBooted);
      if (!greeting) {
        answers = answers.slice(0, 1);
        return ask();
      }
      finish();
      resolve(greeting);
    }

    if (signal.aborted) return abort();
    signal.addEventListener('abort', abort);
    port.listen({
      data(bytes) {
        hasHeardAnything = true;
        for (const message of reader.read(bytes)) if (!isOver) hear(message);
      },
      lost: (cause) => fail(new BoardError('unplugged', port.path, cause)),
    });
  });
}
