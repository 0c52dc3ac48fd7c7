// The bytes of the sketch's frames and reports. docs/protocol.md describes them.
import { isSysex, Status, sysex, type Message } from '../firmata.js';

export const protocolVersion = 1;
/** The sketch passes over these without storing them. */
export const idleByte = 0x80;

const arcadeSysex = 0x0a;
const frameStart = 0xaa;
const groupBytes = 7;
const checksumBytes = 2;
const ReportKind = { identity: 0, status: 1, code: 2, repeat: 3 } as const;
const Flag = { lost: 1, showOwed: 2, wantsMusic: 4, i2cStuck: 8, scanning: 16 } as const;

/** Other firmware ignores it. */
export const identityQuery: Message = sysex(arcadeSysex);

export interface SketchStatus {
  /** A frame went missing, and the sketch drops all others until it is told to resume. */
  readonly hasLost: boolean;
  /** A NeoPixel show was passed over for an infrared code, which has now ended. */
  readonly isShowOwed: boolean;
  readonly isI2cStuck: boolean;
  /** The running count of the next note of music, if there is room for more. */
  readonly wantedNote: number | undefined;
  /** The 74HC165's inputs, H highest, if it is being scanned. */
  readonly scanLevels: number | undefined;
}

export type Report =
  | { readonly kind: 'identity'; readonly version: number; readonly hasBeenOpened: boolean }
  | { readonly kind: 'status'; readonly status: SketchStatus }
  | { readonly kind: 'remote'; readonly code: number; readonly isRepeat: boolean };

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

export const lowByteFirst = (value: number): number[] => [value & 0xff, value >> 8];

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

export function encodeFrame(sequence: number, code: number, data: readonly number[]): number[] {
  const body = [sequence & 0xff, code, ...data];
  // The start comes twice, so that the sketch knows a frame for one even when either is spoilt.
  return [frameStart, frameStart, ...pack([...body, ...lowByteFirst(checksum(body))]), Status.endSysex];
}

function statusFrom([flags = 0, noteCount, levels]: readonly number[]): SketchStatus {
  const has = (flag: number): boolean => (flags & flag) !== 0;
  return {
    hasLost: has(Flag.lost),
    isShowOwed: has(Flag.showOwed),
    isI2cStuck: has(Flag.i2cStuck),
    wantedNote: has(Flag.wantsMusic) ? noteCount : undefined,
    scanLevels: has(Flag.scanning) ? levels : undefined,
  };
}

/** Undefined for any other message, and for a report that was spoilt on its way. */
export function decodeReport(message: Message): Report | undefined {
  if (!isSysex(message, arcadeSysex)) return undefined;
  const [topBits = 0, ...lowBits] = message.slice(2, -1);
  const body = lowBits.map((low, index) => low | (((topBits >> index) & 1) << 7));
  if (body.length > groupBytes || checksum(body) !== 0) return undefined;
  const [kind, ...data] = body.slice(0, -checksumBytes);
  switch (kind) {
    case ReportKind.identity:
      return { kind: 'identity', version: data[0] ?? 0, hasBeenOpened: data[1] === 1 };
    case ReportKind.status:
      return { kind: 'status', status: statusFrom(data) };
    case ReportKind.code:
    case ReportKind.repeat: {
      const code = data.reduce((high, byte) => high * 0x100 + byte, 0);
      return { kind: 'remote', code, isRepeat: kind === ReportKind.repeat };
    }
    default:
      return undefined;
  }
}
