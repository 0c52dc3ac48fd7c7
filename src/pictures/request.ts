// What can be asked of a picture file, and its limits. This is all that the rest of the program loads at start-up.
import { checkOptionNames, oneOf, refuse } from '../core/checks.js';
import type { Screen } from '../graphics/frame.js';
import type { Sprite } from '../graphics/sprite.js';

export const mostBytes = 32 * 1024 * 1024;
/** In all the frames together. A phone's photo has 12 or 24 million. */
export const mostPixels = 50_000_000;
export const mostFrames = 1000;
/** Along either side of a sprite or a frame. */
export const longestSide = 1024;

export const scalings = ['smooth', 'crisp'] as const;
export type Scaling = (typeof scalings)[number];

export interface PictureRequest {
  /** What to fit the picture to. Without it, the picture is a sprite, and keeps its own pixels. */
  readonly screen?: Screen;
  /** By default, pixel art is crisp and everything else is smooth. */
  readonly scaling?: Scaling;
  readonly firstFrameOnly?: boolean;
}

export interface TimedPicture extends Sprite {
  readonly durationMs: number;
}

/** A still picture has one frame. */
export interface Animation {
  readonly frames: readonly [TimedPicture, ...TimedPicture[]];
  /** How many times the file asks to be played, which is usually Infinity. */
  readonly plays: number;
}

const playMsOf = ({ frames }: Animation): number => frames.reduce((sum, { durationMs }) => sum + durationMs, 0);

/** A slow display skips frames to keep time. If it skipped most of a loop, the loop would seem to run backwards. */
export const stepMsOf = (animation: Animation, elapsedMs: number): number =>
  Math.min(elapsedMs, playMsOf(animation) / 4);

/** Which frame is up after that long, and whether it stays up for good. */
export function momentOf(animation: Animation, ageMs: number): { index: number; isLast: boolean } {
  const [{ frames, plays }, playMs] = [animation, playMsOf(animation)];
  if (frames.length === 1 || ageMs >= plays * playMs) return { index: frames.length - 1, isLast: true };
  let leftMs = ageMs % playMs;
  return { index: frames.findIndex(({ durationMs }) => (leftMs -= durationMs) < 0), isLast: false };
}

/** Checks the options that a user gives with a picture. */
export function scalingIn(caller: string, options: unknown = {}): Scaling | undefined {
  checkOptionNames(caller, options, ['scaling']);
  const scaling: unknown = Reflect.get(Object(options), 'scaling');
  return scaling === undefined ? undefined : oneOf('scaling', scaling, scalings);
}

export const pathFrom = (file: unknown): string =>
  typeof file === 'string' && file !== '' ? file : refuse('The picture', "a file's name, such as 'cat.png'", file);
