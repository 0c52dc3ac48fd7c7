// Where the page's games are kept, and the names that their scores and saves go by.
import { stemOf } from '../app/game-sources.js';
import { checksum } from '../store/storage.js';
import type { GameText } from './contents.js';

export const gamesFolder = 'games';

export const isScript = (fileName: string): boolean => /\.[cm]?[jt]s$/i.test(fileName);

/** The editor's lines all end in \n. */
export const withPlainLines = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Stands for a text, however its lines end. */
export const versionOf = (text: string): string => checksum(withPlainLines(text));

/**
 * A guest is a game that came in the page or in a link. No kept game's name has a slash, and the rest tells a guest
 * from another of its name, so it shares scores and saves with no other game.
 */
export const guestName = ({ fileName, text }: GameText): string =>
  `shared/${stemOf(fileName).slice(0, 30)}-${versionOf(text).slice(0, 12)}`;
