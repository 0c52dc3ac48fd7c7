// Builds dist/ by running every step in scripts/build/. A step that bundles returns esbuild's metafile.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { writeLicences } from './licences.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');

const steps = await Promise.all(readdirSync('scripts/build').map((file) => import(`./build/${file}`)));
const metafiles = await Promise.all(steps.map((step) => step.default()));
writeLicences(metafiles.flatMap((metafile) => Object.keys(metafile?.inputs ?? {})));
