// Chooses how each part is reached, by the firmware on the board. Drivers ask again whenever the link is restored.
import type { Link } from '../board/link.js';
import type { MatrixPart, OledPart, Pin, PixelsPart } from '../rig/rig.js';
import { StockHc165, type Hc165Pins } from './inputs/hc165.js';
import type { MatrixBus } from './matrix/bus.js';
import { StockMatrixBus } from './matrix/stock-bus.js';
import type { OledBus } from './oled/bus.js';
import { StockI2cBus, StockSpiBus } from './oled/stock-buses.js';
import type { PixelBus } from './pixels/bus.js';
import { StockPixelBus } from './pixels/stock-bus.js';
import { StockSpeaker, type Speaker } from './speaker.js';

export function matrixBusFor(link: Link, part: MatrixPart): MatrixBus {
  return new StockMatrixBus(link.wire, part);
}

export function pixelBusFor(link: Link, part: PixelsPart): PixelBus {
  return new StockPixelBus(link.wire, part);
}

export function oledBusFor(link: Link, part: OledPart): OledBus {
  return part.bus === 'i2c' ? new StockI2cBus(link.wire, part) : new StockSpiBus(link.wire, part);
}

export function speakerFor(link: Link, pin: Pin): Speaker {
  return new StockSpeaker(link, pin);
}

/** Keeps reading these inputs of a 74HC165, 0 (A) to 7 (H). `onScan` gets their levels, a bit each. */
export function scanShiftRegister(
  link: Link,
  pins: Hc165Pins,
  inputs: readonly number[],
  onScan: (levels: number) => void,
): void {
  new StockHc165(link, pins, inputs, onScan);
}
