import type { EventEmitter } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { execPath } from 'node:process';
import { inspect, types } from 'node:util';
import { codeOf, messageOf } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import type { PromptHost } from '../host.js';
import { type LiveModules, Repl, type ReplOptions } from '../repl.js';
import { asScripts } from './module-syntax.js';
import { Modules } from './modules.js';
import { type Interrupter, nodeScripts } from './scripts.js';

const largestScriptBytes = 1_000_000;
const uncaughtEvents = ['uncaughtException', 'unhandledRejection'];

export interface NodeReplOptions extends ReplOptions {
  /** Where uncaught errors are announced. */
  readonly process: EventEmitter;
  readonly interrupter: Interrupter;
  /** Where `require` and `load` look. */
  readonly folder: string;
}

const nodeHost = ({ process, interrupter }: NodeReplOptions): PromptHost => ({
  scripts: nodeScripts(interrupter),
  inspector: { inspect, isError: types.isNativeError },
  process,
  onUncaught(listener) {
    for (const event of uncaughtEvents) process.on(event, listener);
    return () => uncaughtEvents.forEach((event) => process.off(event, listener));
  },
});

/** The prompt in Node, where it can also load files and packages. */
export class NodeRepl extends Repl {
  readonly #modules = new Modules(this.scope, this.files);
  readonly #folder: string;

  constructor(options: NodeReplOptions) {
    super(options, nodeHost(options));
    this.#folder = options.folder;
  }

  /** Runs a script or an ES module, in JavaScript or TypeScript, in the prompt's scope. */
  async load(file: string): Promise<void> {
    const { printError } = this.options;
    const path = resolve(this.#folder, file);
    let source: string;
    try {
      if ((await stat(path)).size > largestScriptBytes) return printError(`Not run: ${file} is over 1 MB. Split it.`);
      source = decodeText(await readFile(path));
    } catch (error) {
      const why = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
      return printError(`Cannot load ${file}: ${why}. Check the path after --load.`);
    }
    const { require } = this.scope;
    this.inject(this.#modules.globalsOfMain(path));
    // As after `node FILE`. Examples take a pin or a port from here, and would get the game's name.
    Reflect.set(this.host.process, 'argv', [execPath, path]);
    await this.runFile(file, source, () => asScripts(source, path));
    this.inject({ require });
  }

  protected override requireWith(modules: LiveModules): unknown {
    this.#modules.live = modules;
    return this.#modules.globalsOf(resolve(this.#folder, 'prompt'))['require'];
  }
}
