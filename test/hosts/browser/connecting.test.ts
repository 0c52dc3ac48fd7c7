// The link over Web Serial, where a change of rate resets the board.
import { once } from 'node:events';
import { openBoard } from '../../../src/link/connection/find-board.js';
import { open } from '../../../src/link/sketch/commands.js';
import { paddedFrame } from '../../../src/link/sketch/dialect.js';
import { slowSketchAdvice } from '../../../src/link/sketch/features.js';
import { arcadeHex, firstArcadeHex, secondArcadeHex } from '../../sketches/raw-host.js';
import { idleSketch, writeHex } from '../../support/bootloaders.js';
import { scratchFolders } from '../../support/scratch.js';
import { chosenBoard, connect } from '../../support/web-serial/on-virtual-board.js';

const newFolder = scratchFolders();
const { signal } = new AbortController();

describe('our sketch', () => {
  const sketchBoard = (options = {}) => chosenBoard({ firmware: arcadeHex, ...options });

  test('reaches 500,000 baud on a board that reopening does not reset', async () => {
    const board = await sketchBoard();
    board.computer.hasAutoReset = false;
    expect((await connect(board)).link.dialect.baudRate).toBe(500_000);
    expect(board.computer.bytesAtWrongRate).toBe(0);
  });

  test.each([
    ['garbles', ({ uno }) => uno.faults.maxBaudRate(250_000)],
    ['refuses', ({ computer }) => computer.refusedRates.push(500_000)],
  ])('settles for 250,000 baud on an adapter that %s more', async (_, limit) => {
    const board = await sketchBoard();
    limit(board);
    expect((await connect(board)).link.dialect.baudRate).toBe(250_000);
  });

  test.each([
    ['a reset', ({ uno }) => uno.faults.reset()],
    ['an unplug', ({ computer }) => computer.unplug().then(() => computer.plug())],
  ])('is back at full speed after %s', async (_, upset) => {
    const board = await sketchBoard();
    const connection = await connect(board);
    const back = once(connection, 'back');
    await upset(board);
    await board.uno.runUntilSettled(back);
    await board.uno.runUntilSettled(connection.link.arrived());
    expect([connection.link.isUp, board.uno.stats.baudRate]).toEqual([true, 500_000]);
  });

  describe('when the host goes away between asking for the new rate and reopening', () => {
    async function abandoned(reopens = true) {
      const board = await sketchBoard();
      const { port } = await board.uno.runUntilSettled(openBoard(board.ports, board.path, signal));
      port.write(Uint8Array.from(paddedFrame(0, open(500_000, 3, reopens), 57_600)));
      await board.uno.run(20);
      await board.uno.runUntilSettled(port.close());
      expect(board.uno.stats.baudRate).toBe(500_000);
      return board.uno;
    }
    async function rateAfterReset(uno) {
      uno.faults.reset();
      await uno.run(20);
      return Math.round(uno.stats.baudRate);
    }

    test('it announces itself to a stock host that only listens', async () => {
      const uno = await abandoned();
      let heard = '';
      const port = await uno.open('virtual', 57_600);
      port.listen({ data: (bytes) => (heard += String.fromCharCode(...bytes.filter(Boolean))), lost() {} });
      // firmata.js listens for five seconds.
      await uno.until(() => heard.includes('node_pixel'), 5000);
      expect(await rateAfterReset(uno)).toBe(58_824);
    });

    test('the terminal program connects as usual', async () => {
      const uno = await abandoned();
      expect((await connect({ uno, ports: uno, path: 'virtual' })).link.dialect.baudRate).toBe(500_000);
    });

    test('the rate outlives one reset, and not two', async () => {
      const uno = await abandoned();
      expect([await rateAfterReset(uno), await rateAfterReset(uno)]).toEqual([500_000, 58_824]);
    });

    test('it outlives none if the host did not say that it reopens, or has taken too long', async () => {
      expect(await rateAfterReset(await abandoned(false))).toBe(58_824);
      const uno = await abandoned();
      await uno.run(3100);
      expect(await rateAfterReset(uno)).toBe(58_824);
    });
  });
});

test.each([
  ['first', firstArcadeHex],
  ['second', secondArcadeHex],
])('the %s release of our sketch works at 57,600 baud, and its owner is told', async (_, firmware) => {
  const board = await chosenBoard({ firmware, adapter: 'ch340' });
  const { link } = await connect(board);
  expect(link.dialect).toMatchObject({ name: 'arcade', baudRate: 57_600 });
  expect(board.rates()).toEqual([57_600]);
  expect(slowSketchAdvice(link)).toContain('only at 57,600 baud');
});

test('stock firmware is opened once, and is sent nothing at another rate', async () => {
  const board = await chosenBoard();
  const { link } = await connect(board);
  expect([link.dialect.name, slowSketchAdvice(link), board.rates()]).toEqual(['stock', undefined, [57_600]]);
});

test('a Firmata at the other usual rate is found by reopening', async () => {
  const board = await chosenBoard();
  const baudRates = { recall: async () => 115_200, remember: jest.fn() };
  await board.uno.runUntilSettled(openBoard(board.ports, board.path, signal, { baudRates, waitMs: 1000 }));
  expect(board.rates()).toEqual([57_600, 115_200, 57_600]);
  expect(baudRates.remember).toHaveBeenCalledWith(expect.anything(), 57_600);
});

test.each([
  ['16u2', [57_600]],
  ['ch340', [57_600, 115_200]],
])('a blank board behind a %s is called silent', async (adapter, rates) => {
  const board = await chosenBoard({ adapter, firmware: writeHex(newFolder(), idleSketch(2)) });
  const opening = openBoard(board.ports, board.path, signal, { waitMs: 300 });
  await expect(board.uno.runUntilSettled(opening)).rejects.toMatchObject({ problem: 'silent' });
  expect([board.rates(), board.computer.isOpen]).toEqual([rates, false]);
});
