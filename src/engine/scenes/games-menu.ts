import type { Game, GameOptions, Mode } from '../game.js';
import { titleOf } from '../wording.js';
import type { Menu } from './menu.js';

type Settings = GameOptions['settings'];

export interface GamesMenu {
  readonly games: readonly Game[];
  /** From the command line. */
  readonly settings: Settings;
  open(menu: Menu): void;
  play(game: Game, settings: Settings): void;
}

function modesMenu(host: GamesMenu, game: Game, modes: readonly Mode[]): Menu {
  // A mode settles everything that the modes differ in, whatever the command line said.
  const settled = new Set(modes.flatMap(({ settings }) => Object.keys(settings)));
  const others = Object.fromEntries(Object.entries(host.settings).filter(([key]) => !settled.has(key)));
  const back = (): void => host.open(gamesMenu(host, game));
  const entries = modes.map(({ label, settings }) => ({
    label,
    take: () => host.play(game, { ...others, ...settings }),
  }));
  return { phase: 'menu', heading: titleOf(game), entries: [...entries, { label: 'Back', take: back }], back };
}

/** The games, then the modes of the one that is chosen. */
export function gamesMenu(host: GamesMenu, latest?: Game): Menu {
  const games = host.games.filter(({ unlisted }) => !unlisted);
  const entries = games.map((game) => ({
    label: titleOf(game),
    take: () => (game.modes?.length ? host.open(modesMenu(host, game, game.modes)) : host.play(game, host.settings)),
  }));
  const first = Math.max(
    0,
    games.findIndex((game) => game === latest),
  );
  return { phase: 'menu', heading: 'j5-arcade', entries, first };
}
