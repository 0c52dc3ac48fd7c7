// Runs in a page before its own script. It puts the stand-in in place of `navigator.serial` there and in each worker.
import { navigatorSerial, type SerialSystem, type SystemEvent } from './navigator-serial.js';

export type Call = { id: number; from: number; method: keyof SerialSystem; args: unknown[] };
export type News = { event: SystemEvent } | { id: number; from: number; result?: unknown; isRefused?: boolean };

/** Gives what hears the computer's answers and events. */
function install(from: number, send: (call: Call) => void, hasGesture?: () => boolean): (news: News) => void {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let lastId = 0;
  const call = (method, args) => {
    waiting.set(++lastId, Promise.withResolvers());
    send({ id: lastId, from, method, args });
    return waiting.get(lastId).promise;
  };
  const system = new Proxy({} as SerialSystem, {
    get:
      (_, method) =>
      (...args) =>
        call(method, args),
  });
  // A write is over once it is queued, as Chromium's is when it is in the pipe.
  const write = async (...args) => send({ id: 0, from, method: 'write', args });
  const { serial, hear } = navigatorSerial(Object.create(system, { write: { value: write } }), hasGesture);
  Object.defineProperty(navigator, 'serial', { value: serial });
  return (news) => {
    if ('event' in news) return hear(news.event);
    const answer = news.from === from ? waiting.get(news.id) : undefined;
    if (!answer) return;
    waiting.delete(news.id);
    if (news.isRefused) answer.reject(new Error('Refused'));
    else answer.resolve(news.result);
  };
}

export function inWorker(): void {
  const { port1, port2 } = new MessageChannel();
  const hear = install(Math.random(), (call) => port1.postMessage(call));
  port1.onmessage = ({ data }) => hear(data);
  postMessage('stand-in', { transfer: [port2] });
}

/** `prelude` is a script that calls `inWorker`. `toComputer` and `fromComputer` are globals that the test joins up. */
export function inPage(prelude: string): void {
  const send = (call: Call | { gone: number }) => globalThis.toComputer(JSON.stringify(call));
  const listeners = new Set([install(0, send, () => navigator.userActivation.isActive)]);
  globalThis.fromComputer = (news: News) => listeners.forEach((hear) => hear(news));

  const { createObjectURL } = URL;
  URL.createObjectURL = (blob: Blob) =>
    createObjectURL(blob.type === 'text/javascript' ? new Blob([prelude, '\n', blob], { type: blob.type }) : blob);
  globalThis.Worker = class extends Worker {
    #leave = () => {};

    constructor(address: string, options?: WorkerOptions) {
      super(address, options);
      this.addEventListener('message', (event) => {
        if (event.data !== 'stand-in') return;
        event.stopImmediatePropagation();
        const [port] = event.ports;
        const pass = (news: News) => port.postMessage(news);
        let from: number;
        port.onmessage = ({ data }) => ((from = data.from), send(data));
        listeners.add(pass);
        this.#leave = () => (listeners.delete(pass), send({ gone: from }));
      });
    }

    override terminate(): void {
      this.#leave();
      super.terminate();
    }
  };
}
