import type { Board, Button, IMU } from 'johnny-five';
import type { PinName } from '../boards/profile.js';
import { checkOptionNames, oneOf, refuse, wholeNumberIn } from '../core/checks.js';
import { encoder } from '../parts/encoder/index.js';
import { buttonsOnRegister } from '../parts/hc165/scan.js';
import { mpu6050 } from '../parts/mpu6050/index.js';
import type { PartType } from '../parts/part.js';
import { keyProblems, Remote } from '../parts/remote/remote.js';
import { contextFor, makeInputs, type PartsListener } from '../rig/parts.js';
import type { PartKey, Rig } from '../rig/rig.js';
import { Attachment } from './attachment.js';

export interface RemoteOptions {
  readonly board: Board;
  /** The receiver's output. */
  readonly pin: PinName;
  /** Pins to hold high and low, for a receiver that is plugged straight into the header. */
  readonly power?: PinName;
  readonly ground?: PinName;
  /** A name for each key, and its NEC code as 32 bits in either order. Default: the common 21-key remote's. */
  readonly keys?: Readonly<Record<string, number>>;
}

export interface IrRemote {
  /** The key that is down, if any. */
  readonly key: string | undefined;
  /** `hold` comes about nine times a second. */
  on(event: 'down' | 'hold' | 'up', listener: (key: string) => void): this;
  /** Every valid code, whether or not it is one of the keys. */
  on(event: 'code', listener: (code: number) => void): this;
  /** The board does not run our sketch. */
  on(event: 'error', listener: (error: Error) => void): this;
}

/** An infrared receiver and its NEC remote. The board must run our sketch. */
export function irRemote(options: RemoteOptions): IrRemote {
  checkOptionNames('irRemote', options, ['board', 'pin', 'power', 'ground', 'keys']);
  const { board, keys, ...wiring } = options;
  const attachment = Attachment.of(board, 'irRemote');
  for (const code of Object.values(keys ?? {})) wholeNumberIn("A key's code", code, 0, 0xffffffff);
  const part = attachment.claim('irRemote', { ir: wiring }).ir ?? refuse('What irRemote is given', 'a pin', options);
  for (const problem of keyProblems(keys ?? {})) attachment.options.notify(problem);
  return new Remote({ ...part, board, keys: keys ?? part.keys, clock: attachment.connection.clock });
}

const registerInputs = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'] as const;

export interface ShiftRegisterOptions<Name extends string> {
  readonly board: Board;
  /** QH, CLK and SH/LD. */
  readonly data: PinName;
  readonly clock: PinName;
  readonly load: PinName;
  /** Where each button's resistor goes. Default: `'down'`, with the button to 5 V. */
  readonly pull?: 'up' | 'down';
  /** A name of your own for each button, and the chip's input that it is on. */
  readonly buttons: Readonly<Record<Name, (typeof registerInputs)[number]>>;
}

/** Buttons behind a 74HC165, each a Johnny-Five `Button`. */
export function shiftRegisterButtons<Name extends string>(options: ShiftRegisterOptions<Name>): Record<Name, Button>;
export function shiftRegisterButtons(options: ShiftRegisterOptions<string>): Record<string, Button> {
  const attachment = Attachment.of(options?.board, 'shiftRegisterButtons');
  const { buttons, ...wiring } = { ...options, board: undefined };
  const inputs = Object.entries(buttons ?? {}).map(([name, letter]) => ({
    name,
    input: registerInputs.indexOf(oneOf("A button's input", letter, registerInputs)),
  }));
  if (inputs.length === 0) refuse('"buttons"', "like { fire: 'A', jump: 'B' }", buttons);
  const rig = attachment.claim('shiftRegisterButtons', { shiftRegister: { ...wiring, buttons: {} } });
  const part = rig.shiftRegister ?? refuse('What shiftRegisterButtons is given', 'its wiring', options);

  return buttonsOnRegister(attachment.linked, part, inputs);
}

export interface EncoderOptions {
  readonly board: Board;
  /** CLK, DT and SW. */
  readonly a: PinName;
  readonly b: PinName;
  readonly press?: PinName;
  /** `'half'` for the kind that otherwise takes two clicks for a step. Default: `'whole'`. */
  readonly cycle?: 'whole' | 'half';
}

export interface RotaryEncoder {
  /** Clicks so far, clockwise less anticlockwise. */
  position: number;
  /** The switch in its shaft, if `press` was given. */
  readonly button?: Button;
  /** Once for each click. Clockwise is 1. */
  on(event: 'turn', listener: (turn: -1 | 1) => void): this;
}

/** Starts the one part that these options describe. */
function started<Key extends PartKey, Component extends object>(
  caller: string,
  type: PartType<Key, NonNullable<Rig[Key]>, Component>,
  { board, ...wiring }: { readonly board: Board },
  axis?: PartsListener['axis'],
): Component {
  const attachment = Attachment.of(board, caller);
  const { linked, connection, options } = attachment;
  const rig = attachment.claim(caller, { [type.key]: wiring });
  const config = rig[type.key] ?? refuse(`What ${caller} is given`, 'its wiring', wiring);
  makeInputs(linked, rig);
  const running = type.start(config, contextFor(type.key, rig, linked, { axis, notify: options.notify }));
  connection.on('closed', () => running.close?.());
  return running.component as Component;
}

/** A rotary encoder, such as a KY-040. */
export function rotaryEncoder(options: EncoderOptions): RotaryEncoder {
  checkOptionNames('rotaryEncoder', options, ['board', 'a', 'b', 'press', 'cycle']);
  return started('rotaryEncoder', encoder, options);
}

export interface TiltOptions {
  readonly board: Board;
  /** Default: 0x68. */
  readonly address?: number;
  /** How the module is fixed, as in a rig file. */
  readonly rotation?: 0 | 90 | 180 | 270;
  readonly mirror?: boolean;
  /** Hears each change of the steady position, from 0 to 1 as a game reads it. Undefined while the sensor is missing. */
  readonly onTilt?: (axis: 'x' | 'y', position: number | undefined) => void;
}

/** An MPU6050 as a Johnny-Five `IMU`, which shares the wire with displays and carries on after a loose wire. */
export function tiltSensor(options: TiltOptions): IMU {
  checkOptionNames('tiltSensor', options, ['board', 'address', 'rotation', 'mirror', 'onTilt']);
  const { onTilt = () => {}, ...wiring } = options;
  if (typeof onTilt !== 'function') refuse('"onTilt"', 'a function', onTilt);
  const part = { ...wiring, driver: 'mpu6050' };
  return started('tiltSensor', mpu6050, part, (axis, position) => queueMicrotask(() => onTilt(axis, position)));
}
