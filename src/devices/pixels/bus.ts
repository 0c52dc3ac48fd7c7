import type { Job } from '../../board/wire.js';
import type { Timing } from '../chip.js';

/** How colours reach the NeoPixels. Pixels are in strip order, and their bytes leave the board green, red, blue. */
export interface PixelBus {
  readonly timing: Timing;
  setUp(): void;
  /** Shows `wanted` all at once. `held` is what the board has now, or `unknown`. */
  show(wanted: Int32Array, held: Int32Array): Job;
}
