// The rig files and the firmware images that a user may name: their own, or those that ship with the package.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { shippedFirmware, shippedRig } from '../../app/shipped.js';
import { type BoardName, defaultBoard } from '../../boards/index.js';
import { codeOf, messageOf, UsageError } from '../../core/errors.js';
import { listed, nearest, printable, quoted } from '../../core/text.js';
import { maxRigBytes, parseRig, shippedRigs } from '../../rig/read.js';
import type { Rig } from '../../rig/rig.js';
import { packageFile } from './package-files.js';
import { readLimited } from './read-limited.js';

function notFound(nameOrPath: string, path: string): string {
  // Notepad adds .txt, and Explorer hides it.
  const ending = ['.yaml', '.yml', '.json', '.txt', '.yaml.txt'].find((other) => existsSync(path + other));
  const meant = ending ? nameOrPath + ending : nearest(nameOrPath, shippedRigs);
  const fix = meant ? `Did you mean ${quoted(meant)}?` : `Give a rig file, or one of ${listed(shippedRigs)}.`;
  return `There is no rig ${quoted(nameOrPath)} (looked for ${printable(path)}). ${fix}`;
}

/** A shipped rig by name, or else a file, whose path may be relative to `baseDir`. */
export function loadRig(nameOrPath: string, baseDir: string, notify?: (message: string) => void): Rig {
  const shipped = shippedRig(nameOrPath);
  const path = shipped ? packageFile(shipped) : resolve(baseDir, nameOrPath);
  let bytes: Uint8Array;
  try {
    bytes = readLimited(path, maxRigBytes);
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') throw new UsageError(notFound(nameOrPath, path), { cause });
    throw new UsageError(
      printable(`Cannot read the rig ${path}: ${messageOf(cause)}. Give a YAML file that you can read.`),
      { cause },
    );
  }
  return parseRig(bytes, path, notify);
}

/** The .hex file that `--firmware` means: "stock", "arcade", or a path, which may be relative to `baseDir`. */
export function firmwareFile(choice: string, baseDir: string, board: BoardName = defaultBoard): string {
  const shipped = shippedFirmware(choice, board);
  if (shipped) return packageFile(shipped);
  const path = resolve(baseDir, choice);
  if (existsSync(path)) return path;
  const meant = nearest(choice, ['stock', 'arcade']);
  const fix = meant ? `Did you mean "${meant}"?` : 'Give stock, arcade or a .hex file.';
  throw new UsageError(`There is no firmware ${quoted(choice)} (looked for ${printable(path)}). ${fix}`);
}
