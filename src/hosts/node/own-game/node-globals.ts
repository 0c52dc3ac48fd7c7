import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Bundle } from '../../../own-games/bundle.js';
import type { GameHost } from '../../../own-games/evaluate.js';

/** What any file that Node runs can use. */
export function nodeGlobals({ path }: Bundle): GameHost {
  return { require: createRequire(path), globals: { __filename: path, __dirname: dirname(path) } };
}
