import type five from 'johnny-five';
import { axes, type Axis } from '../../core/controls.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import { type Adoption, optionsFrom } from '../common/adoption.js';
import type { Mounting } from '../common/mount.js';
import type { PartContext, RunningPart } from '../part.js';
import { tiltAddresses, type TiltPart } from './config.js';
import { Mpu6050Reader, pollMs } from './reader.js';
import { SteadyAxis } from './steady-axis.js';

type Pair = Readonly<Record<Axis, number>>;

/** The sine of 30 degrees, at which an axis reaches its end. */
const fullTiltG = 0.5;
/** How long a reading keeps the link: nine bytes on stock firmware, and on our sketch the whole of the transfer. */
const readingMs = { stock: 1.6, arcade: 4 };

/** How far downhill the player's right and the player's own side are, in g. An axis of the chip that points up reads 1. */
export function slopeOf({ x, y }: Pair, { rotation, mirror }: Mounting): Pair {
  let slope = { x: mirror ? x : -x, y };
  for (let turned = 0; turned < rotation; turned += 90) slope = { x: -slope.y, y: slope.x };
  return slope;
}

/** The board as Johnny-Five's MPU6050 driver sees it. The reader has set the chip up, and hands on what it reads. */
function boardFedBy({ board, io }: LinkedBoard, listeners: ((bytes: number[]) => void)[]): five.Board {
  const fed = Object.assign(Object.create(io) as object, {
    i2cConfig() {},
    i2cWrite() {},
    i2cRead: (_address: number, _register: number, _count: number, listener: (bytes: number[]) => void) =>
      listeners.push(listener),
  });
  return Object.create(board, { io: { value: fed } }) as five.Board;
}

/** An `IMU` starts timers that nothing can stop, and they would keep a program from ending. This catches them. */
function withItsTimers<Made>(make: () => Made): { made: Made; stop(): void } {
  const original = globalThis.setInterval;
  const timers: ReturnType<typeof setInterval>[] = [];
  globalThis.setInterval = new Proxy(original, {
    apply: (_, __, [callback, ms]: [() => void, number]) => timers[timers.push(original(callback, ms)) - 1],
  });
  try {
    return { made: make(), stop: () => timers.forEach((timer) => clearInterval(timer)) };
  } finally {
    globalThis.setInterval = original;
  }
}

/** A user's own component for the rig's chip shares its readings. */
function adoptionsOf(linked: LinkedBoard, board: five.Board, own: number): Adoption[] {
  const { IMU, Accelerometer, Gyro, Thermometer } = linked.five;
  return [IMU, Accelerometer, Gyro, Thermometer].map((Class) => ({
    of: Class,
    make(value) {
      const options = optionsFrom(value);
      const isOurChip =
        /^mpu-?6050$/i.test(String(options.controller)) && (options.address ?? tiltAddresses.usual) === own;
      const isOurBoard = options.board === undefined || optionsFrom(options.board).io === linked.io;
      return isOurChip && isOurBoard ? (Reflect.construct(Class, [{ ...options, board }]) as object) : undefined;
    },
  }));
}

export function startTilt(part: TiltPart, context: PartContext): RunningPart<five.IMU> {
  const { linked, link } = context;
  const listeners: ((bytes: number[]) => void)[] = [];
  const board = boardFedBy(linked, listeners);
  const options = { board, controller: 'MPU6050', address: part.address };
  const { made: imu, stop } = withItsTimers(() => new linked.five.IMU(options));

  const steady = { x: new SteadyAxis(), y: new SteadyAxis() };
  const update = (change: (axis: Axis) => void): void => {
    for (const axis of axes) {
      const before = steady[axis].position;
      change(axis);
      if (steady[axis].position !== before) context.turn(axis, steady[axis].position);
    }
  };
  // Its accelerometer gives the mean of the last five readings.
  imu.accelerometer.on('data', () => {
    const slope = slopeOf(imu.accelerometer, part);
    update((axis) => steady[axis].read(0.5 + slope[axis] / fullTiltG / 2));
  });
  const lost = (): void => update((axis) => steady[axis].forget());
  link.on('detached', lost);
  const reader = new Mpu6050Reader(part.address, context, {
    // What a user's listener throws must not stop the link.
    reading: (bytes) => listeners.forEach((listener) => queueMicrotask(() => listener(bytes))),
    lost,
  });
  return {
    component: imu,
    adoptions: adoptionsOf(linked, board, part.address),
    linkShare: () => (reader.isMissing ? 0 : readingMs[link.dialect.name] / pollMs),
    close() {
      reader.close();
      stop();
    },
  };
}
