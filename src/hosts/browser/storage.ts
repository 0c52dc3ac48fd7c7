import { type DBSchema, openDB } from 'idb';
import type { Storage } from '../../store/storage.js';

interface Files extends DBSchema {
  files: { key: string; value: Uint8Array };
}

/** The data folder's files, by the same paths, in the browser's database. Each change is one transaction. */
export function browserStorage(): Storage {
  const opened = openDB<Files>('j5-arcade', 1, { upgrade: (database) => database.createObjectStore('files') });
  return {
    locate: (path) => `${path} in this browser`,
    async list(folder) {
      const paths = await (await opened).getAllKeys('files', IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`));
      return [...new Set(paths.flatMap((path) => path.slice(folder.length + 1).split('/', 1)))];
    },
    has: async (path) => (await (await opened).count('files', path)) > 0,
    read: async (path, maxBytes) => (await (await opened).get('files', path))?.subarray(0, maxBytes + 1),
    write: async (path, contents) => void (await (await opened).put('files', contents, path)),
    async rename(from, to) {
      const { store, done } = (await opened).transaction('files', 'readwrite');
      const contents = await store.get(from);
      if (!contents) throw Object.assign(new Error(`there is no ${from}`), { code: 'ENOENT' });
      await Promise.all([store.put(contents, to), store.delete(from), done]);
    },
    remove: async (path) => (await opened).delete('files', path),
  };
}
