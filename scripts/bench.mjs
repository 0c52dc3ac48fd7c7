// Runs each bench/NAME.bench.ts, or those named as arguments, alone in a process of its own.
// Those whose names end in -long run only when they are named. A folder among the arguments is passed on to them.
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { forNode } from './bundling.mjs';
import { filesIn } from './listing.mjs';

const all = filesIn('bench', '.bench.ts').map((file) => file.replace('.bench.ts', ''));
const long = all.filter((name) => name.endsWith('-long'));
// npm runs this in the project's folder, wherever it was typed.
const asPath = (word) => resolve(process.env.INIT_CWD ?? '.', word);
const isFolder = (word) => !all.includes(word) && existsSync(asPath(word));
const folders = process.argv.slice(2).filter(isFolder).map(asPath);
const named = process.argv.slice(2).filter((word) => !isFolder(word));
const chosen = named.length > 0 ? named : all.filter((name) => !long.includes(name));
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark or folder "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} x ${cpus()[0]?.model}`);
const missed = [];
for (const name of chosen) {
  const outfile = `node_modules/.cache/bench/${name}.js`;
  await build({
    ...forNode,
    external: [...forNode.external, 'playwright-core'],
    entryPoints: [`bench/${name}.bench.ts`],
    outfile,
  });
  console.log(`\n== ${name}`);
  if (spawnSync(process.execPath, ['--expose-gc', outfile, ...folders], { stdio: 'inherit' }).status !== 0)
    missed.push(name);
}
console.log(missed.length > 0 ? `\nMissed a target or failed: ${missed.join(', ')}` : '\nEvery target was met.');
if (named.length === 0) console.log(`Left out for their length: npm run bench -- ${long.join(' ')}`);
process.exitCode = missed.length > 0 ? 1 : 0;
