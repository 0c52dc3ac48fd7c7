import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { GameWorker } from '../../app/host.js';
import { checkedAnswer, isBuiltInWork } from '../../app/work.js';
import type { WorkRequest } from '../../engine/game-run.js';
import type { Command } from '../../engine/input.js';
import { bundleOf } from '../../own-games/index.js';
import { packageFile } from './package-files.js';
import type { WorkOrder } from './work.worker.js';

/** One worker thread, started when it is first needed and kept while it is idle. */
export class ThreadWorker implements GameWorker {
  #idle: Worker | undefined;
  #busy: Worker | undefined;

  async run({ game, request, options }: WorkRequest): Promise<Command> {
    void this.#busy?.terminate();
    const order = isBuiltInWork(game) ? game.name : bundleOf(game);
    // A game that was typed at the prompt has no file for a thread to load.
    const command = order
      ? await this.#inThread({ game: order, request, seed: options?.seed, startMs: options?.startMs })
      : game.work?.(request, () => performance.now());
    return checkedAnswer(game, command);
  }

  async #inThread(order: WorkOrder): Promise<Command | undefined> {
    const worker = this.#idle ?? new Worker(packageFile('dist', 'work.worker.js'));
    this.#idle = undefined;
    this.#busy = worker;
    worker.postMessage(order);
    const answered = new AbortController();
    const { signal } = answered;
    // A thread that has ended gives no answer, which is told as one that is no command.
    const ended = once(worker, 'exit', { signal }).then(() => undefined);
    const answer: Command[] | undefined = await Promise.race([once(worker, 'message', { signal }), ended]).finally(() =>
      answered.abort(),
    );
    if (!answer) return undefined;
    const [command] = answer;
    if (worker === this.#busy) [this.#idle, this.#busy] = [worker, undefined];
    return command;
  }

  close(): void {
    for (const worker of [this.#idle, this.#busy]) void worker?.terminate();
    this.#idle = this.#busy = undefined;
  }
}
