// `setup` with somebody who knows no pin numbers. `npm run bench -- setup` tries many more wirings.
import { pinRange } from '../../src/boards/profile.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { detectRig } from '../../src/tools/setup.js';
import { back } from '../support/person.js';
import { trespassesOn, trialOf } from '../support/random-wiring.js';
import { rigFrom } from '../support/rigs.js';
import { sitThrough } from '../support/sitting.js';

const sketch = firmwareFile('arcade', '.');
/** They leave few pins to search, which keeps these quick. */
const controls = `buttons: { a: 2, b: { pin: 4, pull: down }, up: A4, down: A5 }
pots: { x: A0, y: A1 }`;

test.each([
  ['stock', 'two strips and a buzzer', 'pixels: { pins: [12, 5] }\nbuzzer: 7'],
  ['stock', 'an OLED with no RES', 'oled: { data: 11, clock: 13, dc: 6, cs: 3, height: 32 }'],
  [
    'arcade',
    'a matrix and a remote',
    'matrix: { data: 8, clock: 3, cs: 12, modules: 2 }\nir: { pin: 6, keys: { a: 0x20DF10EF } }',
  ],
  ['arcade', 'a TFT with no CS', 'tft: { driver: st7789, data: 11, clock: 13, dc: 5, reset: 10 }'],
  [
    'arcade',
    "an OLED on a matrix's wires",
    'matrix: { data: 12, clock: 11, cs: 5 }\noled: { data: 12, clock: 11, cs: 3, dc: 9, reset: 7 }',
  ],
  ['arcade', "a Mega's buzzer", 'board: mega\nbuzzer: 41'],
])('on %s firmware it finds %s, and drives no control', async (name, _, parts) => {
  const wired = rigFrom(`${parts}\n${controls}`);
  const { faults, trespasses, transcript } = await trialOf(wired, {
    firmware: firmwareFile(name, '.', wired.board),
    knowsPins: false,
  });
  expect([faults, trespasses]).toEqual([[], []]);
  expect(transcript).not.toContain('Which pin');
});

test('wrong guesses never light more than one module, even of chips that latch whatever they hold', async () => {
  const wired = rigFrom(`matrix: { data: 5, clock: 8, cs: 12, shortLatches: true }\n${controls}`);
  let mostLit = 0;
  const { result } = await sitThrough(detectRig, wired, {
    firmware: sketch,
    prepare(uno, person) {
      person.knowsPins = false;
      person.slips.set('Which parts', 'LED matrix');
      uno.onPicture(() => (mostLit = Math.max(mostLit, uno.picture('matrix').pixels.filter(Boolean).length)));
    },
  });
  expect([result.matrix, mostLit]).toEqual([expect.objectContaining({ data: 5, clock: 8, cs: 12 }), 64]);
});

/** Searches for a buzzer among other things that the person does not tick, and gives the pins that were driven. */
async function searchBeside(others: string, prepare) {
  const wired = rigFrom(`buzzer: 9\n${others}`);
  let uno;
  const talk = async (tool) => {
    const rig = await detectRig(tool);
    const driven = pinRange(2, 19).filter((pin) => uno.pin(pin).wasDriven);
    const fought = driven.filter((pin) => uno.pin(pin).wasFought);
    return { pin: rig.buzzer?.pin, driven, fought, trespasses: trespassesOn(uno, wired) };
  };
  return sitThrough(talk, wired, {
    firmware: sketch,
    prepare(board, person) {
      uno = board;
      person.knowsPins = false;
      person.slips.set('Which parts', 'Buzzer');
      prepare(uno, person.slips);
    },
  });
}

test('whatever holds a pin is kept off, even if the user forgets to work it', async () => {
  const others = `buttons: { a: 2, b: { pin: 3, pull: down }, up: { pin: 4, pull: down }, down: { pin: 5, pull: up } }
pots: { x: A0, y: A1 }
shiftRegister: { data: 6, clock: 7, load: 8, buttons: { left: H } }
ir: 12`;
  const { result } = await searchBeside(others, (uno, slips) => {
    uno.setButton('a', true);
    uno.setButton('b', true);
    uno.setPot('x', 0);
    uno.setPot('y', 1);
    // A switch to 5 V with no resistor, closed.
    uno.drivePin(10, true);
    slips.set('Controls seen', '');
  });
  expect(result).toEqual({ pin: 9, driven: [7, 8, 9, 11, 13, 16, 17, 18, 19], fought: [], trespasses: [] });
});

test('a button to 5 V with no resistor cannot be seen, so nothing is driven', async () => {
  const { result, transcript } = await searchBeside('', (uno, slips) => {
    slips.set('Controls seen', () => (uno.drivePin(4, true), '')).set('there are none', 'no');
  });
  expect(transcript).toContain('Then a search is not safe');
  expect(result.driven).toEqual([]);
});

test('a forgotten button that is pressed between questions stops the search, with no fight', async () => {
  const { result, transcript } = await searchBeside('buttons: { a: 4 }', (uno, slips) => {
    slips.set('Controls seen', '').set('How many times', () => (uno.setButton('a', true), 'I missed it'));
  });
  expect(transcript).toContain('something is pulling D4 low');
  expect(result.fought).toEqual([]);
});

test('naming the pin of a pressed button does make a fight', async () => {
  const { result } = await searchBeside('buttons: { a: 8 }', (uno, slips) => {
    uno.setButton('a', true);
    slips.set('How is the buzzer', '+ on D8');
  });
  expect(result.trespasses).toEqual(['a fight on buttons.a']);
});

test('a miscount is mended by going back, and so is a wrong press, with nothing else asked twice', async () => {
  const wired = rigFrom(`name: my-rig\nbuzzer: 12\n${controls}`);
  const { result, transcript } = await sitThrough(detectRig, wired, {
    prepare(uno, person) {
      const { slips } = person;
      person.knowsPins = false;
      slips.set('How many times', () => (slips.set('How many times', back), 'Once'));
      slips.set('Press button a', () => (uno.tapButton('b', 120), '')).set('Press button b', back);
    },
  });
  expect(result).toEqual(wired);
  expect(transcript.match(/Controls seen|Press button up/g)).toHaveLength(2);
});
