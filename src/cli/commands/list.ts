import { columns } from '../../core/columns.js';
import { printable, quoted } from '../../core/text.js';
import { commandOf, type Game } from '../../engine/game.js';
import { byTitle, groupsOf, type Listing, listingOf, search } from '../../engine/listing.js';
import { meantFor, webDisplay } from '../../engine/placement.js';
import { games } from '../../games/index.js';
import { wrapped } from '../../graphics/text.js';
import { KeptGames } from '../../hosts/node/menu/kept-games.js';
import { displayKinds } from '../../rig/rig.js';

/** With its label, a line fits a terminal of 80 columns. */
const textColumns = 66;
const mostInFull = 30;

function describe(game: Game): string {
  const wrap = (text: string, indent = ''): string[] =>
    wrapped(text, (line) => line.length <= textColumns - indent.length).map((line, at) => (at ? indent + line : line));
  const [favourite, ...others] = meantFor(game, [...displayKinds, webDisplay]).map(({ kind }) => kind);
  const keys = (game.keys ?? []).map(({ keys: [key], label }) => `${key}: ${label}`);
  const facts: [label: string, lines: string[]][] = [
    ['displays', wrap([`${favourite} (favourite)`, ...others].join(', '))],
    ['modes', wrap((game.modes ?? []).map(({ label }) => label).join(', '))],
    ['controls', (game.controls ?? []).flatMap(({ help }) => wrap(help, '  '))],
    ['own keys', wrap(keys.join(', '))],
  ];
  const rows = facts.flatMap(([label, lines]) => lines.map((line, at) => [at === 0 ? label : '', line]));
  return [`${commandOf(game)}: ${game.summary}`, ...columns(rows).map((row) => `  ${row}`)].join('\n');
}

function table(listings: readonly Listing[]): string[] {
  const rows = listings.map(({ name, title, author }) => [name, author ? `${title}, by ${author}` : title]);
  return columns(rows.map((row) => row.map(printable))).map((row) => `  ${row}`);
}

/** Too many to read are summed up by group. */
function describeKept(kept: readonly Listing[]): string[] {
  if (kept.length <= mostInFull) return ['Your games:', ...table(kept)];
  const groups = groupsOf(kept).slice(1);
  const counts = groups.map(({ label, games }) => `${label.toLowerCase()}\u00a0(${games.length})`).join(', ');
  return [
    `You have added ${kept.length} games. "j5-arcade list WORDS" searches their titles, authors`,
    'and groups, and "j5-arcade list all" prints them all.',
    ...wrapped(counts, (line) => line.length <= textColumns).map((line) => `  ${line.replaceAll('\u00a0', ' ')}`),
  ];
}

/** Prints the games, with their displays and controls. With words, it prints the games that match them. */
export function list(words: readonly string[], dataDir: string): void {
  const kept = byTitle(new KeptGames(dataDir).list(console.error));
  const text = words.join(' ');
  if (text === '') {
    const ending =
      'Play one with "j5-arcade NAME". Any one line of controls is enough, and the\nkeyboard always works.';
    const own = kept.length > 0 ? [describeKept(kept).join('\n')] : [];
    return console.log([...games.map(describe), ...own, ending].join('\n\n'));
  }
  const all = [...games.map((game) => ({ ...listingOf(game), name: commandOf(game) })), ...kept];
  const found = text.toLowerCase() === 'all' ? all : search(all, text);
  console.log(found.length > 0 ? table(found).join('\n') : `No game matches ${quoted(text)}. Try fewer letters.`);
}
