// Setup, doctor, flash and the first run's question, on boards that are not an Uno.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ArcadeConsole } from '../../src/app/console.js';
import { chooseBoard } from '../../src/app/opening/choose-board.js';
import { chosenRig } from '../../src/app/opening/choose-rig.js';
import { flash } from '../../src/app/opening/flash.js';
import { every, sleep } from '../../src/core/clock.js';
import { webDisplay } from '../../src/engine/placement.js';
import { othello } from '../../src/games/othello/index.js';
import { loadRig } from '../../src/hosts/node/rig-files.js';
import { Connection } from '../../src/link/connection/connection.js';
import { listenToBoot } from '../../src/link/connection/identify.js';
import { likelyBoards } from '../../src/link/connection/port-list.js';
import { pinUses } from '../../src/rig/rig.js';
import { rigToYaml } from '../../src/rig/write.js';
import { doctor } from '../../src/tools/doctor/index.js';
import { setup } from '../../src/tools/setup.js';
import { ConfigurableFirmata } from '../support/configurable-firmata/index.js';
import { misread } from '../support/configurable-firmata/uart.js';
import { inlineWorker } from '../support/console.js';
import { hostWith } from '../support/host.js';
import { Person } from '../support/person.js';
import { rigFrom } from '../support/rigs.js';
import { scratchFolders } from '../support/scratch.js';
import { sitDown } from '../support/sitting.js';

const newFolder = scratchFolders();
const pinsOf = (rig) => pinUses(rig).map(({ pin }) => pin);
const espFlashPins = [6, 7, 8, 9, 10, 11];

/** Runs a command on a board with ConfigurableFirmata, with a person to answer it. */
async function sitAt(name, { rig = rigFrom('name: bare'), dataDir = newFolder(), prepare, ...differences }, run) {
  const board = new ConfigurableFirmata(name, { rig, ...differences });
  const desk = Object.assign(Object.create(null), { clock: board.clock, onBuzzer() {} });
  for (const act of ['picture', 'tapButton', 'setPot', 'setJoystick']) desk[act] = board.parts[act].bind(board.parts);
  desk.onPicture = (listener) => every(board.clock, 20, () => listener('matrix', board.clock.now()));
  const person = new Person(desk, rig);
  const cleanUps = [];
  const lifetime = { signal: new AbortController().signal, atEnd: (cleanUp) => cleanUps.unshift(cleanUp) };
  const context = { host: hostWith(board, dataDir), dialogue: person, lifetime };
  try {
    prepare?.(person, board);
    const result = await board.runUntilSettled(
      run(context).catch((error) => error),
      120_000,
    );
    for (const cleanUp of cleanUps) await board.runUntilSettled(Promise.resolve(cleanUp()));
    return {
      result,
      board,
      transcript: person.transcript.join('\n'),
      saved: await chosenRig(context.host, {}, jest.fn()),
    };
  } finally {
    await board.stop();
  }
}

const noTerminal = (person) => (person.isInteractive = false);
const choose =
  (known, options = {}) =>
  (context) =>
    chooseBoard(options, known, context, (text) => context.dialogue.say(text));

test('a search tries a Pico and an Espressif, but not a debug probe', () => {
  const ports = ['2e8a:000c', '2e8a:00c0', '303a:1001'].map((path) => {
    const [vendorId, productId] = path.split(':');
    return { path, vendorId, productId };
  });
  expect(likelyBoards(ports).map(({ path }) => path)).toEqual(['2e8a:00c0', '303a:1001']);
});

describe.each(['esp32', 'pico', 'uno-r4'])('the %s', (name) => {
  const rig = { ...loadRig(name, '.'), buzzer: undefined };

  test('passes doctor with its own rig, and no other pin is touched', async () => {
    const dataDir = newFolder();
    writeFileSync(join(dataDir, 'rig.yaml'), rigToYaml(rig));
    const { result, transcript, board } = await sitAt(name, { rig, dataDir }, (context) => doctor({}, context));
    expect([result, transcript.match(/^FAIL.*/gm)]).toEqual([0, null]);
    expect(transcript).toMatch(/ok +Matrix.*ok +OLED.*ok +Inputs: every one answers/s);
    expect(transcript).toContain(name === 'esp32' ? ' of 4095' : ' of 1023');
    expect(board.touchedPins).toEqual(pinsOf(rig).sort((a, b) => a - b));
  });

  test('is offered only its own rig at the first run', async () => {
    const { result } = await sitAt(name, {}, (context) => {
      context.dialogue.choose = (_, choices) => Promise.reject(choices.map((choice) => choice.name));
      return choose()(context);
    });
    expect(result).toEqual([name, 'some other way']);
  });

  test('has no pin touched when there is no rig and nobody to ask', async () => {
    const game = await sitAt(name, { prepare: noTerminal }, choose());
    expect([pinsOf(game.result.rig), game.transcript]).toEqual([[], expect.stringContaining(`--rig ${name}`)]);
    const visit = await sitAt(name, { prepare: noTerminal }, (context) => doctor({}, context));
    expect([visit.result, visit.board.touchedPins]).toEqual([0, []]);
  });
});

