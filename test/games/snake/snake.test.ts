import { snake } from '../../../src/games/snake/index.js';
import { paints } from '../../../src/engine/rich/paints.js';
import { Frame } from '../../../src/graphics/frame.js';
import { displays, fast, Play } from '../../support/play.js';

const stepTicks = 18;

function onGrid(state = {}, options = {}) {
  const play = new Play(snake, 'pixels', { speed: fast, ...options }).step();
  play.state = { ...play.state, food: { x: 7, y: 0 }, ticksSinceStep: 0, ...state };
  return play;
}
const cells = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const headOf = ({ state }) => [state.body[0].x, state.body[0].y];

test('it starts three long, and goes off one edge and on at the other', () => {
  const play = onGrid();
  expect(play.state.body).toEqual(cells([2, 4], [1, 4], [0, 4]));
  expect(play.wait(6 * stepTicks).state.body).toEqual(cells([0, 4], [7, 4], [6, 4]));
});

test('an apple makes it longer and scores, and the next is on a free cell', () => {
  const play = onGrid({ food: { x: 3, y: 4 } }).wait(stepTicks);
  expect(play.state.body).toHaveLength(4);
  expect(play.state.body).not.toContainEqual(play.state.food);
  expect([snake.status(play.state), play.sounds]).toEqual(['Score 1', ['eat']]);
});

test('two quick turns are both taken, and it cannot turn straight back', () => {
  expect(headOf(onGrid().tap('left').wait(stepTicks))).toEqual([3, 4]);
  const play = onGrid().tap('up').tap('left');
  expect(headOf(play.wait(stepTicks))).toEqual([2, 3]);
  expect(headOf(play.wait(stepTicks))).toEqual([1, 3]);
});

test.each([
  ['a', { pressed: ['a'] }, {}, [2, 5]],
  ['b', { pressed: ['b'] }, {}, [2, 3]],
  ['an encoder, clockwise', { pressed: ['right'], turn: 1 }, {}, [2, 5]],
  ['left, with no up and down', { pressed: ['left'] }, { controls: ['left', 'right'] }, [2, 3]],
])('%s turns it as it sees things', (_, input, options, head) => {
  expect(headOf(onGrid({}, options).step(input).wait(stepTicks))).toEqual(head);
});

test('it may follow its own tail, but not bite its body', () => {
  const ring = cells([2, 4], [1, 4], [1, 5], [2, 5]);
  expect(snake.outcome(onGrid({ body: ring }).tap('down').wait(stepTicks).state)).toBeUndefined();
  const bitten = onGrid({ body: [...ring, ...cells([3, 5])] }).tap('down');
  expect(snake.outcome(bitten.wait(stepTicks).state)).toEqual({
    headline: 'Bitten',
    isWin: false,
    score: 2,
    table: '8x8',
  });
});

test('filling the field wins', () => {
  const play = onGrid({ field: { columns: 4, rows: 1 }, body: cells([2, 0], [1, 0], [0, 0]), food: { x: 3, y: 0 } });
  expect(snake.outcome(play.wait(stepTicks).state)).toMatchObject({ headline: 'Won', isWin: true });
});

test('on a slow display it waits for its first picture, and leaves time for each step', () => {
  const play = new Play(snake, 'spiOled').wait(100, { seenTick: -1 });
  expect(headOf(play)).toEqual([2, 8]);
  expect(headOf(play.wait(3 * displays.spiOled.speed.stepTicks - 1))).toEqual([2, 8]);
  expect(headOf(play.step())).toEqual([3, 8]);
});

test('it is drawn a pixel to a cell on LEDs', () => {
  const play = onGrid({ body: cells([0, 2], [7, 2], [7, 3]) });
  expect(play.picture(displays.module.screen).slice(0, 4)).toEqual(['.......#', '........', '#......#', '.......#']);
});

test.each([
  [160, 80, 1],
  [64, 100, 1],
  [240, 150, 2],
])('its poster has the whole snake and its apple inside %ix%i', (width, height, unit) => {
  const frame = new Frame({ width, height, depth: 'colour' });
  for (let ticks = 0; ticks < 200; ticks += 25) {
    snake.drawPoster(frame, unit, ticks);
    const isEdge = (at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2;
    expect(new Set(frame.pixels.filter((_, at) => isEdge(at)))).toEqual(new Set([paints.pine]));
    expect([...new Set(frame.pixels)]).toEqual(expect.arrayContaining([paints.green, paints.yellow, paints.red]));
  }
});
