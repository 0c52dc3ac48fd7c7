import { basename } from 'node:path';
import { pictureGame } from '../../app/pictures.js';
import { printable } from '../../core/text.js';
import { loadPictures } from '../../hosts/node/picture-file.js';
import { userFolder } from '../../hosts/node/storage.js';
import type { Animation, PictureRequest, Scaling } from '../../pictures/request.js';
import type { PlayOptions } from '../options.js';

export interface ShowOptions extends PlayOptions {
  readonly scaling?: Scaling;
}

/** Shows a picture until the user quits. */
export async function show(path: string, options: ShowOptions): Promise<void> {
  const load = (requests: PictureRequest[]): Promise<Animation[]> => loadPictures(path, requests, userFolder());
  // The displays' sizes are not known until the board is open, and a wrong file should not wait for that.
  await load([]);
  const { play } = await import('./play.js');
  return play(options, { makeGame: (arcade) => pictureGame(arcade, printable(basename(path)), load, options.scaling) });
}
