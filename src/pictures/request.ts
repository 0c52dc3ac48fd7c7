// What can be asked of a picture file, and its limits. This is all that the rest of the program loads at start-up.
import type { Picture, Screen } from '../graphics/frame.js';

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

export interface TimedPicture extends Picture {
  readonly durationMs: number;
}

/** A still picture has one frame. */
export interface Animation {
  readonly frames: readonly [TimedPicture, ...TimedPicture[]];
  /** How many times the file asks to be played, which is usually Infinity. */
  readonly plays: number;
}
