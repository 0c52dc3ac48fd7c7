import { readFileSync } from 'node:fs';
import { embedding } from './embedding.mjs';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/**
 * How esbuild bundles for Node. Johnny-Five, node-pixel and oled-js ask for old serialports that need a compiler, and
 * npm ignores our `overrides` once we are a dependency, so they travel inside dist/ and only `dependencies` stay outside.
 */
export const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  keepNames: true,
  logLevel: 'error',
  plugins: [embedding],
  // Johnny-Five would load the last two only for a Board made without `io`.
  external: [...Object.keys(dependencies), 'firmata', 'browser-serialport'],
};
