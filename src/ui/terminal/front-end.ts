import { Console } from 'node:console';
import type { EventEmitter } from 'node:events';
import type { InputMessage } from '../../app/messages.js';
import type { View } from '../../app/view.js';
import { type Cancel, type Clock, sleep, wallClock } from '../../core/clock.js';
import type { PromptGlobals } from '../../repl/globals.js';
import { runPipedLines } from '../../repl/node/pipe.js';
import { NodeRepl } from '../../repl/node/repl.js';
import type { Focus } from './keyboard.js';
import type { LineStyle } from './log.js';
import type { Environment } from './palette.js';
import { Terminal } from './terminal.js';
import { sanitised } from './text.js';
import type { Stdio } from './tty.js';

export interface FrontEndOptions extends Stdio {
  readonly env: Environment;
  /** Neither is called before `start`. */
  view(): View;
  send(message: InputMessage): void;
  /** The user wants to quit, or the terminal or stdout has gone. Called once. */
  onQuit(): void;
  /** Times keys and frames, which follow the wall even when the board does not. */
  readonly clock?: Clock;
  readonly process?: EventEmitter & Pick<NodeJS.Process, 'cwd' | 'kill' | 'platform'>;
}

export interface StartOptions extends PromptGlobals {
  readonly startAt: Focus;
  /** A script to run before any line. */
  readonly load?: string;
}

const signalEchoMs = 500;
const stopMs = 100;

/** What the user talks to: the full-screen terminal when stdin and stdout are both TTYs, and otherwise a piped REPL. */
export class FrontEnd {
  readonly #options: FrontEndOptions;
  readonly #clock: Clock;
  readonly #process: NonNullable<FrontEndOptions['process']>;
  readonly #repl: NodeRepl;
  readonly #terminal: Terminal | undefined;
  #phase: 'waiting' | 'started' | 'closed' = 'waiting';
  #isQuitting = false;
  #interruptedAtMs = -Infinity;
  #unlisten: Cancel | undefined;

  constructor(options: FrontEndOptions) {
    const { stdin, stdout, stderr, env } = options;
    const clock = (this.#clock = options.clock ?? wallClock);
    const quit = (): void => this.#quit();
    const isInteractive = Boolean(stdin.isTTY && stdout.isTTY && env['TERM'] !== 'dumb');
    this.#options = options;
    this.#process = options.process ?? process;
    this.#repl = new NodeRepl({
      clock,
      process: this.#process,
      folder: this.#process.cwd(),
      showsUndefined: isInteractive,
      interrupter: isInteractive
        ? {
            withSignals: (run) => (this.#terminal ? this.#terminal.withSignals(run) : run()),
            isCtrlCWaiting: () => this.#terminal?.isCtrlCWaiting() ?? false,
            onSignal: () => (this.#interruptedAtMs = clock.now()),
          }
        : { onSignal: quit },
      print: (text) => this.#say(stdout, text, {}),
      printError: (text) => this.#say(stderr, text, { emphasis: 'error' }),
      onExit: quit,
    });
    const { platform } = this.#process;
    const onSuspend = (): void => this.#stopJob();
    this.#terminal = isInteractive
      ? new Terminal({ ...options, platform, clock, repl: this.#repl, onQuit: quit, onSuspend })
      : undefined;
    // These stay after `close`: a write that fails later must not become an uncaught error.
    stdout.on('error', quit);
    stderr.on('error', () => {});
    if (isInteractive) stdin.on('error', quit);
  }

  get isInteractive(): boolean {
    return this.#terminal !== undefined;
  }

  /** A message for the user. It goes to stderr, or to the log, and then it is still there after quitting. */
  notice(text: string): void {
    this.#say(this.#options.stderr, text, { emphasis: 'notice', reprint: 'always' });
  }

  /** Like a notice, but for stdout: a finished game's moves, an address. */
  print(text: string): void {
    this.#say(this.#options.stdout, text, { reprint: 'always' });
  }

  inject(values: object): void {
    this.#repl.inject(values);
  }

  /** From now until `close`, an uncaught error is reported and ends nothing. */
  start({ globals, modules = {}, absent, startAt, load }: StartOptions): void {
    if (this.#phase !== 'waiting') return;
    this.#phase = 'started';
    const { stdin, stdout, stderr } = this.#options;
    this.#repl.start(modules, absent);
    this.inject({ console: new Console({ stdout, stderr }) });
    this.inject(globals);
    if (!this.#terminal) return void this.#runPiped(load);
    const quit = (): void => this.#quit();
    // For a `process.exit()` in a module of the user's.
    const close = (): void => this.close();
    stdin.on('end', quit);
    this.#process.on('exit', close);
    this.#unlisten = () => {
      stdin.off('end', quit);
      this.#process.off('exit', close);
    };
    this.#terminal.show(startAt);
    if (load !== undefined) this.#terminal.prompt.enqueue(() => this.#repl.load(load));
  }

  /** Lends the terminal, as it was, to something that asks its own questions. */
  async suspend<Result>(borrow: () => Promise<Result>): Promise<Result> {
    const wasShown = this.#terminal?.isShown;
    this.#terminal?.hide();
    try {
      return await borrow();
    } finally {
      if (wasShown && this.#phase === 'started') this.#terminal?.show();
    }
  }

  /** A question for `y` or `n`, while play goes on. The answer is no if it is withdrawn, or there is no terminal. */
  async offer(question: string, signal?: AbortSignal): Promise<boolean> {
    return this.#phase !== 'closed' && ((await this.#terminal?.offer(question, signal)) ?? false);
  }

  /** Whether a SIGINT now is only npm passing on the Ctrl-C that has just interrupted a line. */
  get isSigintAnEcho(): boolean {
    return this.#clock.now() - this.#interruptedAtMs < signalEchoMs;
  }

  /** Synchronous, and safe to call again. */
  close(): void {
    if (this.#phase === 'closed') return;
    const wasStarted = this.#phase === 'started';
    this.#isQuitting = true;
    this.#phase = 'closed';
    this.#unlisten?.();
    this.#terminal?.close();
    this.#repl.close();
    if (wasStarted && !this.#terminal) this.#options.stdin.destroy();
  }

  #quit(): void {
    if (this.#isQuitting) return;
    this.#isQuitting = true;
    this.#options.onQuit();
  }

  #say(stream: Stdio['stderr'], text: string, style: LineStyle): void {
    const isInLog = this.#terminal?.isShown ?? false;
    this.#terminal?.log(text, isInLog ? style : { ...style, reprint: 'never' });
    if (isInLog && stream.isTTY) return;
    if (stream.writable) stream.write(`${text.split(/\r?\n/).map(sanitised).join('\n')}\n`);
  }

  async #runPiped(load: string | undefined): Promise<void> {
    for (const line of this.#options.view().progress.banner ?? []) this.notice(line);
    if (load !== undefined) await this.#repl.load(load);
    await runPipedLines(this.#repl, this.#options, () => this.#isQuitting);
  }

  /** Ctrl-Z stops the whole process group, as the terminal would, so that the shell takes over even under npm. */
  #stopJob(): void {
    if (this.#process.platform === 'win32') return;
    void this.suspend(() => {
      this.#process.kill(0, 'SIGTSTP');
      return sleep(this.#clock, stopMs);
    });
  }
}
