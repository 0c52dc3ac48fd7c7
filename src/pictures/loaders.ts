// The library's ways to load a picture, over any host's way to find and decode one.
import { oneOf, refuse, wholeNumberIn } from '../core/checks.js';
import { Frame, type Picture, type Screen } from '../graphics/frame.js';
import { type Animation, longestSide, pathFrom, type PictureRequest, scalingIn } from './request.js';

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

export interface PictureLoaders {
  loadFrame(file: string, size: PictureSize, options?: PictureOptions): Promise<Frame>;
  loadSprite(file: string): Promise<Picture>;
  loadAnimation(file: string, size?: PictureSize, options?: PictureOptions): Promise<AnimationFrame[]>;
}

export const pictureLoaders = (
  load: (path: string, request: PictureRequest) => Promise<Animation>,
): PictureLoaders => ({
  async loadFrame(file, size, options) {
    const request = { screen: screenFrom(size), scaling: scalingIn('loadFrame', options), firstFrameOnly: true };
    return asFrame((await load(pathFrom(file), request)).frames[0], size.depth);
  },
  async loadSprite(file) {
    const [{ width, height, pixels }] = (await load(pathFrom(file), { firstFrameOnly: true })).frames;
    return { width, height, pixels };
  },
  async loadAnimation(file, size, options) {
    const request = {
      screen: size === undefined ? undefined : screenFrom(size),
      scaling: scalingIn('loadAnimation', options),
    };
    const { frames } = await load(pathFrom(file), request);
    return frames.map((picture) => ({ frame: asFrame(picture, size?.depth), durationMs: picture.durationMs }));
  },
});
