// Blinks the LED that is built into the board.
//   node blink.mjs [PORT]
import { connect, five } from 'j5-arcade';

const board = await connect({ port: process.argv[2] });
new five.Led({ board, pin: 13 }).blink(500);
