import { wrap } from 'comlink';
import script from 'embedded:slow-work';
import type { GameWorker } from '../../app/host.js';
import { checkedAnswer, isBuiltInWork } from '../../app/work.js';
import { confinedWork } from '../../confined/index.js';
import type { WorkRequest } from '../../engine/game-run.js';
import type { Command } from '../../engine/input.js';
import { ConfinedWorker } from './confined-worker.js';
import { startWorker } from './script-worker.js';
import type { SlowWork } from './slow-work.js';

/** Comlink's own types go on for ever over a type such as `Json`. */
type Remote = {
  [Name in keyof SlowWork]: (...args: Parameters<SlowWork[Name]>) => Promise<ReturnType<SlowWork[Name]>>;
};

export function startSlowWork(): { readonly remote: Remote; stop(): void } {
  const worker = startWorker(script);
  return { remote: wrap(worker) as unknown as Remote, stop: () => worker.terminate() };
}

/** One worker, started when it is first needed and kept while it is idle. */
export class BrowserGameWorker implements GameWorker {
  #worker: ReturnType<typeof startSlowWork> | undefined;
  #isBusy = false;
  readonly #confined: ConfinedWorker;

  constructor(ownScript: string) {
    this.#confined = new ConfinedWorker(ownScript);
  }

  async run(asked: WorkRequest): Promise<Command> {
    const { game, request } = asked;
    const confined = confinedWork(asked, (order) => this.#confined.run(order));
    if (confined) return confined;
    if (this.#isBusy) this.close();
    if (!isBuiltInWork(game))
      return checkedAnswer(
        game,
        game.work?.(request, () => performance.now()),
      );
    const { remote } = (this.#worker ??= startSlowWork());
    this.#isBusy = true;
    return checkedAnswer(game, await remote.work(game.name, request).finally(() => (this.#isBusy = false)));
  }

  close(): void {
    this.#confined.close();
    this.#worker?.stop();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
