// The encoder, the tilt sensor and a second player, worked from the page through the virtual Uno's firmware.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { browserTests, button, sees } from './support.js';

const { open, newFolder } = browserTests();

/** Its status line is all that it has heard. */
const listener = `export default {
  name: 'listener',
  controls: [{ needs: ['player2.up'], help: 'anything' }],
  start: () => ({ turns: 0, first: '', second: '', corner: '' }),
  update: (state, { turn = 0, pressed, player2, x, y }) => ({
    turns: state.turns + turn,
    first: state.first + (turn ? '' : [...pressed]),
    second: state.second + [...player2.pressed],
    corner: x > 0.8 && y < 0.2 ? 'far right' : state.corner,
  }),
  draw() {},
  status: ({ turns, first, second, corner }) => \`Heard \${turns}/\${first}/\${second}/\${corner}.\`,
};`;

test('each reaches a game, and a second gamepad is the second player', async () => {
  const [game, rig] = ['listener.js', 'all.yaml'].map((name) => join(newFolder(), name));
  writeFileSync(game, listener);
  writeFileSync(rig, 'encoder: { a: 2, b: 3, press: 4 }\ntilt: mpu6050\nplayer2: { up: 5 }');
  const { page } = await open([game, '--rig', rig]);
  await sees(page, 'Heard 0///.');
  await button(page, 'Turn the encoder clockwise').click();
  await page.keyboard.press(']');
  await sees(page, 'Heard 2///.');
  await page.mouse.wheel(0, -120);
  await button(page, 'Player 2 up').click();
  await page.getByRole('application', { name: 'Tilt' }).click({ position: { x: 68, y: 4 } });
  await sees(page, 'Heard 1//up/far right.');

  await page.evaluate(() => {
    const pad = (down: number) => ({ axes: [], buttons: [0, 1].map((index) => ({ pressed: index === down })) });
    navigator.getGamepads = () => [pad(0), null, pad(1)] as unknown as Gamepad[];
    dispatchEvent(new Event('gamepadconnected'));
  });
  await sees(page, 'Heard 1/a/upb/far right.');
});
