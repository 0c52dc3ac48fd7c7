import { buttons } from './buttons/index.js';
import { buzzer } from './buzzer/index.js';
import { encoder } from './encoder/index.js';
import { hc165 } from './hc165/index.js';
import { ht16k33 } from './ht16k33/index.js';
import { joystick } from './joystick/index.js';
import { max7219 } from './max7219/index.js';
import { mpu6050 } from './mpu6050/index.js';
import { player2 } from './player2/index.js';
import { pots } from './pots/index.js';
import { remote } from './remote/index.js';
import { ssd1306 } from './ssd1306/index.js';
import { st77xx } from './st77xx/index.js';
import { ws2812 } from './ws2812/index.js';

/** Every kind of part, in the order of a rig file and of a diagram. */
export const partTypes = [
  max7219,
  ht16k33,
  ws2812,
  ssd1306,
  st77xx,
  buttons,
  player2,
  pots,
  joystick,
  encoder,
  mpu6050,
  hc165,
  buzzer,
  remote,
] as const;
