// A game that comes in a link, or in a copy of the page, is played at once. It is kept only if the user says so.
import { html, nothing, render } from 'lit';
import { describeSource } from '../../../app/game-sources.js';
import { messageOf } from '../../../core/errors.js';
import { focusStage } from '../../../ui/web/page/model.js';
import type { GameText } from '../../contents.js';
import { guestName } from '../../game-names.js';
import type { StartOptions } from '../../protocol.js';
import { KeptGames } from '../editor/kept-games.js';
import type { PageContext } from '../tools.js';
import { gameInFragment } from './link.js';

async function offerToKeep(game: GameText, root: HTMLElement, { storage, log }: PageContext): Promise<void> {
  const kept = new KeptGames(storage);
  function close(): void {
    render(nothing, root);
    focusStage();
  }
  async function keep(): Promise<void> {
    close();
    try {
      const { fileName } = (await kept.holding(game.text)) ?? (await kept.add(game));
      log.add({ text: `It is kept as ${fileName}, in the menu and under "Editor".`, kind: 'notice' });
    } catch (error) {
      log.add({ text: messageOf(error), kind: 'error' });
    }
  }
  const offer = html`<section class="banner" aria-label="A shared game">
    <p><bdi>${describeSource(game.fileName, game.text).title}</bdi> was shared with you. Keep it with your games?</p>
    <button class="choice first" @click=${keep}>Keep it</button>
    <button class="choice" @click=${close}>Not now</button>
  </section>`;
  render((await kept.holding(game.text)) ? nothing : offer, root);
}

/** Gives what the console should start with. A link that is pasted later, over this one, starts it again. */
export function receiveSharedGame(root: HTMLElement, context: PageContext): Partial<StartOptions> {
  const { worker, log } = context;
  const refuse = (error: unknown): undefined => void log.add({ text: messageOf(error), kind: 'error' });
  function linked(): GameText | undefined {
    try {
      return gameInFragment(location.hash);
    } catch (error) {
      return refuse(error);
    }
  }
  function welcome(game: GameText): Partial<StartOptions> {
    const { contents } = worker.options;
    const isCarried = contents.games.some(({ fileName, text }) => fileName === game.fileName && text === game.text);
    offerToKeep(game, root, context).catch(refuse);
    const games = isCarried ? contents.games : [...contents.games, game];
    return { contents: { ...contents, games }, game: guestName(game), resume: true };
  }
  addEventListener('hashchange', () => {
    const game = linked();
    if (game) void worker.start(welcome(game));
  });
  const { games, opensOnGame } = context.contents;
  const game = linked() ?? (opensOnGame ? games[0] : undefined);
  return game ? welcome(game) : {};
}
