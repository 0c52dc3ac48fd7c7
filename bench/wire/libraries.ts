// Johnny-Five, node-pixel and oled-js as they come, on a stepped virtual Uno.
import five from 'johnny-five';
import { Strip } from 'node-pixel';
import { setTimeout as delay } from 'node:timers/promises';
import Oled from 'oled-js';
import type { VirtualUno } from '../../src/emulator/virtual-uno.js';
import { channels } from '../../src/graphics/colour.js';
import type { Frame } from '../../src/graphics/frame.js';
import { startVirtualUno } from '../../src/hosts/node/virtual-uno.js';
import type { Rig } from '../../src/rig/rig.js';
import { plainBoard } from '../../test/support/plain-board.js';

export class Libraries {
  private constructor(
    readonly uno: VirtualUno,
    private readonly board: five.Board,
  ) {}

  static async start(rig: Rig): Promise<Libraries> {
    const uno = await startVirtualUno({ rig, pace: 'stepped' });
    return new Libraries(uno, await plainBoard(uno));
  }

  async bytesFor(act: () => unknown): Promise<number> {
    const { uno } = this;
    const before = uno.stats.bytesToBoard;
    act();
    // oled-js starts from a timer of the computer's own, and then waits for the OLED's status byte.
    await delay(5);
    do await uno.run(20);
    while (uno.stats.bytesWaiting > 0);
    await uno.run(5);
    return uno.stats.bytesToBoard - before;
  }

  /** Sets a matrix up, and returns the way to draw on it. */
  matrix(): (frame: Frame) => void {
    const matrix = new five.Led.Matrix({ board: this.board, pins: { data: 11, clock: 13, cs: 10 }, devices: 4 });
    const eight = [0, 1, 2, 3, 4, 5, 6, 7];
    const rowsOf = (frame: Frame, module: number): string[] =>
      eight.map((y) => eight.map((x) => Math.sign(frame.get(8 * module + x, y))).join(''));
    return (frame) => [0, 1, 2, 3].forEach((module) => matrix.draw(module, rowsOf(frame, module) as never));
  }

  /** The same for NeoPixels. */
  pixels(length = 64): (frame: Frame) => void {
    const strip = new Strip({ board: this.board, strips: [{ pin: 6, length }], gamma: 1 });
    return (frame) => {
      frame.pixels.forEach((colour, index) => strip.pixel(index)?.color([...channels(colour)]));
      strip.show();
    };
  }

  /** The same for an OLED, which is told of changed pixels only. */
  oled(): (frame: Frame) => void {
    const oled = new Oled(this.board, five, { width: 128, height: 64, address: 0x3c });
    let before: Frame | undefined;
    return (frame) => {
      const changed = [...frame.pixels.keys()].filter((index) => frame.pixels[index] !== before?.pixels[index]);
      oled.drawPixel(changed.map((index) => [index % 128, index >> 7, frame.pixels[index] ? 1 : 0]));
      before = frame;
    };
  }
}
