import type { Host, NamedFiles } from '../../app/host.js';
import { shippedFirmware, shippedRig } from '../../app/shipped.js';
import { messageOf, UsageError } from '../../core/errors.js';
import { listed, printable, quoted } from '../../core/text.js';
import { mostBytes } from '../../pictures/request.js';
import { parseRig, shippedRigs } from '../../rig/read.js';
import type { Storage } from '../../store/storage.js';
import { workerClock } from './clock.js';
import { assets } from './embedded.js';
import { BrowserGameWorker, startSlowWork } from './game-worker.js';
import { WebSerialPorts } from './serial-ports.js';
import { startVirtualUno } from './virtual-uno.js';
import { webSerial } from './web-serial.js';

export type BrowserHost = Host & { readonly ports: WebSerialPorts };

const namedFiles = (storage: Storage): NamedFiles => ({
  rig(name, notify) {
    const path = shippedRig(name);
    if (!path) throw new UsageError(`There is no rig ${quoted(name)}. Choose one of ${listed(shippedRigs)}.`);
    return parseRig(assets.read(path), path, notify);
  },
  firmware(name, board) {
    const path = shippedFirmware(name, board);
    if (!path) throw new UsageError(`There is no firmware ${quoted(name)}. Choose stock or arcade.`);
    return path;
  },
  async picture(name, request) {
    const bytes = await storage.read(`pictures/${name.split(/[/\\]/).at(-1)}`, mostBytes);
    const { remote, stop } = startSlowWork();
    try {
      const [animation] = bytes ? await remote.readPictures(bytes, [request]) : [];
      if (!animation) throw new Error('the page has no such picture. Drop the file on the page first.');
      return animation;
    } catch (cause) {
      throw new UsageError(printable(`Cannot use ${name}: ${messageOf(cause)}`), { cause });
    } finally {
      stop();
    }
  },
  read: assets.read,
});

/** A worker in a page: the page's storage, workers of its own, and the files that the page carries. */
export function browserHost(storage: Storage, ownScript: string): BrowserHost {
  return {
    ports: new WebSerialPorts(webSerial(), workerClock),
    storage,
    workers: { game: () => new BrowserGameWorker(ownScript), virtualUno: startVirtualUno },
    assets,
    files: namedFiles(storage),
    platform: 'browser',
  };
}
