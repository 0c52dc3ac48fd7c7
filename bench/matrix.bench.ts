// The HT16K33 backpack and MAX7219 walls, counted on the chip models by the board's clock, behind a 16U2.
import five from 'johnny-five';
import { Frame } from '../src/graphics/frame.js';
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { startVirtualUno } from '../src/hosts/node/virtual-uno.js';
import { Desk, rigOf } from '../test/support/desk.js';
import { speckles } from '../test/support/frames.js';
import { plainBoard } from '../test/support/plain-board.js';
import { benchmark, report } from './report.js';
import { type Draw, everyPixelChanging, feed, framesASecond } from './sketch/frames.js';

const checkedFrames = 10_000;
/** A 16U2 makes 58,824 baud of 57,600, and at the sketch's rate it moves only this many bytes. */
const bytesPerSecond = { stock: 5882.4, arcade: 46_800 };
type Firmware = keyof typeof bytesPerSecond;

const backpack = (width: number): string => `matrix: { driver: ht16k33, size: ${width}x8 }`;
const wall = (modules: number): string =>
  `matrix: { data: 11, clock: 13, cs: 10, modules: ${modules}, rows: ${modules / 4}, layout: serpentine }`;

async function onDesk<Result>(rig: string, firmware: Firmware, work: (desk: Desk) => Promise<Result>): Promise<Result> {
  const desk = await Desk.start(rig, { firmware: firmwareFile(firmware, '.', 'uno') });
  await desk.settle();
  return work(desk).finally(() => desk.stop());
}

const rateOf = (rig: string, firmware: Firmware, frames: number): Promise<number> =>
  onDesk(rig, firmware, (desk) => framesASecond(desk, 'matrix', frames));

/** Johnny-Five's own `draw`, until the last byte of each frame has reached the board. */
async function libraryRate(rig: string, options: object, devices = 1): Promise<number> {
  const uno = await startVirtualUno({ rig: rigOf(rig), pace: 'stepped' });
  const matrix = new five.Led.Matrix({ board: await plainBoard(uno), devices, ...options } as never);
  const sent = async (): Promise<void> => {
    await uno.run(1);
    await uno.until(() => uno.stats.bytesWaiting === 0, 60_000);
  };
  await sent();
  const startMs = uno.clock.now();
  const frame = new Frame({ width: matrix['columns'], height: 8, depth: 'mono' });
  everyPixelChanging(frame, 0);
  const rows = Array.from({ length: 8 }, (_, y) =>
    Array.from({ length: frame.width }, (_, x) => Math.sign(frame.get(x, y))).join(''),
  );
  matrix.draw(rows as never);
  await sent();
  const rate = 1000 / (uno.clock.now() - startMs);
  await uno.run(10);
  const { pixels } = uno.picture('matrix');
  await uno.stop();
  if (pixels.filter(Boolean).length !== pixels.length / 2) throw new Error("The library's frame did not arrive.");
  return rate;
}

async function reportBackpack(width: number): Promise<void> {
  // One sysex: five bytes, and two for the memory's address and for each byte up to the last that has LEDs.
  const onBus = 1 + (width === 8 ? 15 : 16);
  const wireFloor = bytesPerSecond.stock / (5 + 2 * onBus);
  const busFloor = 100_000 / (9 * (1 + onBus) + 2);
  const floor = Math.min(wireFloor, busFloor);
  // Johnny-Five gives out each address once.
  const address = width === 8 ? 0x70 : 0x71;
  const options = { controller: 'HT16K33', address, dims: `8x${width}` };
  const library = await libraryRate(`matrix: { address: ${address}, size: ${width}x8 }`, options);
  const rate = await rateOf(backpack(width), 'stock', 600);
  const note = `Johnny-Five ${library.toFixed(1)}; the wire allows ${wireFloor.toFixed(0)}, the bus ${busFloor.toFixed(0)}`;
  report(`HT16K33 ${width}x8, stock firmware`, rate, 'a second', { atLeast: 60, note });
  report(`HT16K33 ${width}x8, stock firmware, share of the floor`, (100 * rate) / floor, '%', { atLeast: 80 });
  report(`HT16K33 ${width}x8, our sketch`, await rateOf(backpack(width), 'arcade', 600), 'a second', { atLeast: 60 });
}

async function reportWall(modules: number): Promise<void> {
  // Eight words for each module. Stock firmware takes six bytes for a bit, and our sketch eight for seven bytes.
  const wordBytes = 16 * modules;
  const floors = {
    stock: bytesPerSecond.stock / (wordBytes * 8 * 6),
    arcade: bytesPerSecond.arcade / ((wordBytes * 8) / 7),
  };
  // With sixteen, Johnny-Five takes over a minute just to start.
  const library =
    modules <= 8 && (await libraryRate(wall(modules), { pins: { data: 11, clock: 13, cs: 10 } }, modules));
  report(`Wall of ${modules}, stock firmware`, await rateOf(wall(modules), 'stock', 3), 'a second', {
    note: `${library ? `Johnny-Five ${library.toFixed(2)}; ` : ''}the wire allows ${floors.stock.toFixed(2)}`,
  });
  report(`Wall of ${modules}, our sketch`, await rateOf(wall(modules), 'arcade', 300), 'a second', {
    atLeast: 60,
    note: `the wire allows ${floors.arcade.toFixed(0)}`,
  });
}

const speckled: Draw = (frame, count) => {
  frame.clear();
  speckles(count)(frame);
};

async function reportWrongFrames(what: string, rig: string, firmware: Firmware, total = checkedFrames): Promise<void> {
  await onDesk(rig, firmware, async (desk) => {
    const feeds = [...desk.parts.displays.keys()].map((name) => feed(desk, name, total, speckled));
    await desk.uno.until(() => feeds.every(({ isOver }) => isOver), 600_000);
    const wrong = feeds.reduce((sum, { wrongCount }) => sum + wrongCount, 0);
    report(`Wrong frames, ${what}`, wrong, '', {
      atMost: 0,
      note: `${feeds.map(({ arrivalsMs }) => arrivalsMs.length).join(' and ')} right`,
    });
  });
}

benchmark(async () => {
  console.log('Whole frames, every pixel changing');
  for (const width of [8, 16]) await reportBackpack(width);
  for (const modules of [8, 16]) await reportWall(modules);
  console.log('Random frames, flat out');
  const backpacks = 'matrix: [{ address: 0x70 }, { address: 0x71, size: 16x8, wiring: mini }]';
  await reportWrongFrames('two backpacks, stock firmware', backpacks, 'stock');
  await reportWrongFrames('two backpacks, our sketch', backpacks, 'arcade');
  const onSharedWires = 'matrix: [{ data: 11, clock: 13, cs: 10, size: 32x32 }, { data: 11, clock: 13, cs: 9 }]';
  await reportWrongFrames('a wall of 16 and a row on its wires, our sketch', onSharedWires, 'arcade');
  // Each of these takes a second.
  await reportWrongFrames('a wall of 8, stock firmware', wall(8), 'stock', 50);
});
