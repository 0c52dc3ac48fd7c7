// What the sandbox needs of a build: its scripts as text, and QuickJS's WebAssembly as bytes, with no file to fetch.
import { buildSync } from 'esbuild';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const quickJsFolder = dirname(createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm'));

function guestText(path) {
  const options = { bundle: true, format: 'iife', target: 'es2022', minify: true, write: false };
  return buildSync({ ...options, entryPoints: [path] }).outputFiles[0].text;
}

/** For esbuild, whether it builds for Node or for a browser. */
export const embedding = {
  name: 'embedding',
  setup(builder) {
    builder.onLoad({ filter: /\.guest\.ts$/ }, ({ path }) => ({ contents: guestText(path), loader: 'text' }));
    builder.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({ contents: readFileSync(path), loader: 'binary' }));
    // The browser's loader reads no files, and runs in Node too.
    builder.onResolve({ filter: /^@jitl\/.*\/emscripten-module$/ }, () => ({
      path: join(quickJsFolder, 'emscripten-module.browser.mjs'),
    }));
  },
};

/** For jest. Its cache cannot know what a script imports, so the result is its own key. */
function forJest(_, path) {
  const bytes = `require('node:fs').readFileSync(${JSON.stringify(path)})`;
  return `module.exports = ${path.endsWith('.wasm') ? bytes : JSON.stringify(guestText(path))};`;
}

export default {
  process: (text, path) => ({ code: forJest(text, path) }),
  getCacheKey: (text, path) => createHash('sha1').update(forJest(text, path)).digest('hex'),
};
