// Finding a part on the I2C bus.
import { pinName } from '../../boards/index.js';
import { ArcadeError } from '../../core/errors.js';
import type { PartToolContext } from './context.js';
import { i2cAdvice } from './questions.js';

/** Leaves SDA and SCL to the bus, or says why they cannot be. */
export function takeI2cPins({ bench, board, takenPins }: PartToolContext): void {
  const pins = bench.i2cPins;
  if (pins.length === 0) throw new ArcadeError("The board's firmware has no I2C. Upload a build that has it.");
  const clash = takenPins.find(({ pin, direction }) => direction !== 'i2c' && pins.includes(pin));
  if (!clash) return bench.handOver(pins);
  throw new ArcadeError(`I2C needs ${pinName(board, clash.pin)}, which has ${clash.part}. Move that, and start again.`);
}

/** The first of these addresses at which something answers that is not yet in the rig. */
export async function findAddress(
  context: PartToolContext,
  title: string,
  choices: readonly number[],
): Promise<number> {
  const free = choices.filter((address) => !context.takenAddresses.includes(address));
  const [address] = await context.bench.scanI2c(free);
  if (address !== undefined) return address;
  if (free.length === choices.length) throw new ArcadeError(`No ${title} answers. ${i2cAdvice(context)}`);
  throw new ArcadeError(
    `No other ${title} answers. Each needs an address of its own, which the solder pads on its back set. ${i2cAdvice(context)}`,
  );
}
