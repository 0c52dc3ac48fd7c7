// Builds dist/ by running every step in scripts/build/. A step that bundles returns esbuild's metafile.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { licencesOf } from './licences.mjs';
import { filesIn } from './listing.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// On Windows a virus scanner or an indexer can hold a file for a moment.
rmSync('dist', { recursive: true, force: true, maxRetries: 5 });
mkdirSync('dist');

const steps = await Promise.all(filesIn('scripts/build', '.mjs').map((file) => import(`./build/${file}`)));
const metafiles = await Promise.all(steps.map((step) => step.default()));
const bundled = metafiles.flatMap((metafile) => Object.keys(metafile?.inputs ?? {}));
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', licencesOf(bundled));
