// What the prompt prints, on its way to the page.
import { format, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import type { LogLine } from '../../protocol.js';

const mostUnderWay = 100;
const mostWaiting = 800;
const longestText = 20_000;

/** A loop can print far faster than a page can show. Then the newest lines wait, and the rest are counted. */
export class Output {
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #waiting: LogLine[] = [];
  #droppedCount = 0;

  /** `send` gives a promise that the page has the line. */
  constructor(private readonly send: (line: LogLine) => unknown) {}

  add(kind: LogLine['kind'], whole: string): void {
    const cut = whole.length > longestText ? `... (${whole.length - longestText} more characters)` : '';
    const line = { kind, text: stripVTControlCharacters(whole.slice(0, longestText)) + cut || ' ' };
    if (this.#waiting.length === 0 && this.#underWay.size < mostUnderWay) return this.#post(line);
    if (this.#waiting.push(line) <= mostWaiting) return;
    this.#waiting.shift();
    this.#droppedCount++;
  }

  /** Resolves when the page has every line so far. */
  async flush(): Promise<void> {
    // Those that wait are sent once the others have arrived.
    await Promise.all(this.#underWay);
    await Promise.all(this.#underWay);
  }

  #post(line: LogLine): void {
    const arrived = Promise.resolve(this.send(line)).finally(() => {
      this.#underWay.delete(arrived);
      if (this.#underWay.size === 0) this.#postWaiting();
    });
    this.#underWay.add(arrived);
  }

  #postWaiting(): void {
    if (this.#droppedCount > 0) this.#post({ kind: 'output', text: `... ${this.#droppedCount} lines are left out.` });
    this.#droppedCount = 0;
    for (const line of this.#waiting.splice(0)) this.#post(line);
  }
}

/** The methods of `console` that print, as Node words them. */
export function consoleOver(output: Output): Partial<Console> {
  const log = (...values: unknown[]): void => output.add('output', format(...values));
  const counts = new Map<string, number>();
  const startsMs = new Map<string, number>();
  const timeLog = (label = 'default'): void =>
    log(`${label}: ${(performance.now() - (startsMs.get(label) ?? NaN)).toFixed(1)}ms`);
  return {
    ...Object.fromEntries(['log', 'info', 'debug', 'warn', 'error', 'trace', 'group'].map((name) => [name, log])),
    dir: (value, options) => log(inspect(value, options)),
    table: (rows) => log(rows),
    assert: (isTrue, ...values) => isTrue || log('Assertion failed', ...values),
    count: (label = 'default') => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    countReset: (label = 'default') => counts.delete(label),
    time: (label = 'default') => startsMs.set(label, performance.now()),
    timeLog,
    timeEnd: timeLog,
  };
}
