// The drivers alone, with no board: what typical play costs the wire, and the computer.
import { SteppedClock } from '../../src/core/clock.js';
import { Frame } from '../../src/graphics/frame.js';
import { Link } from '../../src/link/link.js';
import { wallClock } from '../../src/core/clock.js';
import { Wire } from '../../src/link/scheduling/wire.js';
import type { Chip } from '../../src/parts/common/display.js';
import { ResetPin } from '../../src/parts/common/reset.js';
import { StockMatrixBus } from '../../src/parts/max7219/buses.js';
import { Max7219 } from '../../src/parts/max7219/driver.js';
import { ShortLatchBus } from '../../src/parts/max7219/short-latches.js';
import { StockI2cBus } from '../../src/parts/ssd1306/buses.js';
import { Ssd1306 } from '../../src/parts/ssd1306/driver.js';
import { rigOf } from '../../test/support/desk.js';
import { rally, speckles } from '../../test/support/frames.js';
import { report } from '../report.js';

const frames = 500;

const fallingPiece = (step: number) => (frame: Frame) => {
  frame.fillRect(2 + (step % 3), step % 28, 3, 1);
  frame.set(3 + (step % 3), (step % 28) + 1);
};

function measure(
  what: string,
  makeChip: (wire: Wire) => Chip,
  drawing: (step: number) => (frame: Frame) => void,
): void {
  const wire = new Wire(wallClock);
  const chip = makeChip(wire);
  const pictures = Array.from({ length: frames }, (_, step) => {
    const frame = new Frame(chip.screen);
    drawing(step)(frame);
    return frame;
  });
  let version = 0;
  const sendAll = (): void => {
    for (const picture of pictures) {
      chip.want(picture, ++version);
      while (chip.isBehind) Array.from(chip.update(version), () => wire.take());
    }
  };
  sendAll();
  const before = { position: wire.position, cpu: process.cpuUsage() };
  sendAll();
  const cpuMs = process.cpuUsage(before.cpu).user / 1000 / frames;
  report(what, (wire.position - before.position) / frames, 'B', { note: `${cpuMs.toFixed(2)} ms of CPU` });
}

export function measureDrivers(): void {
  const upright = rigOf('falling-blocks').matrix;
  const { oled } = rigOf('pong');
  if (!upright || oled?.bus !== 'i2c') throw new Error('The shipped rigs have changed.');
  const matrix = (wire: Wire): Chip => new Max7219(upright, () => new StockMatrixBus(wire, upright));
  const short = (wire: Wire): Chip => new Max7219(upright, () => new ShortLatchBus(wire, upright));
  const noReset = new ResetPin(new Link(new SteppedClock()), undefined, 0);
  const screen = (wire: Wire): Chip => new Ssd1306(oled, () => new StockI2cBus(wire, oled), noReset);
  measure('Matrix driver, mean random frame', matrix, speckles);
  measure('Matrix driver, mean step of a falling piece', matrix, fallingPiece);
  measure('With short latches, mean random frame', short, speckles);
  measure('With short latches, mean step of a falling piece', short, fallingPiece);
  measure('OLED driver, mean random frame', screen, speckles);
  measure('OLED driver, mean frame of Pong', screen, rally);
}
