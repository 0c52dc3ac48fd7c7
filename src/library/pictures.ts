import { loadPicture } from '../hosts/node/picture-file.js';
import { pictureLoaders } from '../pictures/loaders.js';

export type { AnimationFrame, PictureOptions, PictureSize } from '../pictures/loaders.js';

const loaders = pictureLoaders(loadPicture);

/** A PNG, a JPEG or a GIF's first frame, fitted to that size, and dithered if its depth is mono. */
export const loadFrame = loaders.loadFrame;

/** A picture for `drawSprite`, pixel for pixel. */
export const loadSprite = loaders.loadSprite;

/** Every frame of a GIF, fitted as by `loadFrame`, or pixel for pixel if there is no size. */
export const loadAnimation = loaders.loadAnimation;
