// Installs and builds, each only when what it depends on has changed. It runs before anything is installed,
// so it imports no package.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { editorDocs } from './editor-texts.mjs';
import { filesIn } from './listing.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

function fail(message) {
  console.error(message);
  process.exit(1);
}

function filesUnder(path) {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return filesIn(join(root, path)).map((file) => `${path}/${file}`);
}

function whenChanged(stampFile, inputs, step) {
  const hash = createHash('sha256').update(`${process.platform} ${process.arch}`);
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest('hex');
  const stamp = join(root, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  step();
  writeFileSync(stamp, digest);
}

// Stdin belongs to the program that starts next, and so does stdout.
const succeeds = (command, args, options) =>
  spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0;

function install() {
  const npmHasJustInstalled = ['ci', 'install'].includes(process.env.npm_command ?? '');
  if (npmHasJustInstalled && existsSync(join(root, 'node_modules/johnny-five'))) return;
  console.error('Installing what j5-arcade needs. This happens once.');
  // Every native part ships prebuilt, so no install script needs to run. The last two undo an outer npm's options.
  const args = ['ci', '--ignore-scripts', '--include=dev', '--global=false', '--dry-run=false'];
  const npm = process.env.npm_execpath;
  const installed = npm?.endsWith('npm-cli.js')
    ? succeeds(process.execPath, [npm, ...args])
    : succeeds(['npm', ...args].join(' '), [], { shell: true });
  if (!installed) fail('The install failed. It needs the network once: check the connection, then try again.');
}

function build(script) {
  if (!succeeds(process.execPath, [script])) fail('The build failed: see the errors above.');
}

if (Number.parseInt(process.versions.node) < 20) {
  fail(`j5-arcade needs Node 20 or newer, and this is ${process.version}. Get it from https://nodejs.org.`);
}
whenChanged('node_modules/.installed', ['package-lock.json'], install);
whenChanged(
  'dist/.built',
  ['package.json', 'package-lock.json', 'src', 'scripts', 'sketches', 'hardware', 'examples', ...editorDocs],
  () => build('scripts/build.mjs'),
);
// They take longer than all the rest, and playing does not need them. Every build removes them, and their stamp.
if (process.argv.includes('--declarations')) whenChanged('dist/.declared', [], () => build('scripts/declarations.mjs'));
