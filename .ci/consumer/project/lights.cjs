const assert = require('node:assert/strict');

/** Draws on a matrix beside an LED, and checks the chip and the pin. The process must then end by itself. */
module.exports = async function lights({ connect, disconnect, fastMatrix, textPicture, virtualUno }, five) {
  const wiring = { data: 11, clock: 13, cs: 10, modules: 1 };
  const uno = await virtualUno({ rig: { matrix: wiring }, firmware: 'arcade' });
  const board = await connect({ virtual: uno, five });
  const matrix = fastMatrix({ board, ...wiring });
  assert.ok(matrix instanceof five.Led.Matrix);
  new five.Led({ board, pin: 12 }).on();
  matrix.row(0, 0b11010000);
  await uno.until(() => uno.pin(12).level && textPicture(uno.picture('matrix'))[0] === '##.#....');
  await disconnect(board);
  await uno.stop();
};
