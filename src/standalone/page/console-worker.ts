// Starts and stops the worker that is the console, and carries the page's messages to whichever is running.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { proxy, type Remote, transfer, wrap } from 'comlink';
import packed from 'embedded:console';
import { atMost, wallClock } from '../../core/clock.js';
import { messageOf } from '../../core/errors.js';
import { startWorker } from '../../hosts/browser/script-worker.js';
import type { Storage } from '../../store/storage.js';
import type { Connect, ConnectionListener } from '../../ui/web/page/connection.js';
import type { PageSide, StartOptions } from '../protocol.js';
import type { ConsoleService } from '../worker/main.js';

interface Running {
  readonly worker: Worker;
  readonly service: Remote<ConsoleService>;
  readonly view: MessagePort;
}

/** One that is stuck in a loop never answers. */
const mostQuitMs = 4000;

let script: Promise<string> | undefined;

function unpackScript(): Promise<string> {
  const bytes = new Blob([fromBase64(packed)]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream('gzip'))).text();
}

/** A worker that runs no console, for work that needs none. */
export function startSpareWorker(): Pick<ConsoleWorker, 'use'> {
  const worker = (script ??= unpackScript()).then(startWorker);
  const service = worker.then((started) => ({ remote: wrap<ConsoleService>(started) }));
  return { use: async (work) => work((await service).remote) };
}

/** Sends `starting`, and then `change` when a console has started, or has failed to. */
export class ConsoleWorker extends EventTarget {
  isStarting = false;
  #running: Running | undefined;
  #listener: ConnectionListener | undefined;
  #started: Promise<unknown> = Promise.resolve();

  constructor(
    public options: StartOptions,
    private readonly page: PageSide,
    private readonly storage: Storage,
  ) {
    super();
  }

  readonly connect: Connect = (listener) => {
    this.#listener = listener;
    return (text) => this.#running?.view.postMessage(text);
  };

  /** Waits until a console is running. */
  async use<Result>(work: (service: Remote<ConsoleService>) => Promise<Result>): Promise<Result> {
    await this.#started;
    if (!this.#running) throw new Error('The console is not running. Reload the page.');
    return work(this.#running.service);
  }

  /** Quits any console that is running, and starts one that carries its game on. A real board that fails gives way to the virtual one. */
  start(changes: Partial<StartOptions> = {}): Promise<void> {
    const started = this.#started.then(async () => {
      this.isStarting = true;
      this.dispatchEvent(new Event('starting'));
      const carriedOn = this.#running && { game: await this.#quit(), resume: true };
      this.options = { ...this.options, ...carriedOn, ...changes };
      if (!(await this.#tryToStart()) && this.options.real) {
        this.options = { ...this.options, real: undefined };
        await this.#tryToStart();
      }
      // A board is flashed once, and not at each start.
      const { real } = this.options;
      this.options = { ...this.options, real: real && { chosen: real.chosen } };
      this.isStarting = false;
      this.dispatchEvent(new Event('change'));
    });
    return (this.#started = started);
  }

  async #tryToStart(): Promise<boolean> {
    this.#listener?.lost(
      this.options.real ? 'Opening the board. This can take 20 seconds…' : 'Starting the virtual board…',
    );
    try {
      const text = await (script ??= unpackScript());
      const worker = startWorker(text);
      const { port1: view, port2 } = new MessageChannel();
      const service = wrap<ConsoleService>(worker);
      this.#running = { worker, service, view };
      view.onmessage = ({ data }: MessageEvent<string>) => this.#listener?.received(data);
      await new Promise((resolve, reject) => {
        service
          .start(this.options, transfer(port2, [port2]), proxy(this.page), proxy(this.storage), text)
          .then(resolve, reject);
        worker.onerror = reject;
      });
      worker.onerror = ({ message }) => this.page.log({ text: message, kind: 'error' });
      return true;
    } catch (error) {
      await this.#quit();
      this.page.log({ text: messageOf(error), kind: 'error' });
      this.#listener?.lost('The console could not start.');
      return false;
    }
  }

  async #quit(): Promise<string | undefined> {
    if (!this.#running) return undefined;
    const { worker, service, view } = this.#running;
    this.#running = undefined;
    let game: string | undefined;
    const quitting = service.quit().then(
      (name) => (game = name),
      (error: unknown) => this.page.log({ text: messageOf(error), kind: 'error' }),
    );
    await atMost(wallClock, mostQuitMs, quitting);
    view.close();
    worker.terminate();
    return game;
  }
}
