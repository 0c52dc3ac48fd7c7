// How long one change of a TFT's picture takes to reach the glass, and what it would take by other ways.
import { adapters } from '../../src/emulator/adapter.js';
import { toRgb565 } from '../../src/graphics/colour.js';
import { Frame, type Picture } from '../../src/graphics/frame.js';
import { Most, shiftOut } from '../../src/link/sketch/commands.js';
import { costsFor } from '../../src/link/sketch/screen/costs.js';
import { Packer } from '../../src/link/sketch/screen/packer.js';
import { Palette } from '../../src/link/sketch/screen/palette.js';
import { commandedPlace, windowPlace } from '../../src/link/sketch/screen/steps.js';
import { sendPieces } from '../../src/parts/common/output.js';
import { bytesIn, changedRuns } from '../../src/parts/ssd1306/addressing.js';
import { changedRectangles, pixelsIn } from '../../src/parts/st77xx/changes.js';
import type { Desk } from '../../test/support/desk.js';
import { wrongPixels } from '../../test/support/tft.js';
import type { Draw } from '../sketch/frames.js';

const wireBytesPerMs = adapters['16u2'].mostBytesPerSecond / 1000;
/** Two bytes at 18 cycles each, which is the quickest that an AVR's SPI can be fed. */
const busMsPerPixel = 36 / 16_000;

function in565({ pixels }: Picture): Uint16Array {
  const colours = new Uint16Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) colours[at] = toRgb565(pixels[at] ?? 0);
  return colours;
}

async function msUntilShown({ uno }: Desk, picture: Picture, begin: () => void): Promise<number> {
  const startMs = uno.clock.now();
  let shownMs: number | undefined;
  const stop = uno.onPicture((id, atMs) => {
    if (id === 'tft' && wrongPixels(uno.picture(id), picture) === 0) shownMs ??= atMs;
  });
  begin();
  await uno.until(() => shownMs).finally(stop);
  return (shownMs ?? NaN) - startMs;
}

async function settleOn(desk: Desk, picture: Picture): Promise<void> {
  desk.display('tft').show(picture);
  await desk.settle();
  await desk.uno.run(5);
}

export async function changeMs(desk: Desk, before: Picture, after: Picture): Promise<number> {
  await settleOn(desk, before);
  return msUntilShown(desk, after, () => desk.display('tft').show(after));
}

/** The same rectangles as plain RGB565, through the "shift out" that the sketch has always had. */
export async function rawChangeMs(desk: Desk, before: Picture, after: Picture): Promise<number> {
  await settleOn(desk, before);
  const display = desk.display('tft');
  const write = (isData: boolean, bytes: number[]) =>
    shiftOut({ data: 11, clock: 13, cs: 10, dc: { pin: 9, isHigh: isData } }, bytes);
  const pieces = changedRectangles(in565(after), in565(before), after.width).flatMap((rectangle) => {
    const { left, right, top, bottom } = rectangle;
    const bytes = [...pixelsIn(in565(after), after.width, [rectangle])].flatMap((pixel) => [pixel >> 8, pixel & 0xff]);
    const window = [[0x2a], [0, left, 0, right], [0x2b], [0, top, 0, bottom], [0x2c]];
    const rows = Array.from({ length: Math.ceil(bytes.length / Most.shiftBytes) }, (_, index) => [
      write(true, bytes.slice(index * Most.shiftBytes, (index + 1) * Most.shiftBytes)),
    ]);
    return [window.map((part, index) => write(index % 2 === 1, part)), ...rows];
  });
  const job = sendPieces(desk.link.wire, ...pieces);
  let isOver = false;
  display.isRefreshed = false;
  const ms = await msUntilShown(desk, after, () =>
    desk.link.add({
      name: 'raw',
      lane: () => (isOver ? undefined : 'main'),
      writePiece: () => (isOver = job.next().done === true),
    }),
  );
  // The driver must believe what the chip now holds.
  await settleOn(desk, after);
  display.isRefreshed = true;
  return ms;
}

function bytesFrom(packer: Packer): number {
  let bytes = 0;
  while (!packer.isDone) bytes += packer.next().bytes.length;
  return bytes;
}

export function packedBytes(before: Picture, after: Picture): number {
  const wanted = in565(after);
  const rectangles = changedRectangles(wanted, in565(before), after.width);
  const format = { bytesPerPixel: 2, costs: costsFor(2, true) } as const;
  return bytesFrom(
    new Packer(pixelsIn(wanted, after.width, rectangles), rectangles.map(windowPlace), format, new Palette()),
  );
}

/** The slower of the bus, for the pixels that differ, and the wire, for their packed bytes with no frames round them. */
export function floorOf(before: Picture, after: Picture): { readonly ms: number; readonly setBy: 'bus' | 'wire' } {
  const busMs = wrongPixels(before, after) * busMsPerPixel;
  const wireMs = packedBytes(before, after) / wireBytesPerMs;
  return busMs > wireMs ? { ms: busMs, setBy: 'bus' } : { ms: wireMs, setBy: 'wire' };
}

/** How many of these pictures the wire could carry to an OLED in a second, packed, with no frames round them. */
export function oledCeiling(draw: Draw): number {
  const [frame, palette, count] = [new Frame({ width: 128, height: 64, depth: 'mono' }), new Palette(), 60];
  const held = new Int16Array(1024);
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    draw(frame, index);
    const pages = Uint8Array.from({ length: 1024 }, (_, at) =>
      [0, 1, 2, 3, 4, 5, 6, 7].reduce(
        (byte, bit) => byte | (Math.sign(frame.get(at % 128, 8 * (at >> 7) + bit)) << bit),
        0,
      ),
    );
    const runs = changedRuns(pages, held, 20).map((run) => [...bytesIn(pages, run)]);
    const places = runs.map(({ length }) => commandedPlace([0, 0, 0, 0], length));
    bytes += bytesFrom(
      new Packer(Uint8Array.from(runs.flat()), places, { bytesPerPixel: 1, costs: costsFor(1, true) }, palette),
    );
    held.set(pages);
  }
  return (1000 * wireBytesPerMs * count) / bytes;
}
