// Holding it level, and then one tilt, show which way round the module is fixed.
import { sleep } from '../../core/clock.js';
import type { Axis } from '../../core/controls.js';
import { ArcadeError } from '../../core/errors.js';
import { hex } from '../../core/text.js';
import type { Mounting } from '../common/mount.js';
import type { DoctorContext, PartToolContext, SetupContext } from '../setup/context.js';
import { findAddress, takeI2cPins } from '../setup/i2c.js';
import { waitFor } from '../setup/questions.js';
import { tiltAddresses, type TiltPart } from './config.js';
import { Mpu6050Reader } from './reader.js';
import { slopeOf } from './tilt.js';

type Gravity = Readonly<Record<Axis | 'z', number>>;

const countsPerG = 16_384;
const firstReadingMs = 500;
/** About 20 degrees, and 10. */
const tiltedG = 0.35;
const levelG = 0.17;

function gravityIn(bytes: readonly number[]): Gravity {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return { x: view.getInt16(0) / countsPerG, y: view.getInt16(2) / countsPerG, z: view.getInt16(4) / countsPerG };
}

/** Reads the chip for as long as `use` takes. */
async function whileReading<Result>(
  { bench }: PartToolContext,
  address: number,
  use: (gravity: () => Gravity) => Promise<Result> | Result,
): Promise<Result> {
  let latest: Gravity | undefined;
  const quiet = { link: bench.link, title: '', isAddressFree: () => true, notify() {}, changed() {} };
  const reader = new Mpu6050Reader(address, quiet, { reading: (bytes) => (latest = gravityIn(bytes)), lost() {} });
  try {
    await sleep(bench.clock, firstReadingMs);
    const first = latest;
    if (first) return await use(() => latest ?? first);
    throw new ArcadeError(
      `The part at ${hex(address)} gives no readings. Check that it is an MPU6050, and not a clock module.`,
    );
  } finally {
    reader.close();
  }
}

async function findMounting(context: PartToolContext, gravity: () => Gravity): Promise<Mounting> {
  const { virtual } = context;
  virtual?.tilt(0, 0);
  const isLevel = ({ x, y } = gravity()): boolean => Math.hypot(x, y) < levelG;
  const level = await waitFor(context, 'Hold it level, as you will to play.', () =>
    isLevel() ? gravity() : undefined,
  );
  if (!level) throw new ArcadeError('The module was never level. Fix it so that it lies flat while you play.');

  const mirror = level.z < 0;
  const rotations = [0, 90, 180, 270] as const;
  virtual?.tilt(30, 0);
  const rotation = await waitFor(context, 'Tip its right side down.', () =>
    rotations.find((rotation) => {
      const { x, y } = slopeOf(gravity(), { rotation, mirror });
      return x > tiltedG && Math.abs(y) < x / 2;
    }),
  );
  virtual?.tilt(0, 0);
  if (rotation === undefined) throw new ArcadeError('No tilt was seen. Tip the module itself, by about 30 degrees.');
  return { rotation, mirror };
}

export async function findTilt(context: SetupContext<TiltPart>): Promise<TiltPart> {
  takeI2cPins(context);
  const address = await findAddress(context, 'MPU6050', Object.values(tiltAddresses));
  context.dialogue.say(`It answers at ${hex(address)}.`);
  const mounting = await whileReading(context, address, (gravity) => findMounting(context, gravity));
  return { driver: 'mpu6050', address, ...mounting };
}

export async function checkTilt({ address, mirror }: TiltPart, context: DoctorContext<TiltPart>): Promise<void> {
  const { findings, title } = context;
  const { x, y, z } = await whileReading(context, address, (gravity) => gravity());
  const pull = Math.hypot(x, y, z);
  const isOtherWayUp = Math.abs(z) > 0.5 && z < 0 !== mirror;
  if (Math.abs(pull - 1) > 0.3)
    findings.fail(title, `it feels ${pull.toFixed(1)} g, not 1. Keep it still and try again, or use another module.`);
  else if (isOtherWayUp)
    findings.note(
      title,
      `its chip faces ${mirror ? 'up' : 'down'}. If you play that way, write "mirror: ${!mirror}" in the rig.`,
    );
  else findings.pass(title, `it feels gravity, at ${pull.toFixed(2)} g.`);
}
