import type five from 'johnny-five';
import { axes } from '../../core/controls.js';
import { hex } from '../../core/text.js';
import { box, ink, stroke } from '../../graphics/svg.js';
import { lead, moduleBlue, tile } from '../common/wires.js';
import { type PartType, pinsUsedAs } from '../part.js';
import { readTilt, tiltAddresses, type TiltPart, writeTilt } from './config.js';
import { checkTilt, findTilt } from './setup.js';
import { startTilt } from './tilt.js';

const icon = [tile(moduleBlue), box(15, 7, 14, 14, { fill: ink }), stroke('M7 13V29H23', '#fff', 2)];

/** An accelerometer, whose tilt is the x and y axes. */
export const mpu6050: PartType<'tilt', TiltPart, five.IMU> = {
  key: 'tilt',
  aliases: 'mpu6050 gy521 imu accelerometer',
  title: 'tilt sensor',
  read: readTilt,
  write: writeTilt,

  pins: (_, { sda, scl }) => pinsUsedAs('i2c', { sda, scl }),
  i2c: ({ address }) => ({ address, choices: Object.values(tiltAddresses), what: 'an MPU6050' }),
  // 3.9 mA for the chip, and the rest for the module's LED.
  current: () => ({ what: 'tilt sensor', milliamps: 6 }),

  components({ address }, { board: { sda, scl }, rail }) {
    const wires = [lead('VCC', rail), lead('GND', 'GND'), lead('SCL', scl ?? 'SCL'), lead('SDA', sda ?? 'SDA')];
    if (address === tiltAddresses.other) wires.push(lead('AD0', '3V3'));
    const note = 'Fix it flat. Leave its other pins free.';
    return [{ name: 'tilt sensor', item: 'MPU6050 module (GY-521)', note, icon, wires }];
  },

  inputs: ({ address }) =>
    axes.map((control) => ({ kind: 'tilt', control, title: `Tilt ${control}`, where: `I2C ${hex(address)}` })),

  start: startTilt,
  repl: { global: 'tilt', examples: [['tilt.accelerometer.pitch', 'five.IMU']] },
  setup: { title: 'Tilt sensor (MPU6050)', order: 45, find: findTilt },
  doctor: checkTilt,
};
