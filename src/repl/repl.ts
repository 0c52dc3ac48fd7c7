import type { Cancel, Clock } from '../core/clock.js';
import { Quitting } from '../core/errors.js';
import { quoted } from '../core/text.js';
import { describeError, describeValue } from './describe.js';
import { Evaluator } from './evaluator.js';
import { Hints } from './hints.js';
import type { PromptHost } from './host.js';
import { isLookUp, type Parsed, parseTyped } from './parse.js';
import { complete, type Completion, type Scope } from './scope.js';
import { catchStrayErrors } from './stray-errors.js';
import { longestStatement } from './typing.js';

const mostLines = 1000;

const help = `Type JavaScript. await works, and _ is the last result.
  arcade.help()  the displays, the inputs and the game, with examples
  .break         drop an unfinished statement
  .exit          quit`;

/** What `require` gives for these names. */
export type LiveModules = Readonly<Record<string, unknown>>;

export interface ReplOptions {
  readonly clock: Clock;
  /** Even then, only for a line that looks something up: after a call it would only take a row from the log. */
  readonly showsUndefined: boolean;
  print(text: string): void;
  printError(text: string): void;
  onExit(): void;
}

/** Takes lines, gathers them into statements, runs those, and prints what comes of it. No method rejects. */
export abstract class Repl {
  protected readonly options: ReplOptions;
  protected readonly scope: Scope;
  /** The user's files that have been run. An error says which of them it came from. */
  protected readonly files = new Set<string>();
  readonly #evaluator: Evaluator;
  readonly #hints = new Hints();
  #unfinished: string[] = [];
  #hasExited = false;
  #stopCatching: Cancel | undefined;
  #restoreExit: Cancel | undefined;

  constructor(
    options: ReplOptions,
    protected readonly host: PromptHost,
  ) {
    this.options = { ...options, printError: (text) => this.#hasExited || options.printError(text) };
    this.#evaluator = new Evaluator(options.clock, host.scripts);
    this.scope = this.#evaluator.scope;
  }

  get isUnfinished(): boolean {
    return this.#unfinished.length > 0;
  }

  /** From now on no uncaught error ends the process. `require` gives `modules` in place of installed ones. */
  start(modules: LiveModules, absent: Hints['absent'] = {}): void {
    const { clock, printError } = this.options;
    const { process, onUncaught } = this.host;
    this.#hints.absent = absent;
    this.inject({ require: this.requireWith(modules), process, _: undefined });
    const describe = (error: unknown): string => this.#describe(error);
    this.#restoreExit = this.#guardExit();
    this.#stopCatching = catchStrayErrors({ onUncaught, clock, describe, report: printError });
  }

  close(): void {
    this.#stopCatching?.();
    this.#restoreExit?.();
    this.#evaluator.interrupt();
  }

  /** Getters stay live, and every name can still be declared again. */
  inject(values: object): void {
    const { scope } = this;
    for (const name of Object.keys(values)) {
      const set = (value: unknown): unknown => Object.defineProperty(scope, name, { value, writable: true });
      const get = (): unknown => Reflect.get(values, name);
      Object.defineProperty(scope, name, { get, set, configurable: true, enumerable: true });
    }
  }

  complete(text: string): Completion {
    return complete(this.scope, this.host.scripts.evaluate('globalThis', 'completion'), text);
  }

  /** Drops an unfinished statement, or gives up a running one. False if there was neither. */
  interrupt(): boolean {
    return this.#unfinished.splice(0).length > 0 || this.#evaluator.interrupt();
  }

  /** Call it again only when the last call has resolved. */
  async accept(line: string): Promise<void> {
    const word = line.trim();
    const isCommand = this.isUnfinished ? /^\.(exit|break)$/ : /^\.[a-z]+$/i;
    if (isCommand.test(word)) return this.#obey(word);
    if (word === '' && !this.isUnfinished) return;

    const lines = [...this.#unfinished.splice(0), line];
    const source = lines.join('\n');
    if (source.length > longestStatement || lines.length > mostLines) {
      const limits = `${longestStatement} characters or ${mostLines} lines`;
      return this.options.printError(`Not run: a statement can have at most ${limits}. Put it in a file for --load.`);
    }
    const parsed = parseTyped(source);
    if ('program' in parsed) return this.#run(parsed, source);
    if (parsed.isIncomplete) {
      this.#unfinished = lines;
    } else if (lines.length > 1 && parsed.offset === source.length - line.trimStart().length) {
      // This line cannot continue those before it, so the mistake is theirs, and it may be good by itself.
      this.#unfinished = lines.slice(0, -1);
      this.endOfInput();
      if ('program' in parseTyped(line)) await this.accept(line);
    } else {
      this.options.printError(`SyntaxError: ${parsed.message}, at ${quoted(source.slice(parsed.offset))}`);
    }
  }

  endOfInput(): void {
    const [first] = this.#unfinished.splice(0);
    if (first !== undefined) this.options.printError(`SyntaxError: ${quoted(first)} was never finished.`);
  }

  /** The prompt's `require`. */
  protected abstract requireWith(modules: LiveModules): unknown;

  /** Runs the scripts that a file is made into. Making them may throw. */
  protected async runFile(file: string, source: string, scripts: () => readonly Parsed[]): Promise<void> {
    this.files.add(file);
    this.#hints.remember(source);
    try {
      for (const script of scripts()) await this.#evaluator.evaluate(script, file);
    } catch (error) {
      this.options.printError(this.#describe(error));
    }
  }

  /** Has `process.exit` quit as `.exit` does, in any module. The real one would leave motors running and the game unsaved. */
  #guardExit(): Cancel {
    const { process } = this.host;
    const realExit: unknown = Reflect.get(process, 'exit');
    Reflect.set(process, 'exit', (code?: number): never => {
      if (code !== undefined) Reflect.set(process, 'exitCode', code);
      this.#hasExited = true;
      this.options.onExit();
      throw new Quitting('Nothing after process.exit() may run.');
    });
    return () => Reflect.set(process, 'exit', realExit);
  }

  #obey(command: string): void {
    const { print, printError, onExit } = this.options;
    if (command === '.exit') {
      this.endOfInput();
      onExit();
    } else if (command === '.break') this.#unfinished = [];
    else if (command === '.help') print(help);
    else printError(`There is no command ${quoted(command)}. Try .help.`);
  }

  async #run(parsed: Parsed, source: string): Promise<void> {
    const { print, printError, showsUndefined } = this.options;
    this.#hints.remember(source);
    try {
      // Its start stands for a file's name, so that a notice can say which statement it means.
      const { value } = await this.#evaluator.evaluate(
        parsed,
        quoted(source.trim().slice(0, 200).replace(/\s+/g, ' ')),
      );
      if (value !== undefined) this.scope['_'] = value;
      if (value !== undefined || (showsUndefined && isLookUp(parsed))) print(describeValue(value, this.host.inspector));
    } catch (error) {
      printError(this.#describe(error));
    }
  }

  #describe(error: unknown): string {
    try {
      return this.#hints.improve(describeError(error, this.host.inspector, [...this.files]), Object.keys(this.scope));
    } catch {
      return 'Something was thrown that cannot be shown.';
    }
  }
}
