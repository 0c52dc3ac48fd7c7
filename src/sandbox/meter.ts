// Makes a WebAssembly module count its own work, and stop when that runs out. QuickJS's own interrupt is not enough: it
// is never asked during `Array(2 ** 32 - 1).includes(1)`, and a script can swallow it in a promise.
// The numbers are from the "Binary Format" chapter of the WebAssembly 2.0 specification.

const Section = { global: 6, export: 7, code: 10 } as const;
const Op = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Const: 0x41,
  f32Const: 0x43,
  f64Const: 0x44,
  i32LessThan: 0x48,
  i32Subtract: 0x6b,
  i32ShiftRight: 0x76,
  prefix: 0xfc,
} as const;
const Prefixed = { lastTruncation: 7, memoryCopy: 10, memoryFill: 11 } as const;
const [i32, mutable, noResult, globalExport, headerBytes] = [0x7f, 0x01, 0x40, 0x03, 8];

/** Instructions by their first and last opcode, and how many LEB128 numbers follow each. */
const operands: readonly (readonly [first: number, last: number, count: number])[] = [
  [0x00, 0x01, 0], // unreachable, nop
  [0x02, 0x04, 1], // block, loop, if
  [0x05, 0x05, 0], // else
  [0x0b, 0x0b, 0], // end
  [0x0c, 0x0d, 1], // br, br_if
  [0x0f, 0x0f, 0], // return
  [0x10, 0x10, 1], // call
  [0x11, 0x11, 2], // call_indirect
  [0x1a, 0x1b, 0], // drop, select
  [0x20, 0x24, 1], // variables
  [0x28, 0x3e, 2], // loads and stores
  [0x3f, 0x42, 1], // memory.size, memory.grow, whole constants
  [0x45, 0xc4, 0], // arithmetic
];
const operandCounts = Array.from(
  { length: 256 },
  (_, op) => operands.find(([first, last]) => op >= first && op <= last)?.[2],
);

/** Emscripten's stack pointer is its module's only global. The other two are added here. */
const Global = { stackPointer: 0, fuel: 1, length: 2 } as const;

/** What a metered module exports beside its own. A turn of any loop burns one of the fuel, and below 0 the module traps. */
export interface Gauges {
  readonly fuel: { value: number };
  readonly stackPointer: { value: number };
}

const burn = (amount: readonly number[]): number[] => [
  ...[Op.globalGet, Global.fuel, ...amount, Op.i32Subtract, Op.globalSet, Global.fuel],
  ...[Op.globalGet, Global.fuel, Op.i32Const, 0, Op.i32LessThan, Op.if, noResult, Op.unreachable, Op.end],
];
const perTurn = burn([Op.i32Const, 1]);
/** Copying or filling 32 bytes counts as a turn. The length is on top of the stack, and is put back. */
const perCopy = [
  ...[Op.globalSet, Global.length],
  ...burn([Op.globalGet, Global.length, Op.i32Const, 5, Op.i32ShiftRight]),
  ...[Op.globalGet, Global.length],
];

class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  skipNumbers(count: number): void {
    for (let left = count; left > 0; left--) this.number();
  }

  /** Bytes that have their length before them. */
  sized(): Reader {
    const length = this.number();
    return new Reader(this.bytes.subarray(this.at, (this.at += length)));
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

type Pieces = readonly ArrayLike<number>[];

const leb128 = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)]);

function joined(pieces: Pieces): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

function sized(pieces: Pieces): Pieces {
  const bytes = joined(pieces);
  return [leb128(bytes.length), bytes];
}

/** Steps over one instruction, and says whether it is one of the two kinds that cost fuel. */
function readInstruction(code: Reader): 'loop' | 'copy' | undefined {
  const op = code.byte();
  const count = operandCounts[op];
  if (count !== undefined) code.skipNumbers(count);
  else if (op === Op.branchTable) code.skipNumbers(code.number() + 1);
  else if (op === Op.f32Const) code.at += 4;
  else if (op === Op.f64Const) code.at += 8;
  else {
    const which = op === Op.prefix ? code.number() : NaN;
    if (which <= Prefixed.lastTruncation) return undefined;
    if (which !== Prefixed.memoryCopy && which !== Prefixed.memoryFill) throw new Error(`Cannot meter opcode ${op}.`);
    code.skipNumbers(which === Prefixed.memoryCopy ? 2 : 1);
    return 'copy';
  }
  return op === Op.loop ? 'loop' : undefined;
}

function meteredFunction(code: Reader): Pieces {
  const pieces: ArrayLike<number>[] = [];
  let copied = 0;
  const insert = (at: number, added: readonly number[]): void => {
    pieces.push(code.bytes.subarray(copied, at), added);
    copied = at;
  };
  // Its locals: a count and a type for each group.
  code.skipNumbers(2 * code.number());
  while (!code.isDone) {
    const start = code.at;
    const kind = readInstruction(code);
    if (kind === 'loop') insert(code.at, perTurn);
    else if (kind === 'copy') insert(start, perCopy);
  }
  return sized([...pieces, code.bytes.subarray(copied)]);
}

function meteredSection(id: number, section: Reader): Pieces {
  if (id !== Section.global && id !== Section.export && id !== Section.code) return [section.bytes];
  const count = section.number();
  if (id === Section.code) {
    return [leb128(count), ...Array.from({ length: count }).flatMap(() => meteredFunction(section.sized()))];
  }
  if (id === Section.export) {
    const exported = (name: keyof Gauges): Pieces => [
      ...sized([new TextEncoder().encode(name)]),
      [globalExport, Global[name]],
    ];
    return [leb128(count + 2), section.rest(), ...exported('fuel'), ...exported('stackPointer')];
  }
  if (count !== 1) throw new Error(`Cannot meter a module with ${count} globals.`);
  const counter = [i32, mutable, Op.i32Const, ...leb128(2 ** 21), Op.end];
  return [leb128(count + 2), section.rest(), counter, counter];
}

/** The same module, with `Gauges` among its exports. It has fuel enough to set itself up. */
export function metered(module: Uint8Array): Uint8Array<ArrayBuffer> {
  const sections = new Reader(module.subarray(headerBytes));
  const pieces: ArrayLike<number>[] = [module.subarray(0, headerBytes)];
  while (!sections.isDone) {
    const id = sections.byte();
    pieces.push([id], ...sized(meteredSection(id, sections.sized())));
  }
  return joined(pieces);
}
