// A game plays tick for tick the same in the sandbox as in Node, and each takes the other's saves and replays.
import { encode } from 'fast-png';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { confinedWork, loadConfinedGame, pictureImport } from '../../src/confined/index.js';
import { buttons } from '../../src/core/controls.js';
import type { Game } from '../../src/engine/game.js';
import { hashOf } from '../../src/engine/program.js';
import { randomBelow } from '../../src/engine/random.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { playConfined } from '../support/confined.js';
import { parts, Seat } from '../support/engine.js';
import { gameFiles, stored } from '../support/own-game.js';

const fileOf = gameFiles();
const read = (path: string) => readFileSync(join(__dirname, '../..', path), 'utf8');
const tutorial = [...read('docs/your-own-game.md').matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code);
const examples = readdirSync(join(__dirname, '../../examples')).filter((name) => /\.[jt]s$/.test(name));
const png = encode({ width: 3, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9, 0) });

const everything = `${pictureImport('my ship.png', png)}
import * as arcade from 'j5-arcade';
import { drawText as write, playSound, tinyFont, tune } from 'j5-arcade';
let [x, angle, order] = [3, 1, [...'abcdefghij']];
setInterval(() => playSound(tune('C5 E5')), 300);
export const icon = arcade.sprite(['#.', '.#']);
const game = {
  size: { width: 64, height: 32 }, icon, title: 'All of it', turnBased: true,
  modes: [{ label: 'Easy', settings: { lives: 9 }, icon }],
  keys: [{ keys: ['f'], command: { type: 'flag' }, label: 'flag' }],
  start: ({ settings }) => ({ settings, onHit: (n) => n   + 1, began: Date.now() }),
  update(state, { held, pressed, player2 }) {
    // Any difference in a last digit soon grows.
    angle = (Math.sin(angle * 1e4) + Math.cos(angle * 7) + Math.hypot(angle, x)) % 7;
    x += held.has('right') - held.has('left') + player2.held.size;
    if (pressed.has('a')) order.sort(() => Math.random() - 0.5);
  },
  draw(state, frame) {
    frame.fillRect(0, 0, 9, 3, 'hsl(200, 80%, 40%)');
    arcade.drawSprite(frame, myShipPicture, x, 1, { flipX: true });
    arcade.strokeDisc(frame, 20, 3, 9 + angle, arcade.dimmed('red', 0.5));
    write(frame, 'Zoë 👩‍🚀 ' + frame.get(1, 1), x, 20, { font: tinyFont, wrap: true });
  },
  drawSpare: (state, frame) => arcade.drawLine(frame, 0, 0, x, 7),
  status: () => [angle, order.join(''), (1234.5 * x).toLocaleString('de'), 'a'.localeCompare('B')].join(' '),
  music: () => (x > 3 ? 'theme' : tune('A4 -')),
  news: () => (x === 4 ? ['Four'] : []),
};
export { game as default };`;

const games = [
  ...examples.map((name) => [name, name, read(`examples/${name}`)]),
  ...tutorial.map((text, at) => [`step ${at + 1} of the tutorial`, 'mine.js', text]),
  ['a game that uses everything', 'mine.js', everything],
];

/** Plays by chance, and gives all that was seen and heard on each tick. */
function watch(seat: Seat, ticks: number, seed?: number): string[] {
  return Array.from({ length: ticks }, (_, tick) => {
    if (seed !== undefined && tick % 7 === 0)
      seat.release().hold(tick % 21 ? buttons[randomBelow(seed + tick, 5)[0]] : 'a');
    const { frames, sounds, tune, news, notices, failure } = seat.wait().reports.at(-1);
    const pictures = [...frames.values()].map(({ pixels }) => hashOf(pixels));
    return JSON.stringify([seat.engine.status, pictures, sounds, tune?.length, news, notices, failure]);
  });
}

