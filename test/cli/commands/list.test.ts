import { list } from '../../../src/cli/commands/list.js';

test('prints every game with its displays and controls, within 80 columns', () => {
  const log = jest.spyOn(console, 'log').mockImplementation(() => undefined);
  list();
  const text = log.mock.calls.join('\n');
  expect(text.match(/^[a-z-]+(?=:)/gm).join(' ')).toBe(
    'othello falling-blocks stacker pong minesweeper marquee canvas',
  );
  expect(text).toMatch(
    /^stacker: .*\n {2}displays {2}oled \(favourite\), pixels, matrix, web\n {2}controls {2}a fixes the row$/m,
  );
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});
