// Picture files made to order. The PNGs are written from the specification, and share nothing with the decoder.
import { crc32, deflateSync } from 'node:zlib';
import { GifWriter } from 'omggif';

export const ColourType = { grey: 0, rgb: 2, palette: 3, greyAlpha: 4, rgba: 6 };

/** The specification's own picture of which pass each pixel is in. */
const adam7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

const bigEndian = (value: number, bytes: number): number[] =>
  Array.from({ length: bytes }, (_, at) => (value >>> (8 * (bytes - 1 - at))) & 0xff);

function chunk(type: string, data: ArrayLike<number>): Buffer {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(Uint8Array.from(data))]);
  return Buffer.concat([Buffer.from(bigEndian(data.length, 4)), body, Buffer.from(bigEndian(crc32(body), 4))]);
}

interface PngOptions {
  type?: number;
  depth?: number;
  isInterlaced?: boolean;
  chunks?: Record<string, number[]>;
  /** What the header says, if that is not the truth. */
  claimed?: [width: number, height: number];
}

/** `rows` has each pixel's samples. */
export function pngOf(rows: number[][][], options: PngOptions = {}): Buffer {
  const { type = ColourType.rgba, depth = 8, isInterlaced = false, chunks = {} } = options;
  const [width, height] = options.claimed ?? [rows[0].length, rows.length];
  const inPass = (pass: string) => rows.map((row, y) => row.filter((_, x) => adam7[y % 8][x % 8] === pass));
  const lines = (isInterlaced ? [...'1234567'].flatMap(inPass) : rows).filter((line) => line.length > 0);
  const bytes = lines.flatMap((line) => {
    const bits = line.flat().map((sample) => sample.toString(2).padStart(depth, '0'));
    return [
      0,
      ...bits
        .join('')
        .match(/.{1,8}/g)
        .map((byte) => parseInt(byte.padEnd(8, '0'), 2)),
    ];
  });
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', [...bigEndian(width, 4), ...bigEndian(height, 4), depth, type, 0, 0, Number(isInterlaced)]),
    ...Object.entries(chunks).map(([name, data]) => chunk(name, data)),
    chunk('IDAT', deflateSync(Uint8Array.from(bytes))),
    chunk('IEND', []),
  ]);
}

/** A dot is clear, and K is black. */
const colours = { '.': 0x123456, R: 0xff0000, G: 0x00ff00, B: 0x0000ff, W: 0xffffff, Y: 0xffff00, C: 0x00ffff, K: 0 };

export const drawnPng = (rows: string[]): Buffer =>
  pngOf(rows.map((row) => [...row].map((symbol) => [...bigEndian(colours[symbol], 3), symbol === '.' ? 0 : 255])));

interface Patch {
  rows: string[];
  x?: number;
  y?: number;
  /** In hundredths of a second. */
  delay?: number;
  disposal?: number;
}

/** `loop` is as the file has it: 0 for ever, and null for no such block. */
export function gifOf(patches: Patch[], loop: number | null = 0): Buffer {
  const file = Buffer.alloc(100_000);
  const [{ rows: first }] = patches;
  const writer = new GifWriter(file, first[0].length, first.length, { loop, palette: Object.values(colours) });
  for (const { rows, x = 0, y = 0, ...options } of patches) {
    const indices = [...rows.join('')].map((symbol) => Object.keys(colours).indexOf(symbol));
    writer.addFrame(x, y, rows[0].length, rows.length, indices, { transparent: 0, ...options });
  }
  return file.subarray(0, writer.end());
}
