import { readFileSync } from 'node:fs';
import type { Host } from '../../app/host.js';
import { ThreadWorker } from './game-worker.js';
import { packageFile } from './package-files.js';
import { loadPicture } from './picture-file.js';
import { readLimited } from './read-limited.js';
import { firmwareFile, loadRig } from './rig-files.js';
import { serialPorts } from './serial-ports.js';
import { folderStorage, userFolder } from './storage.js';
import { startVirtualUno } from './virtual-uno.js';

/** This computer: its serial ports, a data folder, threads and files. Relative paths start from `baseDir`. */
export function nodeHost(dataDir: string, baseDir = userFolder()): Host {
  return {
    ports: serialPorts,
    storage: folderStorage(dataDir),
    workers: { game: () => new ThreadWorker(), virtualUno: startVirtualUno },
    assets: { read: (path) => readFileSync(packageFile(path)) },
    files: {
      rig: (nameOrPath, notify) => loadRig(nameOrPath, baseDir, notify),
      firmware: (nameOrPath, board) => firmwareFile(nameOrPath, baseDir, board),
      picture: (path, request) => loadPicture(path, request, baseDir),
      read: readLimited,
    },
    platform: process.platform,
  };
}
