// Scrolls the time across four MAX7219 modules: DIN to D11, CLK to D13, CS to D10.
//   node clock.mjs [PORT]
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, disconnect, fastMatrix, scrollSideways } from 'j5-arcade';

const pixelsPerSecond = 12;

const board = await connect({ port: process.argv[2] });
const matrix = fastMatrix({ board, data: 11, clock: 13, cs: 10, modules: 4 });

let isRunning = true;
process.once('SIGINT', () => (isRunning = false));

for (let offset = 0; isRunning; offset++) {
  const time = new Date().toLocaleTimeString('en-GB', { timeStyle: 'short' });
  matrix.paint((frame) => scrollSideways(frame, time, offset, 0));
  // A step waits for the wire too, so stock Firmata scrolls slowly but shows every step. A lost board rejects.
  await Promise.allSettled([matrix.idle(), sleep(1000 / pixelsPerSecond)]);
}
await disconnect(board);
