// From the bytes of a PNG, a JPEG or a GIF to pixels for a display. This is slow work, so a host runs it in a worker.
import { copyPicture } from '../graphics/copy.js';
import { Frame, type Picture, type Screen } from '../graphics/frame.js';
import type { Sprite } from '../graphics/sprite.js';
import { type Bitmap, PictureError, type PictureFile } from './format.js';
import { inMono, type Shading } from './mono.js';
import { formatOf, openPicture } from './open.js';
import { type Animation, longestSide, mostPixels, type PictureRequest, type Scaling } from './request.js';
import { scaleCrisply, scaleSmoothly } from './scale.js';
import { isSolid, type Survey, survey } from './survey.js';

interface Source extends PictureFile {
  kind(): Survey;
}

function mapFrames(bitmaps: Iterable<Bitmap>, count: number, convert: (bitmap: Bitmap) => Picture): Picture[] {
  const pictures: Picture[] = [];
  for (const bitmap of bitmaps) if (pictures.push(convert(bitmap)) === count) break;
  return pictures;
}

function whitened(bitmap: Bitmap): Bitmap {
  return { ...bitmap, rgba: bitmap.rgba.map((level, at) => (at % 4 === 3 ? level : 255)) };
}

function centredOn(screen: Screen, picture: Picture): Picture {
  const frame = new Frame(screen);
  const margin = (side: 'width' | 'height'): number => Math.floor((screen[side] - picture[side]) / 2);
  copyPicture(frame, picture, margin('width'), margin('height'));
  return frame;
}

function fitted({ bitmaps, kind, durationsMs }: Source, count: number, screen: Screen, scaling?: Scaling): Picture[] {
  if (count * screen.width * screen.height > 2 * mostPixels) {
    throw new PictureError(`its ${count} frames are too many to keep at that size. Ask for a smaller one.`);
  }
  const { blockSize, isPixelArt, isSilhouette } = kind();
  const isCrisp = scaling ? scaling === 'crisp' : isPixelArt;
  let zoom = 1;
  const scaled = mapFrames(bitmaps(), count, (bitmap) => {
    const [across, down] = [bitmap.width / blockSize, bitmap.height / blockSize];
    zoom = Math.min(screen.width / across, screen.height / down);
    // An artist's pixels must all come out the same size.
    if (isCrisp && zoom > 1) zoom = Math.floor(zoom);
    const [width, height] = [Math.max(1, Math.round(across * zoom)), Math.max(1, Math.round(down * zoom))];
    // Shrunk much further, art would lose whole lines unless they were blended in.
    const scale = isCrisp && (scaling || zoom >= 0.5) ? scaleCrisply : scaleSmoothly;
    return scale(isSilhouette ? whitened(bitmap) : bitmap, width, height);
  });
  const isMoving = durationsMs.length > 1;
  const shading: Shading = isCrisp && zoom < 2 ? 'outlined' : isCrisp || isMoving ? 'patterned' : 'diffused';
  return (screen.depth === 'mono' ? inMono(scaled, shading) : scaled).map((picture) => centredOn(screen, picture));
}

function asSprites({ width, height, bitmaps }: Source, count: number): Sprite[] {
  if (Math.max(width, height) > longestSide) {
    const most = `${longestSide}x${longestSide}`;
    throw new PictureError(`it is ${width}x${height}, and a sprite can be ${most} at most. Save a smaller copy.`);
  }
  return mapFrames(bitmaps(), count, (bitmap): Sprite => ({
    ...scaleCrisply(bitmap, bitmap.width, bitmap.height),
    solid: Uint8Array.from({ length: bitmap.width * bitmap.height }, (_, at) =>
      Number(isSolid(bitmap.rgba[4 * at + 3])),
    ),
  }));
}

function sourceOf(file: PictureFile): Source {
  // An animation is decoded afresh for each use, since all of it at once might fill the memory.
  let still: Bitmap[] | undefined;
  let kind: Survey | undefined;
  const bitmaps = file.durationsMs.length > 1 ? () => file.bitmaps() : () => (still ??= [...file.bitmaps()]);
  return { ...file, bitmaps, kind: () => (kind ??= survey({ ...file, bitmaps })) };
}

function animationOf(source: Source, { screen, scaling, firstFrameOnly }: PictureRequest): Animation {
  const { durationsMs, plays } = source;
  const count = firstFrameOnly ? 1 : durationsMs.length;
  const pictures: Sprite[] = screen ? fitted(source, count, screen, scaling) : asSprites(source, count);
  const [first, ...others] = pictures.map(({ width, height, pixels, solid }, index) => {
    return { width, height, pixels, solid, durationMs: durationsMs[index] ?? Infinity };
  });
  if (!first) throw new Error('no frames');
  return { frames: [first, ...others], plays };
}

/** One answer for each request. With none, it only checks the file's kind and size. Throws only a `PictureError`. */
export function readPictures(bytes: Uint8Array, requests: readonly PictureRequest[]): Animation[] {
  const format = formatOf(bytes);
  try {
    const source = sourceOf(openPicture(bytes, format));
    return requests.map((request) => animationOf(source, request));
  } catch (cause) {
    if (cause instanceof PictureError) throw cause;
    throw new PictureError(`it is a damaged ${format.name}. Download it again, or save a new copy.`, { cause });
  }
}
