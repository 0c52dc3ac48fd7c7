// Markers are from ITU T.81, table B.1, and the orientation tag is from Exif 2.3.
import { decode } from 'jpeg-js';
import { asText, type Bitmap, cutShort, type Format, PictureError, viewOf } from './format.js';

const Marker = { scan: 0xda, end: 0xd9, exif: 0xe1, adobe: 0xee, fill: 0xff } as const;
/** Baseline, extended and progressive. */
const usualFrames = [0xc0, 0xc1, 0xc2];
/** Lossless, hierarchical and arithmetic. */
const rareFrames = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
const orientationTag = 0x0112;
const upright = 1;

/** What comes before the pixels. */
function segmentsOf(bytes: Uint8Array): { marker: number; data: Uint8Array }[] {
  const segments = [];
  for (let at = 2; ;) {
    while (at < bytes.length && (bytes[at] !== Marker.fill || bytes[at + 1] === Marker.fill)) at++;
    if (at + 4 > bytes.length) throw cutShort();
    const marker = bytes[at + 1] ?? 0;
    if (marker === Marker.scan) {
      // Phones add a film or a second picture after the end, so it may be anywhere from here on.
      while (at < bytes.length && (bytes[at] !== Marker.fill || bytes[at + 1] !== Marker.end)) at++;
      if (at === bytes.length) throw cutShort();
      return segments;
    }
    const end = at + 2 + viewOf(bytes).getUint16(at + 2);
    segments.push({ marker, data: bytes.subarray(at + 4, end) });
    at = end;
  }
}

/** Editors leave broken Exif behind, and a photo is still worth showing then. */
function orientationIn(exif: Uint8Array): number {
  const tiff = viewOf(exif.subarray('Exif\0\0'.length));
  const entryBytes = 12;
  if (tiff.byteLength < 8) return upright;
  const isLittleEndian = tiff.getUint8(0) === 'I'.charCodeAt(0);
  const directory = tiff.getUint32(4, isLittleEndian);
  if (directory + 2 > tiff.byteLength) return upright;
  const end = Math.min(tiff.byteLength, directory + 2 + entryBytes * tiff.getUint16(directory, isLittleEndian));
  for (let at = directory + 2; at + entryBytes <= end; at += entryBytes) {
    if (tiff.getUint16(at, isLittleEndian) === orientationTag) return tiff.getUint16(at + 8, isLittleEndian);
  }
  return upright;
}

/** A phone saves what its sensor saw, and notes which way up it was held. */
function turnedUpright(stored: Bitmap, orientation: number): Bitmap {
  if (orientation <= upright || orientation > 8) return stored;
  const isOnSide = orientation >= 5;
  const startsRight = [2, 3, 7, 8].includes(orientation);
  const startsBottom = [3, 4, 6, 7].includes(orientation);
  const [width, height] = isOnSide ? [stored.height, stored.width] : [stored.width, stored.height];
  const [from, to] = [new Uint32Array(stored.rgba.buffer), new Uint32Array(width * height)];
  for (let row = 0; row < stored.height; row++) {
    const y = startsBottom ? stored.height - 1 - row : row;
    for (let column = 0; column < stored.width; column++) {
      const x = startsRight ? stored.width - 1 - column : column;
      to[isOnSide ? x * width + y : y * width + x] = from[row * stored.width + column] ?? 0;
    }
  }
  return { width, height, rgba: new Uint8Array(to.buffer) };
}

export const jpeg: Format = {
  name: 'JPEG',
  signature: /^\xff\xd8\xff/,
  open(bytes) {
    const segments = segmentsOf(bytes);
    const labelled = (wanted: number, label: string): Uint8Array | undefined =>
      segments.find(({ marker, data }) => marker === wanted && asText(data.subarray(0, label.length)) === label)?.data;
    const frame = segments.find(({ marker }) => usualFrames.includes(marker) || rareFrames.includes(marker));
    if (!frame) throw new Error('no frame header');
    const [bitsPerSample, components] = [frame.data[0], frame.data[5]];
    if (rareFrames.includes(frame.marker) || bitsPerSample !== 8) {
      throw new PictureError('it is a rare kind of JPEG. Save it again as an ordinary JPEG, or as a PNG.');
    }
    const [height, width] = [viewOf(frame.data).getUint16(1), viewOf(frame.data).getUint16(3)];
    const exif = labelled(Marker.exif, 'Exif');
    // Adobe's segment ends with 0 when three components are plain red, green and blue.
    const colorTransform = components === 3 && labelled(Marker.adobe, 'Adobe')?.[11] === 0 ? false : undefined;
    const bitmaps = (): Bitmap[] => {
      const maxResolutionInMP = Math.ceil((width * height) / 1e6);
      const image = decode(bytes, { useTArray: true, colorTransform, maxResolutionInMP, maxMemoryUsageInMB: 1536 });
      const stored = { width: image.width, height: image.height, rgba: image.data };
      return [turnedUpright(stored, exif ? orientationIn(exif) : upright)];
    };
    return { width, height, durationsMs: [Infinity], plays: 1, isLossy: true, bitmaps };
  },
};
