import { build } from 'esbuild';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { forNode } from '../bundling.mjs';

/** Bundles the command, the library, and each src/…/NAME.worker.ts as dist/NAME.worker.js. */
export default async function bundleForNode() {
  const workers = readdirSync('src', { recursive: true })
    .filter((file) => file.endsWith('.worker.ts'))
    .map((file) => ({ in: `src/${file}`, out: basename(file, '.ts') }));
  const entryPoints = [{ in: 'src/cli/main.ts', out: 'cli' }, { in: 'src/index.ts', out: 'index' }, ...workers];
  return (await build({ ...forNode, entryPoints, outdir: 'dist', metafile: true })).metafile;
}
