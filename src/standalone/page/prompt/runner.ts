// Hands lines to the worker's prompt in turn, and copes with a worker that is stuck or replaced.
import type { Remote } from 'comlink';
import { atMost, wallClock } from '../../../core/clock.js';
import { messageOf } from '../../../core/errors.js';
import type { Completion } from '../../../repl/scope.js';
import { echoOf, JobQueue } from '../../../repl/typing.js';
import { loopLimitMs } from '../../protocol.js';
import type { ConsoleService } from '../../worker/main.js';
import type { PageContext } from '../tools.js';

/** By then any loop has met its own limit. */
const mostStopMs = loopLimitMs + 1000;

export class Runner {
  isUnfinished = false;
  isStopping = false;
  readonly #jobs = new JobQueue(() => this.onChange());
  #hasRunLines = false;

  constructor(
    private readonly context: Pick<PageContext, 'worker' | 'log'>,
    private readonly onChange: () => void,
  ) {
    context.worker.addEventListener('change', () => {
      const text = "The console has started again, without the prompt's variables, timers and pokes.";
      if (this.#hasRunLines) context.log.add({ kind: 'output', text });
      this.#hasRunLines = this.isUnfinished = false;
      onChange();
    });
  }

  get isRunning(): boolean {
    return this.#jobs.isRunning;
  }

  run(line: string): void {
    this.#jobs.add(async () => {
      if (line !== '') this.context.log.add({ kind: 'output', text: echoOf(line, this.isUnfinished), isEcho: true });
      const isUnfinished = await this.#ask((service) => {
        this.#hasRunLines = true;
        return service.accept(line);
      });
      this.isUnfinished = isUnfinished ?? false;
    });
    this.onChange();
  }

  complete(text: string): Promise<Completion | undefined> {
    return this.#ask((service) => service.complete(text));
  }

  /** Stops the running line, and drops those entered after it. What no limit stops, such as a slow regex, costs the worker. */
  async stop(): Promise<void> {
    if (this.isStopping) return;
    const { worker, log } = this.context;
    const wasBusy = this.isRunning;
    this.#jobs.clear();
    this.isStopping = true;
    this.onChange();
    const answer = await this.#ask((service) =>
      atMost(wallClock, mostStopMs, service.interrupt()).then((hadWork) => hadWork ?? 'stuck'),
    );
    if (answer === 'stuck') {
      log.add({
        kind: 'error',
        text: 'That code would not stop, so the console is starting again. The last save is kept.',
      });
      await worker.start();
    } else if (answer === false && !wasBusy) {
      log.add({ kind: 'output', text: 'No line is running. clearInterval stops a timer, and .exit stops them all.' });
    }
    this.isStopping = this.isUnfinished = false;
    this.onChange();
  }

  /** Gives nothing if the worker is replaced before it answers. */
  async #ask<Result>(question: (service: Remote<ConsoleService>) => Promise<Result>): Promise<Result | undefined> {
    const { worker, log } = this.context;
    const done = new AbortController();
    const replaced = (): Promise<undefined> =>
      new Promise((resolve) => worker.addEventListener('change', () => resolve(undefined), { signal: done.signal }));
    try {
      return await worker.use((service) => Promise.race([question(service), replaced()]));
    } catch (error) {
      log.add({ kind: 'error', text: messageOf(error) });
      return undefined;
    } finally {
      done.abort();
    }
  }
}
