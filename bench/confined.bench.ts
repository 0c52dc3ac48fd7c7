// What the sandbox costs a game in our format, on a 160x128 colour screen, beside the same game run by Node itself.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadConfinedGame } from '../src/confined/index.js';
import type { Button } from '../src/core/controls.js';
import { GameRun } from '../src/engine/game-run.js';
import type { Game } from '../src/engine/game.js';
import { drawGame, ownScreen } from '../src/engine/sized.js';
import { Frame } from '../src/graphics/frame.js';
import { GameFile } from '../src/hosts/node/own-game/game-file.js';
import { benchmark, median, percentile, report } from './report.js';

const screen = { width: 160, height: 128, depth: 'colour' } as const;
const ticks = 600;

const example = (name: string): [string, string] => [name, readFileSync(`examples/${name}`, 'utf8')];
const busyGame = (background: string): string => `import { drawSprite, drawText, fillDisc, sprite } from 'j5-arcade';
  const tile = sprite(Array(16).fill('gbgbgbgbgbgbgbgb'), { g: 'green', b: 'navy' });
  const ship = sprite(Array(8).fill('.######.'), { '#': 'red' });
  const things = Array.from({ length: 30 }, () => ({ x: 0, y: Math.random() * 120, speed: Math.random() * 2 }));
  export default {
    update() { for (const thing of things) thing.x = (thing.x + thing.speed) % 160; },
    draw(state, frame) {
      ${background}
      for (const { x, y } of things) drawSprite(frame, ship, x, y + 4 * Math.sin(x / 9));
      fillDisc(frame, 120, 8, 24, 'yellow');
      drawText(frame, 'Score ' + Math.floor(performance.now()), 1, 1);
    },
  };`;
const tiles = 'for (let at = 0; at < 80; at++) drawSprite(frame, tile, (at % 10) * 16, (at / 10 << 4));';

/** Half a tick is left for the rest of the console, and more by a typical game. */
const games: [name: string, text: string, mostMs: number][] = [
  [...example('flappy.js'), 4],
  [...example('breakout.js'), 4],
  [...example('snake.ts'), 4],
  ['30-sprites.js', busyGame("frame.fillRect(0, 0, 160, 128, 'navy');"), 4],
  ['30-sprites-on-tiles.js', busyGame(tiles), 8],
];

/** The processor's time, so that other programs do not count. */
function timed(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A game that has ended is started again, so that every tick is one of play. */
function play(game: Game): { tickMs: number[]; startMs: number } {
  const speed = { stepTicks: 1, frameTicks: 1 };
  const options = { seed: 1, classic: false, screen: ownScreen(game, screen), speed, controls: [], settings: {} };
  const frame = new Frame(screen);
  const [tickMs, startMs]: [number[], number[]] = [[], []];
  while (tickMs.length < ticks) {
    let run!: GameRun;
    startMs.push(timed(() => (run = new GameRun(game, options))));
    while (tickMs.length < ticks && !run.outcome) {
      const pressed = new Set<Button>(run.tick % 40 === 0 ? ['a'] : []);
      const tick = (): void => {
        run.step({ held: pressed, pressed, repeated: pressed, commands: [] }, 0);
        frame.clear();
        drawGame(run.game, run.state, frame);
      };
      tickMs.push(timed(tick));
    }
    run.free();
  }
  return { tickMs, startMs: median(startMs) };
}

benchmark(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'j5-arcade-bench-'));
  try {
    for (const [fileName, text, atMost] of games) {
      writeFileSync(join(folder, fileName), text);
      const inNode = play(await new GameFile(join(folder, fileName)).load());
      const { tickMs, startMs } = play(await loadConfinedGame({ fileName, text }));
      const note = `in Node ${median(inNode.tickMs).toFixed(2)}, 95% within ${percentile(tickMs, 0.95).toFixed(1)}`;
      report(`${fileName}: a tick, confined`, median(tickMs), 'ms', { atMost, note });
      report(`${fileName}: a start, confined`, startMs, 'ms', {
        atMost: 200,
        note: `in Node ${inNode.startMs.toFixed(1)}`,
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
