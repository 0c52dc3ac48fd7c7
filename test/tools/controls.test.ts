// `setup` and `doctor` with an encoder, a tilt sensor and a second player.
import { checkParts } from '../../src/tools/doctor/parts.js';
import { Findings } from '../../src/parts/setup/context.js';
import { detectRig } from '../../src/tools/setup.js';
import { rigFrom } from '../support/rigs.js';
import { sitThrough } from '../support/sitting.js';

/** Teaches the person at the desk to work these parts when they are asked to. */
function withHands(uno, person): void {
  const acts = {
    'click clockwise': () => uno.turnEncoder(1),
    'click anticlockwise': () => uno.turnEncoder(-1),
    "encoder's knob": () => uno.tapButton('a', 120),
    'Hold it level': () => {},
    'right side down': () => uno.setTilt(28, 5),
    "second player's up": () => uno.tapButton('player2.up', 120),
    "second player's b": () => uno.tapButton('player2.b', 120),
    'Press each': () => (uno.turnEncoder(2), uno.setTilt(20, 20), uno.tapButton('player2.up')),
  };
  person.watch = async (text, done) => {
    const wait = (ms) => new Promise((resolve) => uno.clock.after(ms, resolve));
    await wait(60);
    Object.entries(acts).find(([words]) => text(24).includes(words))[1]();
    for (let looks = 0; looks < 10 && !done?.aborted; looks++) await wait(50);
    person.transcript.push(text(24));
  };
  uno.faults.bounce(3);
}

test('setup finds their pins, the kind of encoder, and which way round each is', async () => {
  const wired = rigFrom(`name: my-rig
encoder: { a: A1, b: 5, press: 9, cycle: half }
tilt: { address: 0x69, rotation: 270, mirror: yes }
player2: { up: 12, b: { pin: 3, pull: down } }`);
  const { result } = await sitThrough(detectRig, wired, {
    prepare(uno, person) {
      withHands(uno, person);
      person.slips.set('Which parts', 'Rotary,Tilt,A second').set('second player have', 'up,b');
    },
  });
  expect(result).toEqual(wired);
});

async function examine(believed: string, wired = believed): Promise<string> {
  const check = (tool) => checkParts(new Findings(tool.dialogue), tool, rigFrom(believed));
  return (await sitThrough(check, rigFrom(wired), { prepare: withHands })).transcript;
}

const rig = 'encoder: { a: 2, b: 3 }\ntilt: { address: 0x68 }\nplayer2: { up: 4 }';

test('doctor passes them when they are as the rig says', async () => {
  const transcript = await examine(rig);
  expect(transcript).toMatch(/ok +Encoder.*ok +Tilt sensor.*Encoder +D2 and D3 +at 2 +works.*every one answers/s);
  expect(transcript).not.toContain('FAIL');
});

test('and names the fix when they are not', async () => {
  const transcript = await examine(rig, rig.replace('a: 2, b: 3', 'a: 3, b: 2, cycle: half').replace('0x68', '0x69'));
  expect(transcript).toMatch(/FAIL.*"address: 0x69".*FAIL.*Swap a and b.*FAIL.*"cycle: half"/s);
});
