import { GifReader } from 'omggif';

/** A GIF as a viewer shows it: each picture on top of those before. */
export function playGif(bytes: Uint8Array) {
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const rgba = new Uint8Array(4 * width * height);
  const pictures = Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, rgba);
    const shown = new DataView(rgba.slice().buffer);
    return { ...reader.frameInfo(index), at: (x: number, y: number) => shown.getUint32(4 * (y * width + x)) >>> 8 };
  });
  return { width, height, pictures, lengthMs: 10 * pictures.reduce((sum, { delay }) => sum + delay, 0) };
}
