// Tells what a file is from its first bytes, whatever it is called, and refuses it before any pixel is decoded.
import { beginningOf, type Format, PictureError, type PictureFile } from './format.js';
import { gif } from './gif.js';
import { jpeg } from './jpeg.js';
import { png } from './png.js';
import { mostBytes, mostFrames, mostPixels } from './request.js';

const formats = [png, jpeg, gif];

const saveAs = 'Open it in a picture viewer, and save or export it as a PNG or a JPEG.';
const otherFiles: readonly (readonly [signature: RegExp, reason: string])[] = [
  [/^$/, 'the file is empty. Download or save it again.'],
  [/^RIFF.{4}WEBP/s, `it is a WebP picture. ${saveAs}`],
  [/^.{4}ftyp(avi[fs]|mif1.{4,20}avif)/s, `it is an AVIF picture. ${saveAs}`],
  [/^.{4}ftyp(he[iv][cxms]|m[is]f1)/s, `it is a HEIC photo, as iPhones take. ${saveAs}`],
  [/^.{4}ftyp|^.E\xdf\xa3/s, 'it is a video. Turn it into an animated GIF first.'],
  [/^BM.{4}\0{4}/s, `it is a BMP picture. ${saveAs}`],
  [/^(II\*\0|MM\0\*)/, `it is a TIFF picture, or a camera's raw file. ${saveAs}`],
  [/^8BPS/, 'it is a Photoshop file. Export it as a PNG.'],
  [/^%PDF/, 'it is a PDF. Take a screenshot of it, and use that.'],
  [/<(!doctype )?html/i, 'it is a web page. Right-click the picture itself in your browser, and save that.'],
  [/<svg/, 'it is an SVG drawing. Export it as a PNG, or take a screenshot of it.'],
];

export function formatOf(bytes: Uint8Array): Format {
  const beginning = beginningOf(bytes);
  const format = formats.find(({ signature }) => signature.test(beginning));
  if (format) return format;
  const other = otherFiles.find(([signature]) => signature.test(beginning));
  throw new PictureError(other?.[1] ?? 'it is not a picture. Give a PNG, a JPEG or a GIF.');
}

export function openPicture(bytes: Uint8Array, format: Format): PictureFile {
  if (bytes.length > mostBytes) throw new PictureError(`it is over ${mostBytes / 2 ** 20} MB. Save a smaller copy.`);
  const file = format.open(bytes);
  const { width, height } = file;
  const frames = file.durationsMs.length;
  if (width * height === 0) throw new Error('no pixels');
  if (frames > mostFrames) {
    throw new PictureError(`it has ${frames} frames, and the most is ${mostFrames}. Save a shorter copy.`);
  }
  if (width * height * frames > mostPixels) {
    const size = frames > 1 ? `has ${frames} frames of ${width}x${height}` : `is ${width}x${height}`;
    throw new PictureError(`it ${size}, which is over ${mostPixels / 1e6} million pixels. Save a smaller copy.`);
  }
  return file;
}
