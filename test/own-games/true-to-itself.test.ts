// However a game keeps its things, it plays, sounds, replays and resumes as the same game.
import { encode } from 'fast-png';
import { nodeHost } from '../../src/hosts/node/index.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { explainFailure } from '../../src/own-games/index.js';
import { parts, Seat } from '../support/engine.js';
import { gameFiles, stored } from '../support/own-game.js';

const fileOf = gameFiles();
const load = (text: string, others?) => fileOf(text, others).load();
const newYear = Date.UTC(2030, 0, 1, 12);

/** `n` is some way of keeping a number, which a press adds a random amount to. */
const keeping = (n: string, top: string, fields = '') => `${top}
export default {
  update(state, input) { if (input.pressed.has('a')) ${n} += 1 + Math.floor(Math.random() * 9); },
  draw(state, frame) { frame.set(${n} % 128, Math.random() * 64); },
  status: (state) => 'n ' + ${n},
  ${fields}
};`;

const styles = {
  'a state changed in place': keeping('state.deep.n', '', 'start: () => ({ deep: { n: 0 } })'),
  'a top-level variable': keeping('n', 'let n = Math.floor(Math.random() * 99);'),
  'a top-level object': keeping('box.n', 'const box = { n: Date.now() % 97 };'),
  'a closure': keeping(
    'box.n',
    'const box = (() => { let n = 0; return { get n() { return n }, set n(to) { n = to } } })();',
  ),
  'a field of the game': keeping('this.n', '', "n: 0, status() { return 'n ' + this.n }"),
  'a class with a private field': keeping(
    'box.n',
    'const box = new (class { #n = 0; get n() { return this.#n } set n(to) { this.#n = to } })();',
  ),
  'a class in the state': keeping(
    'state.box.n',
    'class Box { n = 0; text() { return `n ${this.n}` } }',
    'start: () => ({ box: new Box() }), status: (state) => state.box.text()',
  ),
  'two names for one object': keeping(
    'state.a.n',
    '',
    "start() { const a = { n: 0 }; return { a, b: a } }, status: (state) => 'n ' + state.b.n",
  ),
  'a draw that changes things': keeping(
    'n',
    'let n = 0;',
    'draw(state, frame) { n += Math.random(); frame.set(n % 128, 0) }',
  ),
  'a draw that changes the state': keeping(
    'state.n',
    '',
    'start: () => ({ n: 0 }), draw(state, frame) { frame.set(state.n++ % 128, 0) }',
  ),
  'a status that changes things': keeping('n', 'let n = 0;', "status: () => 'n ' + n++"),
  timers: keeping('n', 'let n = 0; setInterval(() => setTimeout(() => (n += performance.now()), 70), 250);'),
};

/** Presses now and then, and gives all that was seen on each tick. */
function watch(seat: Seat, ticks: number, isPressing = true): string[] {
  return Array.from({ length: ticks }, (_, tick) => {
    if (isPressing && tick % 9 === 3) seat.controls.tap('a');
    return `${seat.wait().engine.status} at ${seat.frame().pixels.findIndex(Boolean)}`;
  });
}

describe.each(Object.entries(styles))('a game with %s', (_, text) => {
  let game;
  beforeAll(async () => void (game = await load(text)));
  const newSeat = (setup = {}) => new Seat({ games: [game], seed: 7, ...setup });

  test('replays picture for picture, with a spare display that was not there before', () => {
    let nowMs = newYear;
    const seat = newSeat({ records: true, now: () => (nowMs += 20) }).play(game);
    const seen = watch(seat, 70);
    expect(new Set(seen).size).toBeGreaterThan(7);
    const viewer = newSeat({ seed: 8, displays: parts('oled', 'pixels') });
    viewer.engine.replay(decodeReplay(encodeReplay(seat.engine.recording)));
    expect(watch(viewer, 70, false)).toEqual(seen);
    expect([...seat.all('notices'), ...viewer.all('notices'), ...viewer.all('failure')]).toEqual([]);
  });

  test('carries on from a save as if it had never stopped', () => {
    const seat = newSeat().play(game);
    watch(seat, 45);
    const resumed = newSeat({ seed: 8 });
    resumed.engine.restore(stored(seat.engine.snapshot()));
    while (resumed.engine.phase === 'count-in') resumed.wait();
    expect(watch(resumed, 30)).toEqual(watch(seat, 30));
  });
});

test('a restart has new variables and new chance', async () => {
  const seat = new Seat().play(await load(keeping('n', 'let n = 0;'))).tap('a', 'a', 'a');
  const first = [seat.engine.status, seat.picture()];
  seat.engine.restart();
  expect(seat.wait().engine.status).toBe('n 0');
  expect([seat.tap('a', 'a', 'a').engine.status, seat.picture()]).not.toEqual(first);
});

test('a draw that changes things replays truly on another size of display', async () => {
  const game = await load(styles['a draw that changes things']);
  const seat = new Seat({ records: true }).play(game).wait(70);
  const viewer = new Seat({ games: [game], displays: parts('pixels') });
  viewer.engine.replay(seat.engine.recording);
  expect([viewer.wait(70).engine.status, viewer.all('notices')]).toEqual([seat.engine.status, []]);
});

