// The one-file page has a prompt and an editor. The page that --web serves must have no way to run code on the computer.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageFolder, servers } from './support.js';

const serve = servers();

test.each([
  ['page', 'src/ui/web/page/main.ts', 'src/ui/web/page/socket.ts'],
  ['server', 'src/ui/web/web-view.ts', 'src/app/messages.ts'],
])('the %s is built from nothing that runs code', async (_, entry, known) => {
  const { metafile } = await build({
    ...{ entryPoints: [entry], outdir: 'unwritten', platform: 'node', packages: 'external' },
    ...{ bundle: true, write: false, metafile: true, loader: { '.svg': 'dataurl' }, logLevel: 'silent' },
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const runsCode = /^src\/(repl|standalone|confined|sandbox|hosts)\/|^(node:)?vm$|comlink|codemirror|acorn/;
  expect(imported).toContain(known);
  expect(imported.filter((path) => runsCode.test(path))).toEqual([]);
});

test('the built page compiles no code and starts no worker, and its policy would let it do neither', async () => {
  expect(readFileSync(join(pageFolder, 'page.js'), 'utf8')).not.toMatch(/\beval\(|\bFunction\(|\bWorker\(/);
  const { headers } = await fetch((await serve()).server.url);
  expect(headers.get('content-security-policy')).toMatch(/script-src 'self';/);
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe-eval|blob:/);
});

const line = 'globalThis.hasRun = true';

test.each([
  line,
  ...['accept', 'eval', 'prompt', 'complete', 'command'].map((type) => ({ type, line, text: line })),
  // As the one-file page calls its worker.
  { id: '1', type: 'APPLY', path: ['accept'], argumentList: [{ type: 'RAW', value: line }] },
  { type: 'play', game: line },
  { type: 'key', key: ':', isDown: true },
])('the message %j does nothing', async (message) => {
  const { open, console } = await serve();
  await (await open()).say(message);
  expect([console.calls, globalThis.hasRun]).toEqual([[], undefined]);
});
