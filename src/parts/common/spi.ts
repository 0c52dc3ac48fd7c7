// Whether the processor's own SPI can drive a part, which is several times quicker than any other pins.
import { boards } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { PinMode } from '../../link/firmata/protocol.js';
import type { DriverContext } from '../part.js';

type Wires = Readonly<Record<'data' | 'clock', Pin>>;

/** The SPI's SS pin, if these are its data and clock pins. */
export function ssPinFor({ data, clock }: Wires, { board }: DriverContext): Pin | undefined {
  const { spi } = boards[board];
  return spi?.data === data && spi.clock === clock ? spi.ss : undefined;
}

/** The SPI stops if its SS pin is an input that goes low, and while it runs its MISO pin cannot be an output. */
export function canUseSpi(wires: Wires, context: DriverContext): boolean {
  const [ss, miso] = [ssPinFor(wires, context), boards[context.board].spi?.miso];
  if (ss === undefined || miso === undefined) return false;
  const { modes, driverPins } = context.link.wire.setup;
  const isInput = (pin: Pin): boolean => modes.get(pin) === PinMode.input || modes.get(pin) === PinMode.pullUp;
  const isOutput = (pin: Pin): boolean =>
    modes.has(pin) ? !isInput(pin) : driverPins.has(pin) || !context.isPinFree(pin);
  return isOutput(ss) && !isOutput(miso);
}