test('a game that takes something from outside says so in its replay', async () => {
  const game = await load(keeping('n', 'let n = Number(process.hrtime.bigint() % 1000000000n);'));
  const viewer = new Seat({ games: [game] });
  viewer.engine.replay(new Seat({ records: true }).play(game).wait(3).engine.recording);
  expect(viewer.wait(3).all('notices')).toEqual([expect.stringMatching(/^From 0:00 on, this replay of mine is not/)]);
});

test('a game that is all in its state is saved as that, so it resumes after its file has changed', async () => {
  const text = (step: number) => `import { sprite } from 'j5-arcade';
    const ways = { right: { x: ${step} } }, ship = sprite(['#']);
    const moved = (state) => ({ ...state, x: state.x + ways.right.x, luck: Math.random() });
    export default { icon: ship, start: () => ({ x: 0, way: ways.right }), update: moved, draw() {}, status: ({ x }) => x };`;
  const saved = stored(
    new Seat()
      .play(await load(text(1)))
      .wait(5)
      .engine.snapshot(),
  );
  expect([saved.state.x, saved.history]).toEqual([5, undefined]);
  const seat = new Seat({ games: [await load(text(100))] });
  seat.engine.restore(saved);
  while (seat.engine.phase === 'count-in') seat.wait();
  expect(seat.wait().engine.status).toBe('105');
});

test('a clock tells the time after its title and after a pause, and performance.now counts only play', async () => {
  const game = await load(`let began;
    export default { hasTitleScreen: true, start() { began = Date.now() }, update() {}, draw() {},
      status: () => [new Date().toISOString().slice(11, 19), Math.round((Date.now() - began) / 1000), performance.now() < 1000].join() };`);
  let nowMs = newYear;
  const seat = new Seat({ now: () => nowMs }).play(game).wait();
  nowMs += 60_000;
  expect(seat.tap('a').wait(2).engine.status).toBe('12:01:00,0,true');
  seat.tap('pause');
  nowMs += 3_600_000;
  expect(seat.tap('pause').wait(2).engine.status).toBe('13:01:00,3600,true');
});

test('timers count ticks, and can be cleared', async () => {
  const game = await load(`const log = []; let tick = 0;
    const timer = setInterval(() => log.push(tick), 500);
    setTimeout((word) => { clearInterval(timer); log.push(word) }, 1100, 'end');
    export default { update() { tick++ }, draw() {}, status: () => log.join() };`);
  expect(new Seat().play(game).wait(100).engine.status).toBe('30,60,end');
});

test('sounds() sees the state as it was, and a part that has not changed is the same part', async () => {
  const game = await load(`export default {
    start: () => ({ walls: [1], rows: [[0]] }),
    update: (state, input) => input.pressed.has('a') && state.rows[0][0]++,
    draw() {},
    sounds: (before, after) => [after.rows[0][0] > before.rows[0][0] && 'point', before.walls !== after.walls && 'boom'],
  };`);
  expect(new Seat().play(game).tap('a', 'b', 'a').all('sounds')).toEqual(['point', 'point']);
});

test('a game plays notes of its own, and a tune that is written out on each tick is still one tune', async () => {
  const game = await load(`import { playSound, tune } from 'j5-arcade';
    export default { update(state, { pressed }) { if (pressed.has('a')) playSound(tune('A4', 50)) }, draw() {}, music: () => tune('A5 -') };`);
  const seat = new Seat().play(game).tap('a');
  expect(seat.all('sounds')).toEqual([[{ hertz: 440, ms: 50 }]]);
  expect(seat.reports[0].tune.map(({ hertz }) => hertz)).toEqual([880, 0]);
  expect(seat.reports[1].tune).toBe(seat.reports[0].tune);
});

test('a PNG is a sprite, with its black solid and its clear pixels clear', async () => {
  const png = encode({ width: 3, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9, 0) });
  const file = fileOf(
    `import { drawSprite } from 'j5-arcade'; import ship from './ship.png';
    export default { update() {}, draw(state, frame) { frame.fillRect(0, 0, 4, 1, 'blue'); drawSprite(frame, ship, 0, 0, { flipX: true }) } };`,
    { 'ship.png': png },
  );
  expect(
    new Seat({ displays: parts('pixels') })
      .play(await file.load())
      .wait()
      .picture()[0],
  ).toBe('B.RB....');
  expect(file.paths.at(-1)).toMatch(/ship\.png$/);
});

test("work() has the game's own top-level chance and a clock that moves, and is told if it exits", async () => {
  const file = fileOf(`const secret = Math.random();
    export default { update() {}, draw() {}, status: () => secret, request: () => 1,
      work(request) { for (const end = Date.now() + 2; Date.now() < end; );
        if (request === 2) process.exit();
        return { type: 'done', secret } } };`);
  const { engine } = new Seat().play(await file.load()).wait();
  const worker = nodeHost('.').workers.game();
  try {
    expect(await worker.run(engine.request)).toEqual({ type: 'done', secret: Number(engine.status) });
    const error = await worker.run({ ...engine.request, request: 2 }).catch((thrown) => (engine.fail(thrown), thrown));
    expect(explainFailure(error, engine).message).toMatch(
      /mine\.js:4:\d+: work\(\) called process\.exit\. To finish, return/,
    );
  } finally {
    worker.close();
  }
});
