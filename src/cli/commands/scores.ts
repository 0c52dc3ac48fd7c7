import { columns } from '../../core/columns.js';
import { nearest, printable, quoted } from '../../core/text.js';
import { games } from '../../games/index.js';
import { folderStorage } from '../../hosts/node/storage.js';
import { ScoreStore, type ScoreTable } from '../../store/scores.js';

export interface ScoresOptions {
  readonly dataDir: string;
  /** Only this game's tables. */
  readonly game?: string;
}

function localDay(isoDate: string): string {
  const date = new Date(isoDate);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

function tableText({ game, classic, table, isTime, entries }: ScoreTable): string {
  const details = [table, classic && 'classic'].filter(Boolean).join(', ');
  const rows = entries.map(({ name, score, date }, index) => [
    `${index + 1}.`,
    printable(name) || '----',
    isTime ? `${score} s` : String(score),
    localDay(date),
  ]);
  return [printable(details ? `${game} (${details})` : game), ...columns(rows, [0, 2]).map((row) => `  ${row}`)].join(
    '\n',
  );
}

/** Prints the high scores. */
export async function scores({ dataDir, game }: ScoresOptions): Promise<void> {
  const store = new ScoreStore(folderStorage(dataDir), console.error);
  await store.refresh();
  const all = store.all();
  const typed = game?.toLowerCase();
  const names = [typed, games.find(({ alias }) => alias === typed)?.name];
  const chosen = all.filter((table) => typed === undefined || names.includes(table.game.toLowerCase()));
  if (chosen.length > 0) return console.log(chosen.map(tableText).join('\n\n'));
  const meant =
    game &&
    nearest(
      game,
      all.map((table) => table.game),
    );
  const hint = meant ? `Did you mean ${quoted(meant)}?` : 'Finish a game to set one.';
  console.log(`No high scores${game ? ` for ${quoted(game)}` : ''} in ${printable(dataDir)} yet. ${hint}`);
}
