// Chunks, passes and sample sizes are as in the W3C's PNG specification.
import { decode, type DecodedPng } from 'fast-png';
import { Unzlib, zlibSync } from 'fflate';
import { asText, type Bitmap, cutShort, type Format, viewOf } from './format.js';

interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
}

/** Every `across`th pixel of every `down`th row, from `left` and `top`. */
interface Pass {
  readonly left: number;
  readonly top: number;
  readonly across: number;
  readonly down: number;
}

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The length and the type before a chunk's data, and the checksum after. */
const chunkOverhead = 12;
const Header = { width: 0, height: 4, depth: 8, colourType: 9, interlace: 12 } as const;
const samplesByColourType: Readonly<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const paletteColourType = 3;

const everyPixel: Pass = { left: 0, top: 0, across: 1, down: 1 };
const adam7: readonly Pass[] = [
  { left: 0, top: 0, across: 8, down: 8 },
  { left: 4, top: 0, across: 8, down: 8 },
  { left: 0, top: 4, across: 4, down: 8 },
  { left: 2, top: 0, across: 4, down: 4 },
  { left: 0, top: 2, across: 2, down: 4 },
  { left: 1, top: 0, across: 2, down: 2 },
  { left: 0, top: 1, across: 1, down: 2 },
];

function chunksOf(bytes: Uint8Array): Chunk[] {
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  for (let at = signature.length; ;) {
    if (at + chunkOverhead > bytes.length) throw cutShort();
    const [length, type] = [view.getUint32(at), asText(bytes.subarray(at + 4, at + 8))];
    if (type === 'IEND') return chunks;
    if (!/^[a-z]{4}$/i.test(type)) throw new Error('a chunk has no name');
    chunks.push({ type, data: bytes.subarray(at + 8, at + 8 + length) });
    at += chunkOverhead + length;
  }
}

/** Leaves the checksums blank, since fast-png reads none. */
function fileOf(chunks: readonly Chunk[]): Uint8Array {
  const file = new Uint8Array(chunks.reduce((sum, { data }) => sum + chunkOverhead + data.length, signature.length));
  file.set(signature);
  let at = signature.length;
  for (const { type, data } of chunks) {
    viewOf(file).setUint32(at, data.length);
    file.set(new TextEncoder().encode(type), at + 4);
    file.set(data, at + 8);
    at += chunkOverhead + data.length;
  }
  return file;
}

/** A piece at a time, so that a file cannot swell to more than its header says. */
function inflate(chunks: readonly Chunk[], length: number): Uint8Array {
  const pieceBytes = 16_384;
  const rows = new Uint8Array(length);
  let filled = 0;
  const stream = new Unzlib((piece) => {
    rows.set(piece, filled);
    filled += piece.length;
  });
  for (const { data } of chunks) {
    for (let at = 0; at < data.length; at += pieceBytes) stream.push(data.subarray(at, at + pieceBytes));
  }
  stream.push(new Uint8Array(0), true);
  if (filled < length) throw new Error('rows are missing');
  return rows;
}

/** zlib ends with a checksum of what it holds, which fflate writes but does not check. */
function checkSum(chunks: readonly Chunk[], rows: Uint8Array): void {
  const ending = chunks.slice(-4).flatMap(({ data }) => [...data.subarray(-4)]);
  if (ending.slice(-4).join() !== zlibSync(rows, { level: 0 }).subarray(-4).join()) throw new Error('wrong checksum');
}