test("a search for an ESP32's matrix tries its ready-made rig's wires first, and keeps off its flash", async () => {
  const rig = rigFrom('board: esp32\nmatrix: { din: 18, clk: 23, cs: 5, modules: 1 }\nbuttons: { a: 13 }');
  const prepare = (person) => (person.knowsPins = false);
  const { saved, transcript, board } = await sitAt('esp32', { rig, prepare }, (context) => setup({}, context));
  expect(pinUses(saved)).toEqual(pinUses(rig));
  expect(transcript.match(/How many times/g)).toHaveLength(2);
  expect(board.touchedPins.filter((pin) => espFlashPins.includes(pin))).toEqual([]);
});

test("setup finds an ESP32's parts, with a 12-bit pot on channel 19 and a button with no pull-up, and keeps off its flash", async () => {
  const rig = rigFrom(`name: my-rig
board: esp32
matrix: { din: 18, clk: 23, cs: 19, modules: 1, wiring: fc16, input: right }
buttons: { a: 13, b: { pin: 35, pull: up } }
pots: { x: { pin: 26, reversed: yes }, y: 36 }`);
  const prepare = ({ slips }) => slips.set("matrix's DIN", '11').set("matrix's CS", '34');
  const { saved, transcript, board } = await sitAt('esp32', { rig, prepare }, (context) => setup({}, context));
  expect(pinUses(saved)).toEqual(pinUses(rig));
  expect(saved).toMatchObject({ board: 'esp32', pots: rig.pots, buttons: rig.buttons });
  expect(transcript).toMatch(/This is an ESP32.*flash memory.*cannot use GPIO34 as an output.*while Wi-Fi is on/s);
  expect(board.touchedPins.filter((pin) => [1, 3, ...espFlashPins].includes(pin))).toEqual([]);
  expect(board.complaints).toEqual([]);
});

test('on a board with no profile, setup touches only the pins that it is told of, and doctor then passes', async () => {
  const rig = rigFrom('name: my-rig\nboard: other\nbuttons: { a: 13 }\npots: { x: 4 }');
  const unknown = {
    rig,
    dataDir: newFolder(),
    usb: { vendorId: '303a', productId: '1001' },
    isNativeUsb: true,
    resetsOnOpen: false,
    analogChannels: { 4: 3, 5: 4 },
  };
  const prepare = ({ slips }) => slips.set('Which pins', '4, 12-13');
  const { saved, transcript, board } = await sitAt('esp32', { ...unknown, prepare }, (context) => setup({}, context));
  expect([saved, board.touchedPins]).toEqual([rig, [4, 12, 13]]);
  expect(transcript).toContain('Analog pins: 4 (A3) and 5 (A4).');
  expect((await sitAt('esp32', unknown, (context) => doctor({}, context))).result).toBe(0);
});

test("an Uno's rig on an R4 loses its NeoPixels, and is not promised that flash will help", async () => {
  const dataDir = newFolder();
  writeFileSync(join(dataDir, 'rig.yaml'), 'pixels: 6\nir: 12');
  const { transcript } = await sitAt('uno-r4-wifi', { dataDir, prepare: noTerminal }, (context) => doctor({}, context));
  expect(transcript).toMatch(/NeoPixels\. j5-arcade has no such firmware for the Uno R4/);
  expect(transcript).not.toContain('j5-arcade flash');
});

test("an Uno's rig is not tried on a 3.3 V board, although the pins would take it", async () => {
  const { result, board } = await sitAt('pico', {}, choose(rigFrom('buttons: { a: 2 }')));
  expect([result.message, board.touchedPins]).toEqual([
    expect.stringContaining('for an Uno, but this board is a Pico'),
    [],
  ]);
});

