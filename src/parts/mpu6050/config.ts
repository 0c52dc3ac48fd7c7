import { hex } from '../../core/text.js';
import type { Field } from '../common/field.js';
import type { Mounting } from '../common/mount.js';
import { moduleFields, type PinReader } from '../common/pin-reader.js';
import { mounting, mountingKeys, readings } from '../common/values.js';
import type { Line } from '../part.js';

/**
 * Unturned, the module lies chip up, with its X arrow to the player's right and its Y arrow away. `mirror` turns it over
 * from left to right, and `rotation` then turns it clockwise.
 */
export interface TiltPart extends Mounting {
  readonly driver: 'mpu6050';
  readonly address: number;
}

/** With AD0 low or left free, and with it high. */
export const tiltAddresses = { usual: 0x68, other: 0x69 } as const;

const tiltKeys = {
  driver: 'chip controller type model',
  address: 'addr i2caddress',
  sda: 'data',
  scl: 'clock',
  ...mountingKeys,
};

function tiltAddress(field: Field): number {
  const address = Object.values(tiltAddresses).find((known) => readings(field.word).includes(known));
  return address ?? field.refuse('but an MPU6050 answers at 0x68, or at 0x69 if its AD0 pin is high.');
}

/** @internal */
export function readTilt(part: Field, pins: PinReader): TiltPart {
  const keys = !part.hasKeys && part.match({ yes: 'true on' }) ? {} : moduleFields(part, tiltKeys, 'driver');
  pins.i2c(part, keys, { owner: 'the tilt sensor', fix: 'Move the wire there.' });
  return {
    driver: keys.driver?.choice({ mpu6050: '6050 gy521' }) ?? 'mpu6050',
    address: keys.address ? tiltAddress(keys.address) : tiltAddresses.usual,
    ...mounting(keys),
  };
}

/** @internal */
export const writeTilt = ({ driver, address, rotation, mirror }: TiltPart): Line[] => [
  ['driver', driver],
  ['address', hex(address, 2), '0x69 if AD0 is high'],
  ['rotation', rotation, 'degrees clockwise: 0, 90, 180 or 270'],
  ['mirror', mirror, 'true if its chip faces down'],
];
