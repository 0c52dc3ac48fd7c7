import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRig } from '../../src/rig/read.js';
import { loadSavedRig, savedRigPath, saveRig } from '../../src/store/saved-rig.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
const load = (dataDir, notify = jest.fn()) => loadSavedRig(dataDir, (path) => loadRig(path, '.'), notify);

test('a saved rig is loaded, and the one that it replaces is kept', () => {
  const dataDir = join(newFolder(), 'not', 'made', 'yet');
  expect(load(dataDir)).toBeUndefined();
  saveRig(dataDir, 'version: 1\nname: first\n');
  const { previousPath } = saveRig(dataDir, 'version: 1\nname: second\n');
  expect(load(dataDir).name).toBe('second');
  expect(readFileSync(previousPath, 'utf8')).toBe('version: 1\nname: first\n');
});

test('a file of zeros, as a power cut can leave, is set aside', () => {
  const [dataDir, notify] = [newFolder(), jest.fn()];
  writeFileSync(savedRigPath(dataDir), Buffer.alloc(300));
  expect(load(dataDir, notify)).toBeUndefined();
  expect(readFileSync(`${savedRigPath(dataDir)}.damaged-1`)).toHaveLength(300);
  expect(notify).toHaveBeenCalledWith(expect.stringContaining('j5-arcade setup'));
});

test('a rig with a mistake stays where it is, to be put right', () => {
  const dataDir = newFolder();
  saveRig(dataDir, 'version: 1\nbuzzer: 1\n');
  expect(() => load(dataDir)).toThrow('rig.yaml:2: buzzer');
  expect(readFileSync(savedRigPath(dataDir), 'utf8')).toContain('buzzer');
});

test("a newer version's rig is left alone", () => {
  const dataDir = newFolder();
  writeFileSync(savedRigPath(dataDir), 'version: 2\n');
  expect(() => load(dataDir)).toThrow('Update j5-arcade');
  expect(() => saveRig(dataDir, 'version: 1\n')).toThrow('newer j5-arcade');
  expect(readFileSync(savedRigPath(dataDir), 'utf8')).toBe('version: 2\n');
});
