import { ArcadeError } from '../core/errors.js';

/** Four bytes a pixel, row by row: red, green, blue, and how solid it is. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
}

/** A file whose headers have been read, and none of its pixels. */
export interface PictureFile {
  readonly width: number;
  readonly height: number;
  /** One for each frame. */
  readonly durationsMs: readonly number[];
  readonly plays: number;
  /** A format that smudges colours cannot hold pixel art. */
  readonly isLossy: boolean;
  /** Decodes a frame at a time. Each may be drawn over the one before, so use it before asking for the next. */
  bitmaps(): Iterable<Bitmap>;
}

export interface Format {
  readonly name: string;
  /** Tried on `beginningOf` the file. */
  readonly signature: RegExp;
  open(bytes: Uint8Array): PictureFile;
}

/** Its message follows "Cannot use FILE: ". */
export class PictureError extends ArcadeError {}

export const cutShort = (): PictureError => new PictureError('the file is cut short. Download or copy it again.');

/** A character for each byte. */
export const asText = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export const beginningOf = (bytes: Uint8Array): string => asText(bytes.subarray(0, 512));

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
