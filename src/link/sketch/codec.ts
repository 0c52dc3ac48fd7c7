// The bytes of the sketch's frames and reports. docs/protocol.md describes them.
import { readerFromBoard } from '../firmata/message-reader.js';
import { isSysex, type Message, Status, Sysex, sysex } from '../firmata/protocol.js';

export const protocolVersion = 1;
/** The sketch's releases. A host needs the protocol's version to match, but works with any revision. */
export const Revision = { first: 1, checkedReplies: 2, moreParts: 3, reopening: 3, latest: 3 } as const;
/** The sketch passes over these without storing them. */
export const idleByte = 0x80;

const frameStart = 0xaa;
const groupBytes = 7;
const checksumBytes = 2;
const ReportKind = { identity: 0, status: 1, code: 2, repeat: 3, firmata: 4, encoder: 5 } as const;
/** Added to the kind when the report's number follows it. */
const numbered = 0x80;
const statusBytes = 5;
const codeBytes = 4;
const Flag = { lost: 1, showOwed: 2, wantsMusic: 4, i2cStuck: 8, scanning: 16, showHeld: 32 } as const;

/** Other firmware ignores it. */
export const identityQuery: Message = sysex(Sysex.arcade);

export interface SketchStatus {
  /** The sequence number of the next frame that it will run. */
  readonly expected: number;
  /** A frame was spoilt or went missing, so all from the expected one must be sent again. */
  readonly hasLost: boolean;
  /** The last NeoPixel show was passed over for an infrared code. */
  readonly isShowHeld: boolean;
  /** And that code has now ended. */
  readonly isShowOwed: boolean;
  readonly isI2cStuck: boolean;
  /** How many notes of this music it has been given, modulo 256, if it has room for more. */
  readonly wantedNote: number | undefined;
  /** The 74HC165's inputs, H highest, if it is being scanned. */
  readonly scanLevels: number | undefined;
}

export type Report =
  | {
      readonly kind: 'identity';
      readonly version: number;
      readonly revision: number;
      readonly hasBeenOpened: boolean;
      /** Than an Uno, for which the commands' costs are given. */ readonly slowerByPercent: number;
    }
  | { readonly kind: 'status'; readonly status: SketchStatus }
  | { readonly kind: 'remote'; readonly code: number; readonly isRepeat: boolean }
  /** How many halves of its contacts' cycle it has turned each way, modulo 256. */
  | { readonly kind: 'encoder'; readonly forward: number; readonly back: number }
  | { readonly kind: 'firmata'; readonly message: Message };

/** CRC-16/MCRF4XX, which avr-libc calls CCITT. Over a body followed by its checksum, low byte first, it gives 0. */
export function checksum(bytes: Iterable<number>): number {
  const reversedPolynomial = 0x8408;
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ reversedPolynomial : crc >> 1;
  }
  return crc;
}

export const lowByteFirst = (value: number): number[] => [value & 0xff, (value >> 8) & 0xff];

/** How many frames there are from one sequence number to another. */
export const framesBetween = (from: number, to: number): number => (to - from) & 0xffff;

/** Each seven bytes as eight of seven bits, so that no part of a damaged frame can pass for a Firmata command. */
function pack(bytes: readonly number[]): number[] {
  const packed: number[] = [];
  for (let at = 0; at < bytes.length; at += groupBytes) {
    const group = bytes.slice(at, at + groupBytes);
    packed.push(group.reduceRight((topBits, byte) => (topBits << 1) | (byte >> 7), 0));
    for (const byte of group) packed.push(byte & 0x7f);
  }
  return packed;
}

function unpack(packed: readonly number[]): number[] {
  return packed.flatMap((lowBits, at) => {
    const place = at % (groupBytes + 1);
    return place === 0 ? [] : lowBits | ((((packed[at - place] ?? 0) >> (place - 1)) & 1) << 7);
  });
}

export function encodeFrame(sequence: number, code: number, data: readonly number[]): number[] {
  const body = [...lowByteFirst(sequence), code, ...data];
  // The start comes twice, so that the sketch knows a frame for one even when either is spoilt.
  return [frameStart, frameStart, ...pack([...body, ...lowByteFirst(checksum(body))]), Status.endSysex];
}

/** Cuts whole frames apart. Each keeps its padding. */
export function splitFrames(bytes: Uint8Array): Uint8Array[] {
  const frames: Uint8Array[] = [];
  for (let start = 0; start < bytes.length;) {
    const next = bytes.indexOf(frameStart, start + 2);
    const end = next < 0 ? bytes.length : next;
    frames.push(bytes.subarray(start, end));
    start = end;
  }
  return frames;
}

function statusFrom([flags = 0, noteCount, levels, low = 0, high = 0]: readonly number[]): SketchStatus {
  const has = (flag: number): boolean => (flags & flag) !== 0;
  return {
    expected: low | (high << 8),
    hasLost: has(Flag.lost),
    isShowHeld: has(Flag.showHeld),
    isShowOwed: has(Flag.showOwed),
    isI2cStuck: has(Flag.i2cStuck),
    wantedNote: has(Flag.wantsMusic) ? noteCount : undefined,
    scanLevels: has(Flag.scanning) ? levels : undefined,
  };
}

/** Undefined for any other message, and for a report that was spoilt on its way. */
export function decodeReport(message: Message): Report | undefined {
  if (!isSysex(message, Sysex.arcade)) return undefined;
  const body = unpack(message.slice(2, -1));
  if (checksum(body) !== 0) return undefined;
  const [first = 0] = body;
  const kind = first & ~numbered;
  const data = body.slice(first & numbered ? 2 : 1, -checksumBytes);
  // Lengths are checked too, since a zero added to the end leaves the checksum right.
  switch (kind) {
    case ReportKind.identity: {
      const [version = 0, opened, revision = Revision.first, slowerByPercent = 0] = data;
      return { kind: 'identity', version, revision, hasBeenOpened: opened === 1, slowerByPercent };
    }
    case ReportKind.status:
      return data.length === statusBytes ? { kind: 'status', status: statusFrom(data) } : undefined;
    case ReportKind.firmata: {
      const [inner] = readerFromBoard().read(data);
      return inner?.length === data.length ? { kind: 'firmata', message: inner } : undefined;
    }
    case ReportKind.encoder:
      return data.length === 2 ? { kind: 'encoder', forward: data[0] ?? 0, back: data[1] ?? 0 } : undefined;
    case ReportKind.code:
    case ReportKind.repeat: {
      const code = data.reduce((high, byte) => high * 0x100 + byte, 0);
      return data.length === codeBytes ? { kind: 'remote', code, isRepeat: kind === ReportKind.repeat } : undefined;
    }
    default:
      return undefined;
  }
}

/** Of a valid report: the number that it shares with its copy, if it has one. */
export function numberOf(report: Message): number | undefined {
  const [kind = 0, number] = unpack(report.slice(2, -1));
  return kind & numbered ? number : undefined;
}

/** The bytes on the wire for a numbered report with this many arguments. */
export const reportBytes = (count: number): number => 3 + Math.ceil(((2 + count + checksumBytes) * 8) / groupBytes);

export function decodeStatus(message: Message): SketchStatus | undefined {
  const report = decodeReport(message);
  return report?.kind === 'status' ? report.status : undefined;
}
