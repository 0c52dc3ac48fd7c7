// What is known of a game before it is loaded, and how one is found among a thousand: by group, or by search.
import { capitalised } from '../core/text.js';
import { type Game, titleOf } from './game.js';

export interface Listing {
  readonly name: string;
  readonly title: string;
  readonly author?: string;
  /** Its folder, or what kind of game it is, such as "puzzle". */
  readonly tags: readonly string[];
}

export const listingOf = (game: Game): Listing => ({ name: game.name, title: titleOf(game), tags: [] });

export interface Group<Item extends Listing = Listing> {
  readonly label: string;
  /** In the order of their titles. */
  readonly games: readonly Item[];
}

/** A pot's travel has room for about this many entries, and so has a person's patience. */
const longestList = 20;
const leastToSplitByInitial = 200;
const leastInGroup = 2;
const rangeLetters = 6;

/** Without case, accents or punctuation, which nobody remembers. */
function plain(text: string): string {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return bare.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
}

export function byTitle<Item extends Listing>(listings: readonly Item[]): Item[] {
  const keyed = listings.map((listing) => ({ listing, key: `${plain(listing.title)} ${listing.name}` }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ listing }) => listing);
}

function groupedBy<Item extends Listing>(games: readonly Item[], labelsOf: (game: Item) => string[]): Group<Item>[] {
  const groups = new Map<string, Item[]>();
  for (const game of games) {
    for (const label of new Set(labelsOf(game)))
      groups
        .set(label, groups.get(label) ?? [])
        .get(label)
        ?.push(game);
  }
  return [...groups].map(([label, members]) => ({ label, games: members }));
}

/** All the games, then those of the commonest tags. */
export function groupsOf<Item extends Listing>(games: readonly Item[]): Group<Item>[] {
  const tagged = groupedBy(games, ({ tags }) => tags.map((tag) => capitalised(plain(tag))))
    .filter((group) => group.label && group.games.length >= leastInGroup && group.games.length < games.length)
    .sort((a, b) => b.games.length - a.games.length);
  return [{ label: 'All games', games }, ...tagged.slice(0, longestList - 1)];
}

/** A long list as shorter ones: by initial, or in runs such as "Maze - Mine". A short one has no parts. */
export function partsOf<Item extends Listing>({ games }: Group<Item>): Group<Item>[] {
  if (games.length <= longestList) return [];
  const byInitial = groupedBy(games, ({ title }) => [/^[a-z]/.exec(plain(title))?.[0].toUpperCase() ?? 'Others']);
  if (games.length >= leastToSplitByInitial && byInitial.length > 1) return byInitial;
  const count = Math.min(longestList, Math.ceil(games.length / longestList));
  const start = (game?: Item): string =>
    capitalised([...plain(game?.title ?? '')].slice(0, rangeLetters).join('').trim());
  return Array.from({ length: count }, (_, part) => {
    const run = games.slice(Math.floor((part * games.length) / count), Math.floor(((part + 1) * games.length) / count));
    return { label: `${start(run[0])} - ${start(run.at(-1))}`, games: run };
  });
}

const searchTexts = new WeakMap<Listing, { readonly title: string; readonly all: string }>();

function searchTextsOf(listing: Listing): { readonly title: string; readonly all: string } {
  const { title, name, author = '', tags } = listing;
  const texts = searchTexts.get(listing) ?? {
    title: plain(title),
    all: plain([title, name, author, ...tags].join(' ')),
  };
  searchTexts.set(listing, texts);
  return texts;
}

/** The games that have every word in their title, name, author or tags. Those whose title starts so come first. */
export function search<Item extends Listing>(games: readonly Item[], text: string): Item[] {
  const wanted = plain(text);
  const words = wanted.split(' ');
  const rank = (game: Item): number => {
    const { title } = searchTextsOf(game);
    return [title === wanted, title.startsWith(wanted), title.includes(wanted), true].indexOf(true);
  };
  return games
    .filter((game) => words.every((word) => searchTextsOf(game).all.includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}
