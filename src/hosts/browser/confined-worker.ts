import { wrap } from 'comlink';
import type { doConfinedWork, WorkOrder, WorkResult } from '../../confined/index.js';
import { startWorker } from './script-worker.js';

/** A game may ask for something new on every tick, and a worker is slow to start, so a job gets this long to end by itself. */
const patienceMs = 1000;

interface Job {
  readonly order: WorkOrder;
  resolve(result: WorkResult): void;
  reject(error: unknown): void;
}

/** Does the `work` of confined games, one job at a time. Only the latest is sure to be answered. */
export class ConfinedWorker {
  #thread: { readonly worker: Worker; readonly run: typeof doConfinedWork } | undefined;
  #next: Job | undefined;
  #isBusy = false;
  #impatience: ReturnType<typeof setTimeout> | undefined;

  /** `script` is the console's own, which has QuickJS in it already. Another would put that in the page twice. */
  constructor(private readonly script: string) {}

  run(order: WorkOrder): Promise<WorkResult> {
    return new Promise((resolve, reject) => {
      this.#next = { order, resolve, reject };
      if (this.#isBusy) this.#impatience ??= setTimeout(() => (this.#stop(), this.#startNext()), patienceMs);
      else this.#startNext();
    });
  }

  close(): void {
    this.#next = undefined;
    this.#stop();
    this.#startNext();
  }

  #stop(): void {
    this.#thread?.worker.terminate();
    this.#thread = undefined;
  }

  #startNext(): void {
    const job = this.#next;
    clearTimeout(this.#impatience);
    this.#next = this.#impatience = undefined;
    this.#isBusy = job !== undefined;
    if (!job) return;
    if (!this.#thread) {
      const worker = startWorker(this.script);
      const remote = wrap(worker) as unknown as { doConfinedWork: typeof doConfinedWork };
      this.#thread = { worker, run: (order) => remote.doConfinedWork(order) };
    }
    const thread = this.#thread;
    void thread
      .run(job.order)
      .then(job.resolve, job.reject)
      .then(() => thread === this.#thread && this.#startNext());
  }
}