/** Starts Othello as the command does, and gives where it is played. */
const othelloOn = (known, look?) => async (context) => {
  const { source, board, rig } = await choose(known)(context);
  const connection = await Connection.to(source, board, context.lifetime.signal);
  const notify = (text) => context.dialogue.say(text);
  const { storage } = context.host;
  const arcade = await ArcadeConsole.open({
    rig,
    connection,
    storage,
    worker: inlineWorker,
    seed: 1,
    notify,
    print: notify,
    onFailure: notify,
  });
  arcade.engine.play(othello);
  arcade.start();
  await sleep(connection.clock, 100);
  await arcade.idle();
  look?.(context.host.ports);
  context.lifetime.atEnd(() => arcade.close());
  return arcade.engine.playedOn;
};

test("on an ESP32, Othello passes over the rig's NeoPixels for its matrix, and says why", async () => {
  const rig = rigFrom('board: esp32\npixels: 4\nmatrix: { din: 18, clk: 23, cs: 19, modules: 1 }');
  let isLit;
  const play = othelloOn(rig, ({ parts }) => (isLit = parts.picture('matrix').pixels.some(Boolean)));
  const { result, transcript } = await sitAt('esp32', { rig }, play);
  expect([result, isLit]).toEqual(['matrix', true]);
  expect(transcript.match(/cannot drive NeoPixels.*no such firmware for the ESP32/g)).toHaveLength(1);
  expect(transcript).not.toContain('j5-arcade flash');
});

test('with no rig and nobody to ask, a game on an ESP32 is played on the computer, and touches no pin', async () => {
  const { result, board } = await sitAt('esp32', { prepare: noTerminal }, othelloOn(undefined));
  expect([result, board.touchedPins]).toEqual([webDisplay.id, []]);
});

test('an ESP8266 is known by what it prints at 74,880 baud', async () => {
  const banner = Buffer.from('\r\n ets Jan  8 2013,rst cause:2, boot mode:(3,6)\r\n');
  const open = async (_, baudRate) => ({
    listen: ({ data }) => data(Uint8Array.from(misread([...banner], 74_880, baudRate))),
    async close() {},
  });
  const clock = { now: () => 0, after: (_, callback) => (queueMicrotask(callback), () => {}) };
  expect(await listenToBoot({ open, clock }, 'COM3')).toBe('esp8266');
});

describe('an ESP32 behind a CP210x', () => {
  const flashUno = (options) => (context) => flash({ board: 'uno', ...options }, context);
  // It is held in its ROM, as if it ran some other sketch, and so prints its boot text and nothing else.
  const withoutFirmata = (_, board) => {
    const reset = board.reset.bind(board);
    let cancel;
    board.reset = () => {
      reset();
      cancel?.();
      cancel = board.clock.after(2000, board.reset);
    };
    board.reset();
  };

  test('with no Firmata is known by its boot text, and is not offered AVR firmware', async () => {
    const { result, transcript } = await sitAt(
      'esp32',
      { prepare: withoutFirmata },
      choose(undefined, { port: '/dev/ttyDOUBLE0' }),
    );
    expect(result.message).toMatch(/ESP32 board gets Firmata from the Arduino IDE.*--rig esp32/);
    expect(transcript).toBe('');
  });

  test('that has once answered is known by its pins, and flash prints its steps, for Wi-Fi too', async () => {
    const dataDir = newFolder();
    await sitAt('esp32', { dataDir, prepare: noTerminal }, choose());
    const { result, transcript } = await sitAt('esp32', { dataDir }, flashUno());
    expect(result).toBe(false);
    expect(transcript).toMatch(/^flash cannot write to the ESP32.*ConfigurableFirmata.*ENABLE_WIFI.*27016/s);
  });

  test('of which nothing was known is given its steps once no AVR bootloader has answered', async () => {
    const { result, transcript } = await sitAt('esp32', {}, flashUno({ yes: true }));
    expect([result, transcript]).toEqual([false, expect.stringContaining('"ESP32 Dev Module"')]);
  });
});

test.each(['mega', 'leonardo'])('setup learns that it is a %s, on the emulator, and doctor passes', async (board) => {
  const rig = rigFrom(
    `name: my-rig\nboard: ${board}\npixels: 6\nbuttons: { a: A3, b: ${board === 'mega' ? 47 : 7} }\npots: { x: A5 }`,
  );
  const dataDir = newFolder();
  await sitDown(rig, { dataDir, run: (context) => setup({}, context) });
  expect(await chosenRig(hostWith(undefined, dataDir), {}, jest.fn())).toEqual(rig);
  const { result, transcript } = await sitDown(rig, { dataDir, run: (context) => doctor({}, context) });
  expect([result, transcript]).toEqual([0, expect.stringContaining('every one answers')]);
});
