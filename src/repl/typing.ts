// What the terminal's prompt and the page's have in common. It needs no evaluator, which in the page is in a worker.
import type { Completion } from './scope.js';

export const longestStatement = 100_000;

export const promptSign = (isUnfinished: boolean): string => (isUnfinished ? '... ' : '> ');

/** An entered line as the log shows it. */
export const echoOf = (line: string, isUnfinished: boolean): string =>
  promptSign(isUnfinished) + line.replaceAll('\n', `\n${promptSign(true)}`);

/** What Tab does: it types `more`, or if it has nothing to add, shows the `choices`. */
export function tabbed({ stem, names }: Completion): { more: string; choices?: string } {
  let common = names[0] ?? '';
  while (!names.every((name) => name.startsWith(common))) common = common.slice(0, -1);
  const more = common.slice(stem.length);
  return more === '' && names.length > 1 ? { more, choices: names.join('  ') } : { more };
}

/** Runs jobs one at a time, so that a line waits for the `await` of the one before. No job may reject. */
export class JobQueue {
  readonly #waiting: (() => Promise<void>)[] = [];
  #isRunning = false;

  constructor(private readonly onIdle: () => void) {}

  get isRunning(): boolean {
    return this.#isRunning;
  }

  add(job: () => Promise<void>): void {
    this.#waiting.push(job);
    if (!this.#isRunning) void this.#runAll();
  }

  /** Drops those that have not started. */
  clear(): void {
    this.#waiting.length = 0;
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) await job();
    this.#isRunning = false;
    this.onIdle();
  }
}
