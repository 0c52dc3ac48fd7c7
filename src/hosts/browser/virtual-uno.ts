import { shippedFirmware } from '../../app/shipped.js';
import type { Reply, Request, Thread } from '../../emulator/circuit-thread.js';
import { serveCircuit } from '../../emulator/serve-circuit.js';
import { type EmulatorHost, VirtualUno, type VirtualUnoOptions } from '../../emulator/virtual-uno.js';
import { assets } from './embedded.js';
import { setImmediate } from './node-globals.js';

/**
 * The circuit runs in the console's own worker. A page from disk has no shared memory to wait on, and the two take turns
 * in any case. Messages are copied as they would be between threads, since either side may change what it has sent.
 */
async function startThread(): Promise<Thread> {
  const answer = serveCircuit();
  return {
    ask: <Result>(request: Request) => structuredClone(answer(structuredClone(request))) as Reply<Result>,
    release() {},
  };
}

const browser: EmulatorHost = {
  stockFirmware: (board) => shippedFirmware('stock', board) ?? '',
  readFile: assets.read,
  startThread,
  defer: setImmediate,
};

export const startVirtualUno = (options: VirtualUnoOptions = {}): Promise<VirtualUno> =>
  VirtualUno.start(browser, options);