describe.each(games)('%s', (_, fileName, text) => {
  let both: Game[];
  const seatAt = (game: Game, seed = 7) =>
    new Seat({ games: [game], seed, records: true, now: () => 1e12, displays: parts('oled', 'pixels') });
  let played: { seat: Seat; seen: string[] }[];
  beforeAll(async () => {
    const path = join(fileOf('', { [fileName]: text }).path, '..', fileName);
    both = [await new GameFile(path).load(), await loadConfinedGame({ fileName, text })];
    played = both.map((game) => seatAt(game).play(game)).map((seat) => ({ seat, seen: watch(seat, 50, 1) }));
  });

  test('plays, saves and records the same', () => {
    const [inNode, confined] = played.map(({ seat: { engine }, seen }) => {
      const { name, title, icon, size, modes, keys } = engine.game;
      return {
        seen,
        saved: engine.snapshot(),
        replay: encodeReplay(engine.recording),
        listed: { name, title, icon, size, modes, keys },
      };
    });
    expect(new Set(inNode.seen).size).toBeGreaterThan(1);
    expect(inNode.saved).toBeDefined();
    expect(stored(confined)).toEqual(stored(inNode));
  });

  test("carries on from Node's save", () => {
    const [inNode, confined] = both.map((game) => {
      const seat = seatAt(game, 8);
      seat.engine.restore(stored(played[0].seat.engine.snapshot()));
      while (seat.engine.phase === 'count-in') seat.wait();
      return [...seat.all('notices'), seat.engine.phase, ...watch(seat, 10, 2)];
    });
    expect(inNode).toContain('playing');
    expect(confined).toEqual(inNode);
  });

  test("plays Node's replay", () => {
    const [inNode, confined] = both.map((game) => {
      const seat = seatAt(game, 8);
      seat.engine.replay(decodeReplay(encodeReplay(played[0].seat.engine.recording)));
      return watch(seat, 40);
    });
    expect(confined).toEqual(inNode);
    expect(confined.join()).not.toContain('not the game that was recorded');
  });
});

test('sines, distances and shuffles are those of the Node that it was written for', async () => {
  const sums = `(() => { let hash = 0, seed = 1;
    const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const add = (value) => { for (const digit of String(value)) hash = (hash * 31 + digit.charCodeAt()) % 1e9; };
    for (let n = 0; n < 1000; n++) for (const x of [n * Math.PI / 180, (chance() - 0.5) * n]) add([Math.sin(x), Math.cos(x), Math.hypot(x, n)]);
    for (let length = 0; length < 64; length++) add(Array.from({ length }, (_, n) => n).sort(() => chance() - 0.5));
    return hash; })()`;
  const { seat } = await playConfined(
    `const hash = ${sums}; export default { update() {}, draw() {}, status: () => hash };`,
  );
  // From Node 20.20.2. Another version may have other last digits.
  expect(seat.engine.status).toBe('478890151');
});

test("work() has the run's top-level chance, a clock that moves and a console, and its mistakes have lines", async () => {
  const { seat, problems } = await playConfined(`const secret = Math.random();
    export default { update() {}, draw() {}, status: () => secret, request: () => 1,
      work(request, now) { for (const end = now() + 2; now() < end; ); console.log('Thinking');
        if (request === 2) request.a.b;
        return request === 1 ? { type: 'done', secret } : 7 } };`);
  const { request, status } = seat.engine;
  expect(await confinedWork(request)).toEqual({ type: 'done', secret: Number(status) });
  expect(seat.wait().all('news')).toEqual(['Thinking']);
  await expect(confinedWork({ ...request, request: 2 })).rejects.toThrow(/^mine\.js:4:\d+: TypeError/);
  await expect(confinedWork({ ...request, request: 3 })).rejects.toThrow(/^mine\.js:3:7: .*should give a command/);
  expect(problems.map(({ line }) => line)).toEqual([4, 3]);
});

test('a game goes on while the menu draws the covers of more games than there are machines', async () => {
  const cover = (x: number) =>
    `export default { update() {}, draw() {}, drawCover: (frame, ticks) => frame.set(${x}, ticks), fits: ({ width }) => width > ${x} };`;
  const { seat } = await playConfined('let n = 0; export default { update() { n++ }, draw() {}, status: () => n };');
  const others: Game[] = [];
  for (let x = 0; x < 5; x++) others.push(await loadConfinedGame({ fileName: 'other.js', text: cover(x) }));
  const frame = seat.frame();
  expect(others.map((game) => (game.drawCover(frame, 1), frame.pixels.findIndex(Boolean)))).toEqual([
    128, 129, 130, 131, 132,
  ]);
  expect([2, 3].map((at) => others[at].fits({ width: 3, height: 3, depth: 'mono' }))).toEqual([true, false]);
  expect(seat.wait().engine.status).toBe('3');
});
