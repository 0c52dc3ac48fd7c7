import type { Repl } from '../../repl/repl.js';
import { echoOf, JobQueue, longestStatement, promptSign, tabbed } from '../../repl/typing.js';
import type { Key } from './key-decoder.js';
import { LineEditor } from './line-editor.js';
import type { Log } from './log.js';

export interface PromptOptions {
  readonly repl: Repl;
  readonly log: Log;
  /** A line's output, or a list of completions, is all in the log. */
  onAnswer(): void;
}

/** Edits lines, and runs those entered one at a time. */
export class Prompt {
  readonly #editor = new LineEditor();
  readonly #options: PromptOptions;
  readonly #jobs = new JobQueue(() => this.#options.onAnswer());

  constructor(options: PromptOptions) {
    this.#options = options;
  }

  get isEmpty(): boolean {
    return this.#editor.text === '';
  }

  get isRunning(): boolean {
    return this.#jobs.isRunning;
  }

  press({ name, text }: Key): void {
    if (text !== undefined) this.#type(text.replace(/\r\n?/g, '\n'));
    else if (name === 'enter') this.#enter(this.#editor.take().trimEnd());
    else if (name === 'tab') this.#complete();
    else this.#editor.edit(name);
  }

  /** Runs a job in turn with the lines. */
  enqueue(job: () => Promise<void>): void {
    this.#jobs.add(job);
  }

  clear(): void {
    this.#editor.clear();
  }

  /** Stops the running line, and drops those entered after it. False if there was nothing to stop. */
  interrupt(): boolean {
    this.#jobs.clear();
    return this.#options.repl.interrupt();
  }

  row(columns: number): { text: string; cursor: number } {
    const sign = promptSign(this.#options.repl.isUnfinished).slice(0, columns);
    const { text, cursor } = this.#editor.window(Math.max(1, columns - sign.length));
    return { text: sign + text, cursor: sign.length + cursor };
  }

  #type(text: string): void {
    if (this.#editor.text.length + text.length <= longestStatement) return this.#editor.insert(text);
    const refusal = `Too long: a line can have ${longestStatement} characters. Put it in a file for --load.`;
    this.#options.log.add(refusal, { emphasis: 'error' });
  }

  #enter(line: string): void {
    const { log, repl } = this.#options;
    this.enqueue(() => {
      if (line !== '') log.add(echoOf(line, repl.isUnfinished), { emphasis: 'faint' });
      log.mark();
      return repl.accept(line);
    });
  }

  #complete(): void {
    const { repl, log, onAnswer } = this.#options;
    const { more, choices } = tabbed(repl.complete(this.#editor.before));
    this.#editor.insert(more);
    if (choices === undefined) return;
    log.mark();
    log.add(choices);
    onAnswer();
  }
}
