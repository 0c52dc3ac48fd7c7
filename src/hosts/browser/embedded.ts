// What the build puts inside the page. See scripts/build/standalone.mjs.
import files from 'embedded:files';
import type { Assets } from '../../app/host.js';

export const assets: Assets = {
  read(path) {
    const text = files[path];
    if (text === undefined) throw Object.assign(new Error(`The page has no ${path}.`), { code: 'ENOENT' });
    return new TextEncoder().encode(text);
  },
};
