import type { BackpackPart } from '../../parts/ht16k33/config.js';
import type { PartKey, Rig } from '../../rig/rig.js';
import { connectShiftRegister } from './74hc165.js';
import { connectButtons, connectPlayer2 } from './buttons.js';
import { connectBuzzer } from './buzzer.js';
import { RotaryEncoder } from './encoder.js';
import { Ht16k33 } from './ht16k33.js';
import { IrReceiver } from './ir-receiver.js';
import { Max7219Chain } from './max7219.js';
import type { Breadboard, Model } from './model.js';
import { Mpu6050 } from './mpu6050.js';
import { Oled } from './oled.js';
import { connectJoystick, connectPots } from './pots.js';
import { Tft } from './tft.js';
import { Ws2812Grid } from './ws2812.js';

/** A part that needs nothing but its wires gives no `Model`. */
type Connect<Part> = (breadboard: Breadboard, part: Part) => Model | undefined;
/** The parts that share another's key, by the `driver` that chooses each. */
interface Variants {
  readonly ht16k33: BackpackPart;
}
type Models = { readonly [Key in PartKey]: Connect<Exclude<NonNullable<Rig[Key]>, Variants[keyof Variants]>> } & {
  readonly [Driver in keyof Variants]: Connect<Variants[Driver]>;
};

/**
 * How each kind of part is put on the virtual Uno's pins, by its key in a rig. Where two parts give the same button, the
 * later one here is the one that gets pressed.
 */
export const models: Models = {
  matrix: (breadboard, part) => new Max7219Chain(breadboard, part),
  ht16k33: (breadboard, part) => new Ht16k33(breadboard, part),
  pixels: (breadboard, part) => new Ws2812Grid(breadboard, part),
  oled: (breadboard, part) => new Oled(breadboard, part),
  tft: (breadboard, part) => new Tft(breadboard, part),
  joystick: connectJoystick,
  encoder: (breadboard, part) => new RotaryEncoder(breadboard, part),
  shiftRegister: connectShiftRegister,
  buttons: connectButtons,
  player2: connectPlayer2,
  tilt: (breadboard, part) => new Mpu6050(breadboard, part),
  pots: connectPots,
  ir: (breadboard, part) => new IrReceiver(breadboard, part),
  buzzer: connectBuzzer,
};
