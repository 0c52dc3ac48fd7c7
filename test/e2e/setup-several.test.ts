// `setup` with displays that share wires or a power budget.
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { detectRig } from '../../src/tools/setup.js';
import { rigOf } from '../support/desk.js';
import { sitThrough } from '../support/sitting.js';

const sketch = firmwareFile('arcade', '.', 'uno');
const onBus = (keys: string): string => `{ data: 11, clock: 13, ${keys} }`;

test.each([
  [
    'two TFTs on the same wires',
    `tft: [${[10, 8].map((cs) => onBus(`size: 160x80, colstart: 24, dc: 9, cs: ${cs}`))}]`,
  ],
  ['two grids', 'pixels: [{ pins: 6, layout: serpentine }, { pins: 7, size: 16x8, order: RGB }]'],
])('setup finds %s', async (_, text) => {
  const wired = rigOf(text);
  const { result } = await sitThrough(detectRig, wired, { firmware: sketch });
  expect(result).toEqual({ ...wired, name: 'my-rig' });
});

test('setup asks about the power again when a part is one too many for USB', async () => {
  const wired = rigOf(`power: 2 A\npixels: { pins: 6, size: 16x16 }\nmatrix: ${onBus('cs: 10, modules: 8')}`);
  const { result, transcript } = await sitThrough(detectRig, wired, {
    firmware: sketch,
    prepare: (_uno, person) => person.slips.set('What powers', 'The board'),
  });
  expect(transcript).toMatch(/the rig needs \d+ mA, and it has 450/);
  expect(result).toEqual({ ...wired, name: 'my-rig' });
});

test('the search finds a TFT on the wires of a matrix', async () => {
  const wired = rigOf(
    `matrix: ${onBus('cs: 10, modules: 1')}\ntft: ${onBus('size: 160x80, colstart: 24, dc: 9, cs: 8')}`,
  );
  const { result } = await sitThrough(detectRig, wired, {
    firmware: sketch,
    prepare: (_uno, person) => person.slips.set('How is the TFT wired', "I don't know"),
  });
  expect(result).toEqual({ ...wired, name: 'my-rig' });
});
