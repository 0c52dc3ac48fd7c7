// The worker that is the page's console. Like a process, it runs one console: another rig or board gets a new worker.
import { expose } from 'comlink';
import type { ArcadeConsole } from '../../app/console.js';
import { doConfinedWork } from '../../confined/index.js';
import { Lifetime } from '../../core/lifetime.js';
import { browserHost } from '../../hosts/browser/index.js';
import { inWorker } from '../../hosts/browser/storage.js';
import type { Storage } from '../../store/storage.js';
import type { PageSide, StartOptions } from '../protocol.js';
import { filesService } from './files.js';
import { type PromptService, startPrompt } from './prompt/index.js';
import { type Findings, PageGames } from './games.js';
import { listShippedRigs, reportOnRig } from './rig-report.js';
import { openSession } from './session.js';

const lifetime = new Lifetime();
const ended = lifetime.run(() => lifetime.ended);
let arcade: ArcadeConsole | undefined;
let prompt: PromptService | undefined;
let games: PageGames | undefined;

const service = {
  ...filesService(() => arcade),
  accept: (line: string) => prompt?.accept(line),
  complete: (text: string) => prompt?.complete(text),
  interrupt: () => prompt?.interrupt() ?? false,
  /** For a second copy of this worker, which runs no console. See `ConfinedWorker`. */
  doConfinedWork,
  /** Resolves once the console is running. */
  async start(
    options: StartOptions,
    view: MessagePort,
    page: PageSide,
    storage: Storage,
    ownScript: string,
  ): Promise<void> {
    const host = browserHost(inWorker(storage), ownScript);
    games = new PageGames(options.contents.games, host.storage, (text) => page.log({ text, kind: 'notice' }));
    arcade = await openSession(options, view, { host, page, lifetime, games });
    prompt = startPrompt(arcade, { host, page, lifetime, games });
  },
  /** The name of the game on screen. */
  playing: (): string | undefined => arcade?.engine.game?.name,
  /** Reads the kept games again, and starts the one that is named. Says whether it started. */
  refreshGames: async (run?: string): Promise<boolean> => (arcade && games?.refresh(arcade, run)) ?? false,
  watchProblems: (listener: (findings: Findings) => void): void => games?.watch(listener),
  shippedRigs: listShippedRigs,
  reportOnRig,
  /** Stores the game on screen as it stands. */
  async save(): Promise<void> {
    arcade?.engine.save();
    await arcade?.flush();
  },
  /** Saves, turns the parts off and closes the port. Gives the name of the game that was being played. */
  async quit(): Promise<string | undefined> {
    lifetime.quit();
    await ended;
    return arcade?.engine.game?.name;
  },
};
export type ConsoleService = typeof service;

expose(service);
