import { build } from 'esbuild';
import { basename } from 'node:path';
import { forNode } from '../bundling.mjs';
import { filesIn } from '../listing.mjs';

/** Leaves QuickJS out of the other bundles, so that only those who play a confined game wait for it to be read. */
const quickJsApart = {
  name: 'quickjs-apart',
  setup: (builder) => builder.onResolve({ filter: /^\.\/quickjs\.js$/ }, ({ path }) => ({ path, external: true })),
};

/** Bundles the command, the library, QuickJS, and each src/…/NAME.worker.ts as dist/NAME.worker.js. */
export default async function bundleForNode() {
  const workers = filesIn('src', '.worker.ts').map((file) => ({ in: `src/${file}`, out: basename(file, '.ts') }));
  const entryPoints = [
    { in: 'src/cli/main.ts', out: 'cli' },
    { in: 'src/index.ts', out: 'index' },
    { in: 'src/sandbox/quickjs.ts', out: 'quickjs' },
    ...workers,
  ];
  const plugins = [...forNode.plugins, quickJsApart];
  return (await build({ ...forNode, entryPoints, plugins, outdir: 'dist', metafile: true })).metafile;
}
