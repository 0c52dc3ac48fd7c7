import type { Cancel, Clock } from '../base/clock.js';
import type { Port } from '../base/port.js';
import { printable } from '../base/text.js';
import { isSysex, Status, Sysex, sysex, textOf, type Message } from './firmata.js';
import { readerFromBoard } from './message-reader.js';
import { BoardError } from './port-errors.js';

/** After a reset the bootloader listens this long, and would take our bytes for an upload. */
export const bootloaderMs = 2000;
const askAgainMs = 400;
const giveUpMs = 7000;
const endOfPin = 0x7f;
const notAnalog = 0x7f;

/** What a board says about itself. */
export interface Greeting {
  /** Such as "StandardFirmata.ino". */
  readonly firmwareName: string;
  readonly firmwareVersion: string;
  /** Whether the firmware takes node-pixel's messages. */
  readonly hasPixels: boolean;
  readonly pins: readonly { readonly modes: readonly number[]; readonly analogChannel?: number }[];
  /** Whether it had just started, as opposed to running on from an earlier program. */
  readonly hasJustBooted: boolean;
  /** The version, firmware, capability and analog mapping reports, as they came. */
  readonly reports: readonly Message[];
}

function modesByPin(capabilities: Message): number[][] {
  const pins: number[][] = [[]];
  // Pairs of a mode and its resolution, with a mark after each pin.
  for (let at = 2; at < capabilities.length - 1; at += capabilities[at] === endOfPin ? 1 : 2) {
    const mode = capabilities[at] ?? endOfPin;
    if (mode === endOfPin) pins.push([]);
    else pins.at(-1)?.push(mode);
  }
  return pins.slice(0, -1);
}

/** Undefined when the two reports disagree on the number of pins, as they do after a lost byte. */
function pinsOf(capabilities: Message, mapping: Message): Greeting['pins'] | undefined {
  const modes = modesByPin(capabilities);
  const channels = mapping.slice(2, -1);
  if (modes.length !== channels.length) return undefined;
  return channels.map((channel, pin) => ({
    modes: modes[pin] ?? [],
    analogChannel: channel === notAnalog ? undefined : channel,
  }));
}

// Each is asked only when the one before has been answered: a board that is sending a long report stops reading.
const questions = [
  { query: [Status.endSysex, ...sysex(Sysex.firmware)], answer: Sysex.firmware },
  { query: [Status.endSysex, ...sysex(Sysex.capabilityQuery)], answer: Sysex.capabilities },
  { query: [Status.endSysex, Status.version, ...sysex(Sysex.analogMappingQuery)], answer: Sysex.analogMapping },
];

function greetingFrom(version: Message | undefined, answers: Message[], hasJustBooted: boolean): Greeting | undefined {
  const [firmware = [], capabilities = [], mapping = []] = answers;
  const pins = pinsOf(capabilities, mapping);
  if (!version || !pins) return undefined;
  const firmwareName = printable(textOf(firmware.slice(4, -1)));
  return {
    firmwareName,
    firmwareVersion: `${firmware[2]}.${firmware[3]}`,
    hasPixels: /node_pixel/i.test(firmwareName) || pins.some(({ modes }) => modes.includes(Sysex.pixel)),
    pins,
    hasJustBooted,
    reports: [version, ...answers],
  };
}

export interface HandshakeOptions {
  /** How long to send nothing, unless the board speaks first. */
  readonly quietMs: number;
  readonly signal: AbortSignal;
}

/** Learns what is on a port, in raw bytes, asking again whenever a reply is lost. It drives no pin. */
export function handshake(port: Port, clock: Clock, { quietMs, signal }: HandshakeOptions): Promise<Greeting> {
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
