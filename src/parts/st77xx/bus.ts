// How a TFT is reached, and whether the processor's own SPI can do that.
import { boards } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { PinMode } from '../../link/firmata/protocol.js';
import { ScreenBus } from '../../link/sketch/screen/screen-bus.js';
import type { DriverContext } from '../part.js';
import type { TftPart } from './config.js';

/** The SPI's SS pin, if the TFT is on the SPI's data and clock pins. */
export function ssPinFor(part: TftPart, { board }: DriverContext): Pin | undefined {
  const { spi } = boards[board];
  return !part.slow && spi?.data === part.data && spi.clock === part.clock ? spi.ss : undefined;
}

/** The SPI stops if its SS pin is an input that goes low, and while it runs its MISO pin cannot be an output. */
function isOnSpi(part: TftPart, context: DriverContext): boolean {
  const [ss, miso] = [ssPinFor(part, context), boards[context.board].spi?.miso];
  if (ss === undefined || miso === undefined) return false;
  const { modes, driverPins } = context.link.wire.setup;
  const isInput = (pin: Pin): boolean => modes.get(pin) === PinMode.input || modes.get(pin) === PinMode.pullUp;
  const isOutput = (pin: Pin): boolean =>
    modes.has(pin) ? !isInput(pin) : driverPins.has(pin) || !context.isPinFree(pin);
  return isOutput(ss) && !isOutput(miso);
}

export function busFor(part: TftPart, context: DriverContext): ScreenBus {
  return new ScreenBus(context.link, {
    ...part,
    // The modules that have no CS pin work only so.
    clockIdlesHigh: part.cs === undefined,
    bytesPerPixel: 2,
    isOnSpi: () => isOnSpi(part, context),
  });
}
