// Decodes one picture, away from the game loop. Only this bundle holds the decoders.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../core/errors.js';
import { readPictures } from '../../pictures/index.js';
import type { Animation, PictureRequest } from '../../pictures/request.js';

export interface PictureOrder {
  readonly bytes: Uint8Array;
  readonly requests: readonly PictureRequest[];
}

export type PictureReply = { readonly animations: Animation[] } | { readonly refusal: string };

function replyTo({ bytes, requests }: PictureOrder): PictureReply {
  try {
    return { animations: readPictures(bytes, requests) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

// omggif prints a warning for faults that browsers pass over, and it would land in the middle of the terminal's picture.
console.log = () => undefined;
parentPort?.postMessage(replyTo(workerData));