/** Puts one pass's pixels in their places, at eight bits a colour. */
function place(png: DecodedPng, { left, top, across, down }: Pass, { width, rgba }: Bitmap, clear?: DataView): void {
  const { data, depth, channels, palette } = png;
  const highest = 2 ** depth - 1;
  const toByte = 255 / highest;
  const rowLength = depth < 8 ? Math.ceil((png.width * depth) / 8) : png.width * channels;
  const sample = (row: number, index: number): number => {
    if (depth >= 8) return data[row * rowLength + index] ?? 0;
    const bit = index * depth;
    return ((data[row * rowLength + (bit >> 3)] ?? 0) >> (8 - depth - (bit & 7))) & highest;
  };
  const step = channels < 3 ? 0 : 1;
  const hasAlpha = channels % 2 === 0;
  const levels = new Uint8ClampedArray(rgba.buffer);
  for (let y = 0; y < png.height; y++) {
    for (let x = 0; x < png.width; x++) {
      const [first, to] = [x * channels, 4 * ((top + y * down) * width + left + x * across)];
      const entry = palette?.[sample(y, first)];
      let isClear = clear !== undefined;
      for (let colour = 0; colour < 3; colour++) {
        const level = sample(y, first + colour * step);
        levels[to + colour] = palette ? (entry?.[colour] ?? 0) : level * toByte;
        isClear &&= level === clear?.getUint16(2 * colour * step);
      }
      levels[to + 3] = hasAlpha ? sample(y, first + channels - 1) * toByte : (entry?.[3] ?? (isClear ? 0 : 255));
    }
  }
}

/**
 * fast-png inflates without limit, and misreads an interlaced file of under eight bits a sample. So the rows are
 * inflated here, and it is given each pass as a plain PNG.
 */
function bitmapOf(chunks: readonly Chunk[], header: Uint8Array, width: number, height: number): Bitmap {
  const colourType = header[Header.colourType] ?? 0;
  const bitsPerPixel = (header[Header.depth] ?? 0) * (samplesByColourType[colourType] ?? 0);
  const passes = (header[Header.interlace] ? adam7 : [everyPixel])
    .map((pass) => {
      const [columns, rows] = [
        Math.ceil((width - pass.left) / pass.across),
        Math.ceil((height - pass.top) / pass.down),
      ];
      // Each row begins with the number of its filter.
      return { ...pass, columns, rows, length: rows * (1 + Math.ceil((columns * bitsPerPixel) / 8)) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const packed = chunks.filter(({ type }) => type === 'IDAT');
  const filtered = inflate(
    packed,
    passes.reduce((sum, { length }) => sum + length, 0),
  );
  checkSum(packed, filtered);
  // In a file of true colours a palette is only a suggestion, and tRNS names the one colour that is clear.
  const hasPalette = colourType === paletteColourType;
  const tables = hasPalette ? chunks.filter(({ type }) => type === 'PLTE' || type === 'tRNS') : [];
  const clear = hasPalette ? undefined : chunks.find(({ type }) => type === 'tRNS')?.data;
  const bitmap = { width, height, rgba: new Uint8Array(4 * width * height) };
  let at = 0;
  for (const pass of passes) {
    const plain = Uint8Array.from(header).fill(0, Header.interlace);
    viewOf(plain).setUint32(Header.width, pass.columns);
    viewOf(plain).setUint32(Header.height, pass.rows);
    const data = zlibSync(filtered.subarray(at, (at += pass.length)), { level: 0 });
    const end = { type: 'IEND', data: new Uint8Array(0) };
    const file = fileOf([{ type: 'IHDR', data: plain }, ...tables, { type: 'IDAT', data }, end]);
    place(decode(file), pass, bitmap, clear && viewOf(clear));
  }
  return bitmap;
}

export const png: Format = {
  name: 'PNG',
  signature: /^\x89PNG/,
  open(bytes) {
    const chunks = chunksOf(bytes);
    const header = chunks[0]?.type === 'IHDR' ? chunks[0].data : undefined;
    if (!header) throw new Error('no header');
    const [width, height] = [viewOf(header).getUint32(Header.width), viewOf(header).getUint32(Header.height)];
    const bitmaps = (): Bitmap[] => [bitmapOf(chunks, header, width, height)];
    return { width, height, durationsMs: [Infinity], plays: 1, isLossy: false, bitmaps };
  },
};
