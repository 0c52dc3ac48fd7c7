import { loadRig, parseRig, shippedRigs } from '../../src/rig/read.js';
import { rigToYaml } from '../../src/rig/write.js';

test.each(shippedRigs)('the %s rig is the same after being written and read', (name) => {
  const rig = loadRig(name, '.');
  expect(parseRig(rigToYaml(rig), 'saved.yaml')).toStrictEqual(rig);
});
