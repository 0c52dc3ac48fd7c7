import { drawGame } from '../../src/engine/sized.js';
import { Frame } from '../../src/graphics/frame.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { parts, probe, Seat } from '../support/engine.js';

const corners = (width: number, height: number) =>
  probe({
    size: { width, height },
    draw(_, frame) {
      frame.set(0, 0);
      frame.set(frame.width - 1, frame.height - 1);
    },
  });

test('a game is enlarged by a whole number, in the middle of the display', () => {
  const seat = new Seat({ displays: parts('module') }).play(corners(3, 2)).wait();
  expect(seat.picture()).toEqual([
    '........',
    '........',
    '.##.....',
    '.##.....',
    '.....##.',
    '.....##.',
    '........',
    '........',
  ]);
});

test('it is told its own size, and clicks come in its own pixels', () => {
  const game = probe({ size: { width: 3, height: 2 }, status: () => '' });
  const seat = new Seat({ displays: parts('module') }).play(game).wait();
  seat.engine.click('matrix', 0, 0);
  seat.engine.click('matrix', 5, 4);
  seat.wait(2);
  const screen = { width: 3, height: 2, depth: 'mono' };
  expect(seat.engine.snapshot().options.screen).toEqual(screen);
  expect(game.inputs.flatMap(({ commands }) => commands)).toEqual([{ type: 'click', x: 2, y: 1, ...screen }]);
});

test('it goes to a display with room for it, and says why', () => {
  const seat = new Seat({ displays: parts('pixels', 'oled'), display: 'pixels' }).play(corners(128, 64)).wait();
  expect(seat.engine.playedOn).toBe('oled');
  expect(seat.all('notices')).toEqual([expect.stringMatching(/^probe does not fit the 8x8 .* Playing on the OLED\.$/)]);
  expect(new Seat({ displays: parts('pixels') }).play(corners(128, 64)).engine.playedOn).toBe('web');
});

test('it resumes on the display that it would start on, though another is just its size', () => {
  const game = corners(8, 8);
  const seat = new Seat({ games: [game], displays: parts('module', 'oled') }).play(game).tap('a');
  seat.engine.restore(seat.engine.snapshot());
  expect(seat.engine.playedOn).toBe('oled');
});

test("the browser's screen grows for one that is too big for every display", () => {
  const { width, height, pixels } = new Seat().play(corners(200, 150)).wait().frame('web');
  expect([width, height, pixels.at(-1)]).toEqual([200, 150, 0xffffff]);
});

test('a picture that has to shrink loses no dot', () => {
  const frame = new Frame({ width: 4, height: 2, depth: 'mono' });
  drawGame(corners(128, 64), {}, frame);
  expect(textPicture(frame)).toEqual(['#...', '...#']);
});

test.each([[128, 64], { width: 0, height: 8 }, { width: 800, height: 600 }, 8].map((size) => [size]))(
  'a size of %j is refused',
  (size) => expect(() => new Seat().play(probe({ size }))).toThrow('should be like { width: 128, height: 64 }'),
);

test('it goes on a display with colour, if one has room', () => {
  const placeOf = (game) => new Seat({ displays: parts('oled', 'pixels') }).play(game).engine.playedOn;
  expect([corners(8, 8), corners(9, 8)].map(placeOf)).toEqual(['pixels', 'oled']);
});
