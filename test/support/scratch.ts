import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives a function that makes empty folders, which are removed when the test file is done. */
export function scratchFolders() {
  const root = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'test-'));
}
