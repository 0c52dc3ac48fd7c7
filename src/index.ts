// The package's public surface. Every name here is a promise, and test/library/surface.test.ts holds the list.
export * from './games/api.js';

export * as five from 'johnny-five';
export { oledFont } from './graphics/oled-font.js';
export { connect, type ConnectOptions, disconnect } from './library/connect.js';
export {
  type BackpackOptions,
  fastMatrix,
  fastOled,
  fastStrip,
  fastTft,
  type MatrixOptions,
  type OledOptions,
  type Painting,
  type Strip,
  type StripOptions,
  type TftOptions,
} from './library/displays.js';
export {
  type EncoderOptions,
  irRemote,
  type IrRemote,
  type RemoteOptions,
  rotaryEncoder,
  type RotaryEncoder,
  shiftRegisterButtons,
  type ShiftRegisterOptions,
  type TiltOptions,
  tiltSensor,
} from './library/inputs.js';
export {
  type AnimationFrame,
  loadAnimation,
  loadFrame,
  loadSprite,
  type PictureOptions,
  type PictureSize,
} from './library/pictures.js';
export { virtualUno, type VirtualUno, type VirtualUnoOptions } from './library/virtual.js';
export type { Tft } from './parts/st77xx/component.js';
