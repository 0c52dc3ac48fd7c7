// Disposal and interlacing are from the GIF89a specification. Where browsers differ from it, this follows them.
import { type Frame as Patch, GifReader } from 'omggif';
import { type Bitmap, cutShort, type Format, viewOf } from './format.js';

const Disposal = { clear: 2, restore: 3 } as const;
const trailer = 0x3b;
const Header = { width: 6, height: 8 } as const;
const interlacedPasses = [
  { first: 0, step: 8 },
  { first: 4, step: 8 },
  { first: 2, step: 4 },
  { first: 1, step: 2 },
];

/** Many files ask for no delay at all, and are drawn to look right at the tenth of a second that browsers give them. */
const durationMs = ({ delay }: Patch): number => (delay < 2 ? 100 : delay * 10);

function rowsInFileOrder({ height, interlaced }: Patch): number[] {
  const rows = Array.from({ length: height }, (_, row) => row);
  return interlaced ? interlacedPasses.flatMap(({ first, step }) => rows.filter((row) => row % step === first)) : rows;
}

function* bitmapsOf(bytes: Uint8Array, width: number, height: number): Iterable<Bitmap> {
  // omggif loses rows of a short interlaced patch, so it is asked for each patch plain, at the top left.
  const resized = Uint8Array.from(bytes);
  viewOf(resized).setUint16(Header.width, width, true);
  viewOf(resized).setUint16(Header.height, height, true);
  const reader = new GifReader(resized);
  const [canvas, decoded] = [new Uint32Array(width * height), new Uint32Array(width * height)];
  for (let index = 0; index < reader.numFrames(); index++) {
    const patch = { ...reader.frameInfo(index) };
    if (patch.palette_offset === null) throw new Error('no colour table');
    Object.assign(reader.frameInfo(index), { x: 0, y: 0, interlaced: false });
    reader.decodeAndBlitFrameRGBA(index, new Uint8Array(decoded.fill(0).buffer));
    const before = patch.disposal === Disposal.restore ? canvas.slice() : undefined;
    const starts = rowsInFileOrder(patch).map((row) => (patch.y + row) * width + patch.x);
    starts.forEach((start, row) => {
      for (let x = 0; x < patch.width; x++) canvas[start + x] = decoded[row * width + x] || (canvas[start + x] ?? 0);
    });
    yield { width, height, rgba: new Uint8Array(canvas.buffer) };
    if (before) canvas.set(before);
    if (patch.disposal === Disposal.clear) for (const start of starts) canvas.fill(0, start, start + patch.width);
  }
}

function readerOf(bytes: Uint8Array): GifReader {
  try {
    const reader = new GifReader(bytes);
    if (reader.numFrames() > 0) return reader;
    throw new Error('no frames');
  } catch (error) {
    throw bytes.at(-1) === trailer ? error : cutShort();
  }
}

export const gif: Format = {
  name: 'GIF',
  signature: /^GIF8[79]a/,
  open(bytes) {
    const reader = readerOf(bytes);
    const patches = Array.from({ length: reader.numFrames() }, (_, index) => reader.frameInfo(index));
    // Some files give a size that their frames do not keep to.
    const width = patches.reduce((most, patch) => Math.max(most, patch.x + patch.width), reader.width);
    const height = patches.reduce((most, patch) => Math.max(most, patch.y + patch.height), reader.height);
    const repeats: number | null = reader.loopCount();
    return {
      width,
      height,
      durationsMs: patches.length > 1 ? patches.map(durationMs) : [Infinity],
      plays: repeats === 0 ? Infinity : 1 + (repeats ?? 0),
      isLossy: false,
      bitmaps: () => bitmapsOf(bytes, width, height),
    };
  },
};
