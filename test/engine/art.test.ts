import { assertGame } from '../../src/engine/contract.js';
import type { Game } from '../../src/engine/game.js';
import { games } from '../../src/games/index.js';
import { dimmed, red } from '../../src/graphics/colour.js';
import { sprite } from '../../src/graphics/sprite.js';
import { parts, probe, scoreBook, Seat } from '../support/engine.js';
import { fast, type TestDisplay } from '../support/play.js';

const listed = games.filter(({ unlisted }) => !unlisted);
const seatAt = (display: TestDisplay, own: readonly Game[] = games, setup = {}) =>
  new Seat({ games: own, displays: parts(display), ...setup }).wait();
const part = (picture: string[], left: number, top: number, width: number, height: number) =>
  picture.slice(top, top + height).map((row) => row.slice(left, left + width));

/** Every different picture in the next ticks. */
const picturesIn = (seat: Seat, ticks: number) =>
  new Set(Array.from({ length: ticks / 10 }, () => seat.wait(10).picture().join('\n')));

/** What a grid shows for each of the next entries, none of which may move. */
function entriesShown(seat: Seat, count: number): string[] {
  return Array.from({ length: count }, () => {
    const pictures = [...picturesIn(seat, 200)];
    expect(pictures).toHaveLength(1);
    seat.tap('down');
    return pictures[0];
  });
}

describe.each(['module', 'pixels'] as const)('on the %s, an icon that stands still tells apart', (display) => {
  test('the games', () => {
    const icons = entriesShown(seatAt(display), listed.length).map((icon) => icon.split('\n'));
    expect(`\n${icons[0].map((_, y) => icons.map((icon) => icon[y]).join('  ')).join('\n')}\n`).toMatchSnapshot();
  });

  test.each(listed.filter(({ modes }) => modes))('the modes of $name', (game) => {
    const count = game.modes.length + 1;
    expect(new Set(entriesShown(seatAt(display, [game]).tap('a'), count)).size).toBe(count);
  });

  test('the question before a restart and the pause menu', () => {
    const played = () => seatAt(display).play(probe()).tap('a');
    const [asked, paused] = [played().tap('restart'), played().tap('pause')];
    expect(new Set([...entriesShown(asked, 2), ...entriesShown(paused, 3)]).size).toBe(5);
  });

  test('the pause choices', () => {
    expect(new Set(entriesShown(seatAt(display).play(probe()).tap('pause'), 3)).size).toBe(3);
  });
});

describe("a user's game", () => {
  const icon = sprite(['RR', 'Rr'], { R: red, r: dimmed(red, 0.2) });

  test.each([
    ['pixels', ['....', '.RR.', '.Rr.', '....']],
    ['module', ['....', '.##.', '.#..', '....']],
  ] as const)('has its icon in the middle of the %s, where only colour shows shading', (display, picture) => {
    expect(part(seatAt(display, [probe({ icon })]).picture(), 2, 2, 4, 4)).toEqual(picture);
  });

  test('with no icon gets a joystick, and then spells its name', () => {
    const seat = seatAt('module', [probe({ title: 'Tag' })]);
    expect(seat.picture().slice(0, 2)).toEqual(['...##...', '..####..']);
    expect(part(seat.wait(95).picture(), 0, 0, 5, 2)).toEqual(['#####', '..#..']);
  });

  test('with no cover gets its icon, three times the size', () => {
    const picture = seatAt('oled')
      .play(probe({ icon, hasTitleScreen: true }))
      .wait()
      .picture();
    expect(part(picture, 60, 12, 8, 8)).toEqual([
      '........',
      ...Array(3).fill('.######.'),
      ...Array(3).fill('.###....'),
      '........',
    ]);
  });

  test('whose icon is too large, or is not a sprite, is told so', () => {
    for (const wrong of [sprite(['#########']), ['##']]) {
      expect(() => assertGame(probe({ icon: wrong }))).toThrow(/"icon" of probe should be a sprite/);
    }
  });

  test('whose cover throws is reported', () => {
    const seat = seatAt('oled', [probe({ drawCover: () => JSON.parse('{') })]);
    expect(seat.all('failure')).toHaveLength(1);
  });
});

