import type { Key } from './key-decoder.js';
import { LineEditor } from './line-editor.js';
import type { Log } from './log.js';

/** What runs the lines. */
export interface Interpreter {
  readonly isUnfinished: boolean;
  accept(line: string): Promise<void>;
  /** False if there was nothing to interrupt. */
  interrupt(): boolean;
  complete(text: string): { readonly stem: string; readonly names: readonly string[] };
}

export interface PromptOptions {
  readonly interpreter: Interpreter;
  readonly longestLine: number;
  readonly log: Log;
  /** A line's output, or a list of completions, is all in the log. */
  onAnswer(): void;
}

function commonStart([first = '', ...others]: readonly string[]): string {
  let common = first;
  while (!others.every((name) => name.startsWith(common))) common = common.slice(0, -1);
  return common;
}

/** Edits lines, and runs those entered one at a time. */
export class Prompt {
  readonly #editor = new LineEditor();
  readonly #options: PromptOptions;
  readonly #waiting: (() => Promise<void>)[] = [];
  #isRunning = false;

  constructor(options: PromptOptions) {
    this.#options = options;
  }

  get isEmpty(): boolean {
    return this.#editor.text === '';
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  press({ name, text }: Key): void {
    if (text !== undefined) this.#type(text.replace(/\r\n?/g, '\n'));
    else if (name === 'enter') this.#enter(this.#editor.take().trimEnd());
    else if (name === 'tab') this.#complete();
    else this.#editor.edit(name);
  }

  /** Runs a job in turn with the lines. */
  enqueue(job: () => Promise<void>): void {
    this.#waiting.push(job);
    if (!this.#isRunning) void this.#runAll();
  }

  clear(): void {
    this.#editor.clear();
  }

  /** Stops the running line, and drops those entered after it. False if there was nothing to stop. */
  interrupt(): boolean {
    this.#waiting.length = 0;
    return this.#options.interpreter.interrupt();
  }

  row(columns: number): { text: string; cursor: number } {
    const sign = this.#sign().slice(0, columns);
    const { text, cursor } = this.#editor.window(Math.max(1, columns - sign.length));
    return { text: sign + text, cursor: sign.length + cursor };
  }

  #sign(): string {
    return this.#options.interpreter.isUnfinished ? '... ' : '> ';
  }

  #type(text: string): void {
    const { log, longestLine } = this.#options;
    if (this.#editor.text.length + text.length <= longestLine) this.#editor.insert(text);
    else
      log.add(`Too long: a line can have ${longestLine} characters. Put it in a file for --load.`, {
        emphasis: 'error',
      });
  }

  #enter(line: string): void {
    const { log, interpreter } = this.#options;
    this.enqueue(() => {
      if (line !== '') log.add(this.#sign() + line.replaceAll('\n', '\n... '), { emphasis: 'faint' });
      log.mark();
      return interpreter.accept(line);
    });
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) await job();
    this.#isRunning = false;
    this.#options.onAnswer();
  }

  #complete(): void {
    const { interpreter, log, onAnswer } = this.#options;
    const { stem, names } = interpreter.complete(this.#editor.before);
    const more = commonStart(names).slice(stem.length);
    this.#editor.insert(more);
    if (more !== '' || names.length < 2) return;
    log.mark();
    log.add(names.join('  '));
    onAnswer();
  }
}
