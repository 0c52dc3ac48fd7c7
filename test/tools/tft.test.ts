import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { doctor } from '../../src/tools/doctor/index.js';
import { detectRig } from '../../src/tools/setup.js';
import { rigFrom } from '../support/rigs.js';
import { scratchFolders } from '../support/scratch.js';
import { sitDown, sitThrough } from '../support/sitting.js';
import { tftWires } from '../support/tft.js';

const newFolder = scratchFolders();
const sketch = firmwareFile('arcade', '.');

test.each([
  'size: 128x128, rowstart: 32',
  'size: 160x80, colstart: 26, rowstart: 1, order: BGR, invert: true',
  'size: 160x80, colstart: 24, rotation: 90',
])('setup tells the module with %s by what it shows', async (keys) => {
  const wired = rigFrom(`tft: { ${tftWires}, ${keys} }`);
  const { result } = await sitThrough(detectRig, wired, { firmware: sketch });
  expect(result.tft).toEqual(wired.tft);
});

test.each([
  ['a sound module', '', sketch, /^ok +TFT: it shows the test picture/m],
  ['swapped colours', ', order: BGR', sketch, /^FAIL +TFT: the test picture is wrong/m],
  ['stock firmware', '', undefined, /^FAIL +TFT: The TFT needs our sketch/m],
])('the doctor finds %s', async (_, difference, firmware, finding) => {
  const [dataDir, keys] = [newFolder(), `${tftWires}, size: 160x80`];
  writeFileSync(join(dataDir, 'rig.yaml'), `tft: { ${keys} }`);
  const run = (context) => doctor({}, context);
  const { transcript } = await sitDown(rigFrom(`tft: { ${keys}${difference} }`), { firmware, dataDir, run });
  expect(transcript).toMatch(finding);
});