describe('a slow display', () => {
  /** An OLED is sent a byte for each column of eight pixels. */
  function bytesChanged(seat: Seat): number {
    const before = seat.picture();
    const after = seat.tap('down').picture();
    const changed = after.flatMap((row, y) =>
      [...row].flatMap((pixel, x) => (pixel === before[y][x] ? [] : `${x} ${y >> 3}`)),
    );
    return new Set(changed).size;
  }

  test.each([
    ['oled', 40 * 4 + 12],
    ['spiOled', 12],
  ] as const)('a step of the menu changes only the pointer and any cover on the %s', (display, most) => {
    const seat = seatAt(display);
    // The sixth entry turns the page.
    for (let step = 1; step < 5; step++) expect(bytesChanged(seat)).toBeLessThanOrEqual(most);
  });

  test.each(['falling-blocks', 'stacker', 'pong'])('the cover of %s moves only on a quick one', (name) => {
    const game = { ...games.find((other) => other.name === name), hasTitleScreen: true };
    const quick = { displays: parts('oled').map((display) => ({ ...display, speed: fast })) };
    const counts = [{}, quick].map((setup) => picturesIn(seatAt('oled', games, setup).play(game), 40).size);
    expect(counts.map((count) => count > 1)).toEqual([false, true]);
  });
});

describe('an ending', () => {
  const ended = (display: TestDisplay, outcome: object) =>
    seatAt(display, [], { scores: scoreBook([{ name: 'ADA', score: 500 }]) })
      .play(probe())
      .send({ type: 'end', outcome: { headline: 'End', ...outcome } });

  test.each([
    ['a cup for a win', { isWin: true }, ['########', '#.####.#', '#.####.#']],
    ['a broken heart for a loss', { isWin: false }, ['.##..##.', '####.###', '###.####']],
    ['a flag for neither', {}, ['#.##..##', '#.##..##', '#...##..']],
    ['a crown for a record', { isWin: false, score: 501 }, ['........', '#..##..#', '#..##..#']],
    ['no crown for second place', { isWin: false, score: 499 }, ['.##..##.', '####.###', '###.####']],
  ])('has %s', (_, outcome, top) => {
    expect(ended('module', outcome).send({ type: 'name', text: 'bob' }).picture().slice(0, 3)).toEqual(top);
  });

  test.each([{}, { keepsPicture: true }])('sparkles after a win, and then rests: %j', (outcome) => {
    const seat = ended('oled', { isWin: true, ...outcome });
    expect([picturesIn(seat, 180).size > 1, picturesIn(seat.wait(), 60).size]).toEqual([true, 1]);
    expect(picturesIn(ended('oled', { isWin: false, ...outcome }), 60).size).toBe(1);
  });
});

describe('a click', () => {
  const own = ['one', 'two', 'three', 'four'].map((name) => probe({ name }));
  function clicked(seat: Seat, x: number, y: number) {
    seat.wait(60).engine.click(seat.engine.playedOn, x, y);
    return seat.wait().engine.game?.name;
  }

  test.each([
    [20, 14, 'one'],
    [8, 37, 'three'],
    [60, 50, 'four'],
    [100, 40, 'one'],
    [20, 3, undefined],
    [20, 58, undefined],
    [200, 14, undefined],
  ])('at %i, %i on a list takes %s', (x, y, name) => {
    expect(clicked(seatAt('oled', own), x, y)).toBe(name);
  });

  test("on a list's second page takes what is there", () => {
    expect(clicked(seatAt('shortOled', own).tap('up'), 20, 5)).toBe('four');
  });

  test.each(['pixels', 'matrix', 'upright'] as const)('anywhere on the %s takes the entry in view', (display) => {
    expect(clicked(seatAt(display, own).tap('down'), 7, 7)).toBe('two');
  });

  test('on Games in the pause menu leaves the game', () => {
    const seat = seatAt('oled', own).play('two').tap('pause');
    expect([clicked(seat, 20, 37), seat.engine.phase]).toEqual([undefined, 'menu']);
  });
});
