import { once } from 'node:events';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { ArcadeError, messageOf } from '../base/errors.js';
import { packageFile } from '../base/package-files.js';
import type { Circuit, CircuitOptions } from './circuit.js';
import { type Call, type Reply, Turn, type WorkerData } from './messages.js';
import type { CircuitEvent } from './outbox.js';

/** A slice takes milliseconds. Only a worker that has died, and so cannot say so, takes as long as this. */
const PATIENCE = { waits: 60, eachMs: 1000 };
/** The emulator keeps little and makes only short-lived rubbish, so a small heap costs it no speed. */
const resourceLimits = { maxYoungGenerationSizeMb: 4 };

/** The circuit in its worker, called as though it were here. */
export class CircuitThread {
  /** What has happened and has not been handled yet, oldest first. */
  readonly events: CircuitEvent[] = [];
  #calls: Call[] = [];
  #isStopped = false;

  private constructor(
    private readonly worker: Worker,
    private readonly port: MessagePort,
    private readonly turn: Int32Array,
  ) {}

  static async start(options: CircuitOptions): Promise<CircuitThread> {
    const { port1, port2 } = new MessageChannel();
    const turn = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const workerData: WorkerData = { options, port: port2, turn };
    const settings = { workerData, transferList: [port2], resourceLimits, execArgv: [] };
    const worker = new Worker(packageFile('dist', 'uno.worker.js'), settings);
    try {
      await once(worker, 'message');
    } catch (cause) {
      throw new ArcadeError(`The virtual Uno could not start: ${messageOf(cause)}`, { cause });
    }
    worker.unref();
    return new CircuitThread(worker, port1, turn);
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** Goes with the next call. The board's time stands still until then, so it is not late. */
  send<Method extends keyof Circuit>(method: Method, ...parameters: Parameters<Circuit[Method]>): void {
    if (!this.#isStopped) this.#calls.push([method, ...parameters]);
  }

  call<Method extends keyof Circuit>(
    method: Method,
    ...parameters: Parameters<Circuit[Method]>
  ): ReturnType<Circuit[Method]> {
    if (this.#isStopped) throw new ArcadeError('The virtual Uno has been stopped. Start another.');
    this.send(method, ...parameters);
    this.port.postMessage(this.#calls);
    this.#calls = [];
    this.#giveTurn();
    const reply: Reply<ReturnType<Circuit[Method]>> = receiveMessageOnPort(this.port)?.message ?? {
      error: 'its thread does not answer',
    };
    if ('error' in reply) {
      void this.stop();
      throw new ArcadeError(`The virtual Uno has failed: ${messageOf(reply.error)}`, { cause: reply.error });
    }
    for (const event of reply.events) this.events.push(event);
    return reply.result;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.port.close();
    await this.worker.terminate();
  }

  #giveTurn(): void {
    Atomics.store(this.turn, 0, Turn.worker);
    Atomics.notify(this.turn, 0);
    // Many short waits, so that a laptop's sleep uses up only one of them.
    for (let waits = 0; waits < PATIENCE.waits && Atomics.load(this.turn, 0) === Turn.worker; waits++) {
      Atomics.wait(this.turn, 0, Turn.worker, PATIENCE.eachMs);
    }
  }
}
