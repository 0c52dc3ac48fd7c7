import { chosenRig } from '../../src/app/opening/choose-rig.js';
import { nodeHost } from '../../src/hosts/node/index.js';
import { packageFile } from '../../src/hosts/node/package-files.js';
import { PinQuestions } from '../../src/parts/setup/questions.js';
import { readStripPins } from '../../src/parts/ws2812/setup.js';
import { detectAndSaveRig, detectRig } from '../../src/tools/setup.js';
import { faultsOf, randomRig } from '../support/random-wiring.js';
import { rigFrom } from '../support/rigs.js';
import { scratchFolders } from '../support/scratch.js';
import { sitThrough } from '../support/sitting.js';

const newFolder = scratchFolders();
const savingIn = (dataDir) => (tool) => detectAndSaveRig(tool, nodeHost(dataDir).storage);
const sketch = packageFile('sketches', 'ArcadeFirmata', 'ArcadeFirmata.hex');

// `npm run bench -- setup` tries twenty on each.
test.each([
  ['stock firmware', 1, undefined],
  ['our sketch', 2, sketch],
])(
  'on %s, a board wired by chance (seed %i) gets a rig on which every picture and input is right',
  async (_, seed, firmware) => {
    const wired = randomRig(seed, { hasSketch: firmware !== undefined });
    const { result } = await sitThrough(detectRig, wired, { firmware });
    expect(await faultsOf(result, wired, firmware)).toEqual([]);
  },
);

test.each([['16x16, layout: serpentine, start: top-right'], ['32x8, layout: serpentine-columns, order: RGB']])(
  'a panel of %s is found from what it shows, with no size typed',
  async (keys) => {
    const wired = rigFrom(`pixels: { pins: 6, size: ${keys} }`);
    const { result, transcript } = await sitThrough(detectRig, wired, { firmware: sketch });
    expect(result.pixels).toEqual(wired.pixels);
    expect(transcript).not.toContain('across and down');
  },
);

test('that trial does fail a rig that is wrong', async () => {
  const wired = rigFrom('pixels: { pins: 6, layout: serpentine }\nbuttons: { a: 2, b: 3 }\npots: { x: A0 }');
  const wrong = rigFrom('pixels: 6\nbuttons: { a: 2, b: 4 }\npots: { x: { pin: A0, reversed: yes } }');
  expect(await faultsOf(wrong, wired)).toEqual(['pixels', 'button b', 'pot x']);
});

test('every pin is an input by the first question, and only a pin that the user has named is ever driven', async () => {
  const pins = Array.from({ length: 18 }, (_, index) => index + 2);
  const seen = {};
  const { result } = await sitThrough(
    savingIn(newFolder()),
    rigFrom('buzzer: 9\nbuttons: { a: { pin: 4, pull: down }, b: A2 }'),
    {
      prepare(uno, person) {
        person.slips.set('Which parts', () => {
          seen.modes = new Set(pins.map((pin) => uno.pin(pin).mode));
          uno.clearPinHistory();
          return 'Buzzer,Buttons';
        });
        person.slips.set('Save it', () => ((seen.driven = pins.filter((pin) => uno.pin(pin).wasDriven)), 'no'));
      },
    },
  );
  expect({ ...seen, isSaved: result }).toEqual({ modes: new Set(['input']), driven: [9], isSaved: false });
});

test('after a slip or two the saved rig is right, and is the default from then on', async () => {
  const dataDir = newFolder();
  const wired = rigFrom(
    'name: my-rig\npixels: { pins: 5, layout: serpentine, order: RGB }\nbuzzer: 9\npots: { x: { pin: A3, reversed: yes } }',
  );
  const { transcript } = await sitThrough(savingIn(dataDir), wired, {
    prepare(uno, { slips }) {
      slips.set("grid's DIN", 'd6').set('across and down', '16x16').set("buzzer's +", '5');
      slips.set('should be', () => (uno.setPot('x', 0.6), ''));
      slips.set('plugged in again', () => (uno.faults.unplug(), uno.faults.plug(), 'Try again'));
    },
  });
  expect(transcript).toMatch(/at most 216.*Check 5V and GND.*D5 already has pixels.*still near the middle/s);
  expect(await chosenRig(nodeHost(dataDir), {}, jest.fn())).toEqual(wired);
});

test.each([
  ['take them', true, 'yes', true],
  ['take them, but the user declines', true, 'no', undefined],
  ['refuse them', false, 'yes', undefined],
])(
  'short latches are offered only once the picture is right with them: the chips %s',
  async (_, takes, wish, saved) => {
    const wired = rigFrom(`matrix: { din: 11, clk: 13, cs: 10, modules: 2, shortLatches: ${takes} }`);
    const { result, transcript } = await sitThrough(detectRig, wired, {
      prepare: (_uno, { slips }) => slips.set('Use short latches', wish),
    });
    expect(transcript).toContain('and nothing else?');
    expect([transcript.includes('Use short latches'), result.matrix.shortLatches]).toEqual([takes, saved]);
  },
);

test("a Mega's NeoPixels are asked for again if the firmware would drive another pin", async () => {
  const refusals = [];
  const type = async (_question, _suggestion, read) => {
    for (const text of ['40', '30-33']) await (async () => read(text))().catch(({ message }) => refusals.push(message));
    return read('31');
  };
  const readOnStock = (field, reader) => readStripPins(field, reader, { dialect: { name: 'stock' } });
  const context = { dialogue: { type }, bench: { can: () => true, handOver: jest.fn() }, board: 'mega', takenPins: [] };
  expect(await new PinQuestions(context, 'grid').ask('DIN', '', 6, readOnStock)).toEqual([31]);
  expect(refusals).toEqual([expect.stringMatching(/D40, but.*would drive D8/), expect.stringMatching(/D32, but/)]);
});

test('the usual wirings are offered, but not one whose pin is taken', async () => {
  const wired = rigFrom('name: my-rig\npixels: { pins: 9 }\nbuzzer: 8');
  let offered;
  const { result, transcript } = await sitThrough(detectRig, wired, {
    prepare(_uno, person) {
      const choose = person.choose.bind(person);
      person.choose = (question, choices) => ((offered = choices.map(({ name }) => name)), choose(question, choices));
      person.slips.set('How is the buzzer', '+ on D8');
    },
  });
  expect(offered).toEqual(['+ on D8', 'Other pins, which I will type', "I don't know: search for it"]);
  expect([result, transcript.includes("buzzer's +")]).toEqual([wired, false]);
});

test('a part that cannot be found is left out, with the fix, and the others are kept', async () => {
  const { result, transcript } = await sitThrough(detectRig, rigFrom('oled: yes\npots: A0\nbuttons: { a: 7 }'), {
    prepare(uno) {
      uno.faults.stuckI2c();
      uno.faults.floatingPot('x');
    },
  });
  expect(transcript).toMatch(/The I2C bus is stuck.*No pot was found/s);
  expect(result).toEqual(rigFrom('name: my-rig\nbuttons: { a: 7 }'));
});
