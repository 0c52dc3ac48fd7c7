// Which of the data folder's files are the user's own, and so go into a backup and may come out of one.
import { mostBytes as mostPictureBytes } from '../../pictures/request.js';
import { mostSaveBytes } from '../../store/saved-games.js';
import { mostGameBytes } from '../contents.js';

export interface Kind {
  readonly title: string;
  readonly pattern: RegExp;
  readonly mostBytes: number;
}

export const kinds = {
  game: { title: 'Games', pattern: /^games\/[^/]+\.[cm]?[jt]s$/i, mostBytes: mostGameBytes },
  rig: { title: 'Rig', pattern: /^rig\.yaml$/, mostBytes: 1024 * 1024 },
  picture: { title: 'Pictures', pattern: /^pictures\/[^/]+\.(png|jpe?g|gif)$/i, mostBytes: mostPictureBytes },
  save: { title: 'Saved games', pattern: /^saves\/[^/]+\.json$/, mostBytes: mostSaveBytes },
  score: { title: 'High scores', pattern: /^scores\/[^/]+\.json$/, mostBytes: 4096 },
  draft: { title: 'Unsaved text from the editor', pattern: /^drafts\/[^/]+\.json$/, mostBytes: 4 * mostGameBytes },
  older: {
    title: 'Replaced and removed',
    pattern: /^removed-games\/.|^(rig\.yaml|(pictures|saves|scores|drafts)\/[^/]+)\.(old|damaged)-\d+$/,
    mostBytes: mostPictureBytes,
  },
} satisfies Record<string, Kind>;

const longestPath = 240;

/** One that stays inside the folder that it is unpacked in, on any system. */
export const isSafePath = (path: string): boolean =>
  path.length <= longestPath && path.split('/').every((name) => /^(?!\.)[^\p{Cc}\\:*?"<>|]+$/u.test(name));

export const kindOf = (path: string): Kind | undefined =>
  isSafePath(path) ? Object.values(kinds).find(({ pattern }) => pattern.test(path)) : undefined;

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function sizeInWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.floor(bytes / 1e5) / 10} MB`;
}
