// Files from the user's disk, as the editors take them.
import { UsageError } from '../../../core/errors.js';
import { quoted } from '../../../core/text.js';
import { pictureImport } from '../../../own-games/inline-picture.js';
import { textIn } from './drafts.js';

const mostPictureBytes = 10_000_000;
const longestPictureSide = 256;

export const isPicture = ({ name }: File): boolean => /\.(png|jpe?g|gif)$/i.test(name);

export async function textOfFile(file: File): Promise<string> {
  const text = textIn(new Uint8Array(await file.arrayBuffer()));
  if (text.includes('\0') || text.startsWith('{\\rtf')) {
    throw new UsageError(`${quoted(file.name)} is not plain text. Save it as plain text (UTF-8), from a text editor.`);
  }
  return text;
}

/** The line that puts a picture in a game's own text. */
export async function importOfPicture(file: File): Promise<string> {
  const tooLarge = new UsageError(
    `${quoted(file.name)} is too large for a sprite. Make it at most ${longestPictureSide} pixels each way.`,
  );
  if (file.size > mostPictureBytes) throw tooLarge;
  const picture = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch((cause: unknown) => {
    throw new UsageError(`${quoted(file.name)} cannot be read as a picture. Save it again as a PNG.`, { cause });
  });
  if (Math.max(picture.width, picture.height) > longestPictureSide) throw tooLarge;
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  return pictureImport(file.name, new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}
