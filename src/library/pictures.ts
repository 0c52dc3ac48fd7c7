import { oneOf, refuse, wholeNumberIn } from '../core/checks.js';
import { Frame, type Picture, type Screen } from '../graphics/frame.js';
import { loadPicture } from '../hosts/node/picture-file.js';
import { longestSide, pathFrom, scalingIn } from '../pictures/request.js';

/** What to fit a picture to. Any `Frame` or `Screen` will do. Left out, `depth` is colour. */
export type PictureSize = Pick<Screen, 'width' | 'height'> & Partial<Pick<Screen, 'depth'>>;

export interface PictureOptions {
  /** By default, pixel art is crisp and everything else is smooth. */
  readonly scaling?: 'smooth' | 'crisp';
}

export interface AnimationFrame {
  readonly frame: Frame;
  /** Infinity for a still picture. */
  readonly durationMs: number;
}

function screenFrom(size: PictureSize): Screen {
  if (typeof size !== 'object' || size === null) refuse('The size', 'like { width: 128, height: 64 }', size);
  return {
    width: wholeNumberIn('width', size.width, 1, longestSide),
    height: wholeNumberIn('height', size.height, 1, longestSide),
    depth: oneOf('depth', size.depth ?? 'colour', ['colour', 'mono']),
  };
}

function asFrame({ width, height, pixels }: Picture, depth: Screen['depth'] = 'colour'): Frame {
  const frame = new Frame({ width, height, depth });
  frame.pixels.set(pixels);
  return frame;
}

/** A PNG, a JPEG or a GIF's first frame, fitted to that size, and dithered if its depth is mono. */
export async function loadFrame(file: string, size: PictureSize, options?: PictureOptions): Promise<Frame> {
  const request = { screen: screenFrom(size), scaling: scalingIn('loadFrame', options), firstFrameOnly: true };
  return asFrame((await loadPicture(pathFrom(file), request)).frames[0], size.depth);
}

/** A picture for `drawSprite`, pixel for pixel. */
export async function loadSprite(file: string): Promise<Picture> {
  const [{ width, height, pixels }] = (await loadPicture(pathFrom(file), { firstFrameOnly: true })).frames;
  return { width, height, pixels };
}

/** Every frame of a GIF, fitted as by `loadFrame`, or pixel for pixel if there is no size. */
export async function loadAnimation(
  file: string,
  size?: PictureSize,
  options?: PictureOptions,
): Promise<AnimationFrame[]> {
  const request = {
    screen: size === undefined ? undefined : screenFrom(size),
    scaling: scalingIn('loadAnimation', options),
  };
  const { frames } = await loadPicture(pathFrom(file), request);
  return frames.map((picture) => ({ frame: asFrame(picture, size?.depth), durationMs: picture.durationMs }));
}
