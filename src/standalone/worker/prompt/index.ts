// The prompt in the console's worker. Only the page that started the worker can reach it.
import events from 'events';
import { inspect } from 'node-inspect-extracted';
import type { ArcadeConsole } from '../../../app/console.js';
import { wallClock } from '../../../core/clock.js';
import { UsageError } from '../../../core/errors.js';
import { listed, quoted } from '../../../core/text.js';
import { Buffer, clearImmediate, process, setImmediate } from '../../../hosts/browser/node-globals.js';
import { namedAs } from '../../../link/firmata/user-lines.js';
import { replScope } from '../../../repl/globals.js';
import type { PromptHost } from '../../../repl/host.js';
import { type LiveModules, Repl } from '../../../repl/repl.js';
import type { Completion } from '../../../repl/scope.js';
import { loopLimitMs } from '../../protocol.js';
import type { SessionContext } from '../session.js';
import { pageLibrary } from './library.js';
import { consoleOver, Output } from './output.js';

export interface PromptService {
  /** Resolves when the page has all that the line printed. Gives whether the statement is still unfinished. */
  accept(line: string): Promise<boolean>;
  complete(text: string): Completion;
  /** Drops an unfinished statement, or gives up one that is waiting at an `await`. False if there was neither. */
  interrupt(): boolean;
}

const workerHost: PromptHost = {
  scripts: {
    loopLimitMs,
    evaluate: (code, filename) => globalThis.eval(code + namedAs(filename)),
    defer: (callback) => void setImmediate(callback),
  },
  inspector: {
    // Only Node can see into a promise. Here every one would be called pending.
    inspect: (value, options) =>
      value instanceof Promise ? 'Promise { await _ gives its value }' : inspect(value, options),
    isError: (value) => value instanceof Error,
  },
  process,
  onUncaught(listener) {
    const listening = new AbortController();
    const hear = (event: ErrorEvent | PromiseRejectionEvent): void => {
      event.preventDefault();
      listener('reason' in event ? event.reason : event.error);
    };
    addEventListener('error', hear, { signal: listening.signal });
    addEventListener('unhandledrejection', hear, { signal: listening.signal });
    return () => listening.abort();
  },
};

class PageRepl extends Repl {
  /** It reads no file from storage: a game there may be a stranger's, and here it would not be confined. */
  protected override requireWith(live: LiveModules): unknown {
    const modules: LiveModules = { ...live, events };
    return (name: unknown): unknown => {
      const bare = String(name).replace(/^node:/, '');
      if (Object.hasOwn(modules, bare)) return modules[bare];
      throw new UsageError(`The page cannot require ${quoted(bare)}. It has ${listed(Object.keys(modules), 'and')}.`);
    };
  }
}

export function startPrompt(arcade: ArcadeConsole, { host, page, lifetime }: SessionContext): PromptService {
  const output = new Output((line) => page.log(line));
  const print = (text: string): void => output.add('output', text);
  const quit = (): void => page.restart();
  const repl = new PageRepl(
    { clock: wallClock, showsUndefined: true, print, printError: (text) => output.add('error', text), onExit: quit },
    workerHost,
  );
  const {
    globals,
    modules = {},
    absent,
  } = replScope(arcade, {
    log: print,
    inject: (values) => repl.inject(values),
    quit,
    files: host.files,
    library: pageLibrary(host.files),
  });
  // The worker's own, since Johnny-Five prints through it too.
  Object.assign(console, consoleOver(output));
  repl.start(modules, absent);
  repl.inject({ console, Buffer, setImmediate, clearImmediate, global: globalThis });
  repl.inject(globals);
  lifetime.atEnd(() => repl.close());
  return {
    async accept(line) {
      await repl.accept(line);
      await output.flush();
      return repl.isUnfinished;
    },
    complete: (text) => repl.complete(text),
    interrupt: () => repl.interrupt(),
  };
}
