// Runs before a page's or a worker's own script, and puts the stand-in in place of `navigator.serial` there.
import { navigatorSerial, type SerialSystem, type SystemEvent } from './navigator-serial.js';

export type Call = { id: number; method: keyof SerialSystem; args: unknown[] };
export type News = { event: SystemEvent } | { id: number; result?: unknown; isRefused?: boolean };

/** The test joins this thread to its computer through the globals `takeCalls` and `fromComputer`. */
export function install(hasGesture?: () => boolean): void {
  const answers = new Map<number, PromiseWithResolvers<unknown>>();
  const calls: Call[] = [];
  const takers: ((calls: Call[]) => void)[] = [];
  let lastId = 0;
  const handOver = () => calls.length > 0 && takers.shift()?.(calls.splice(0));
  async function call(method: keyof SerialSystem, ...args: unknown[]) {
    const id = ++lastId;
    calls.push({ id, method, args });
    handOver();
    // A write is over once it is queued, as Chromium's is when it is in the pipe.
    if (method === 'write') return undefined;
    answers.set(id, Promise.withResolvers());
    return answers.get(id).promise.finally(() => answers.delete(id));
  }
  const system = new Proxy({} as SerialSystem, { get: (_, method) => call.bind(null, method) });
  const { serial, hear } = navigatorSerial(system, hasGesture);
  Object.defineProperty(navigator, 'serial', { value: serial });
  globalThis.takeCalls = () => new Promise((resolve) => (takers.push(resolve), handOver()));
  globalThis.fromComputer = (news: News) => {
    if ('event' in news) hear(news.event);
    else if (news.isRefused) answers.get(news.id)?.reject(new Error('Refused'));
    else answers.get(news.id)?.resolve(news.result);
  };
}

/** `prelude` is a script that calls `install`. It goes before that of each worker. */
export function inPage(prelude: string): void {
  install(() => navigator.userActivation.isActive);
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob: Blob) =>
    createObjectURL(blob.type === 'text/javascript' ? new Blob([prelude, '\n', blob], { type: blob.type }) : blob);
}
