// Tests a Johnny-Five program with no hardware.
//   node --test night-light.test.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect, disconnect, five, virtualUno } from 'j5-arcade';

function nightLight(board) {
  const lamp = new five.Led({ board, pin: 9 });
  board.analogRead(0, (counts) => lamp.brightness(counts < 200 ? 128 : 0));
}

test('the lamp glows at half power in the dark', async (t) => {
  const uno = await virtualUno({ pace: 'stepped' });
  const board = await connect({ virtual: uno });
  t.after(() => disconnect(board).then(() => uno.stop()));
  nightLight(board);

  uno.setAnalog('A0', 4);
  await uno.run(100);
  assert.equal(uno.pin(9).duty, 0);

  uno.setAnalog('A0', 0.5);
  await uno.run(100);
  assert.equal(uno.pin(9).duty.toFixed(1), '0.5');
});
