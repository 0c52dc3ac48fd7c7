// Stock Firmata on a stepped virtual Uno: every figure but the CPU times is the same on any computer.
import { benchmark } from './report.js';
import { compareBytes } from './wire/bytes.js';
import { measureDrivers } from './wire/drivers.js';
import { measureLoad } from './wire/load.js';

benchmark(async () => {
  measureDrivers();
  await compareBytes();
  await measureLoad();
});
