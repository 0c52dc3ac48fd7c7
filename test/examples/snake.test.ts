import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { parts, Seat } from '../support/engine.js';
import { Play } from '../support/play.js';

const path = join(__dirname, '../../examples/snake.ts');
const stepTicks = 16;
let snake;

beforeAll(async () => (snake = await new GameFile(path).load()));

const cells = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));

function playing(changes = {}) {
  const play = new Play(snake, 'pixels');
  play.state = { ...play.state, food: { x: 7, y: 0 }, ...changes };
  return play;
}

test('moves right from the left edge, and comes round from the right one', () => {
  const play = playing();
  const rows = [0, 1, 5].map((steps) => play.wait(steps * stepTicks).picture()[4]);
  expect(rows).toEqual(['ggG.....', '.ggG....', 'G.....gg']);
});

test('two quick turns are both taken, and a turn back on itself is not', () => {
  const play = playing().tap('left').tap('up').tap('left');
  expect(
    play
      .wait(2 * stepTicks)
      .picture()
      .slice(3, 5),
  ).toEqual(['.Gg.....', '..g.....']);
});

test('food makes it longer, and appears again on a free cell', () => {
  const play = playing({ food: { x: 3, y: 4 } }).wait(stepTicks);
  expect(play.picture().join('').replaceAll('.', '').split('').sort().join('')).toBe('GRggg');
  expect([snake.status(play.state), play.sounds]).toEqual(['Score 1', ['point']]);
});

test('it may follow its own tail, but not bite its body', () => {
  const ring = cells([1, 1], [1, 2], [2, 2], [2, 1]);
  const outcomeWith = (body) => snake.outcome(playing({ body }).wait(stepTicks).state);
  expect(outcomeWith(ring)).toBeUndefined();
  expect(outcomeWith([...ring, { x: 2, y: 0 }])).toEqual({ headline: 'Bitten', score: 2, table: '8x8' });
});

test('filling the field wins', () => {
  const play = playing({ field: { width: 4, height: 1 }, body: cells([2, 0], [1, 0], [0, 0]), food: { x: 3, y: 0 } });
  expect(snake.outcome(play.wait(stepTicks).state)).toMatchObject({ headline: 'Won', score: 1 });
});

test.each(['module', 'matrix', 'upright', 'pixels', 'oled', 'shortOled', 'web'] as const)('plays on the %s', (name) => {
  const seat = new Seat({ displays: parts(name) }).play(snake).tap('a');
  const before = seat.picture();
  expect(seat.wait(stepTicks).picture()).not.toEqual(before);
  expect(seat.engine.status).toMatch(/^Score [01]$/);
});

test('a game from the OLED can be replayed on a small grid', () => {
  expect(new Play(snake, 'oled').picture({ width: 8, height: 8, depth: 'mono' })[2]).toMatch(/^#/);
});

test('every piece of code in the tutorial is in the example', () => {
  const page = readFileSync(join(__dirname, '../../docs/pure-games.md'), 'utf8');
  const pieces = [...page.matchAll(/```ts\n([^`]|`(?!``))*```/g)].map(([piece]) => piece.slice(6, -3));
  expect(pieces.length).toBeGreaterThan(3);
  for (const piece of pieces) expect(readFileSync(path, 'utf8')).toContain(piece);
});
