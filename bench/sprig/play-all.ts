// Plays each game for ten seconds, and then plays its recording.
import { basename } from 'node:path';
import { messageOf } from '../../src/core/errors.js';
import { hashOf } from '../../src/engine/program.js';
import { black } from '../../src/graphics/colour.js';
import type { Frame } from '../../src/graphics/frame.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { paper } from '../../src/sprig/scene.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { median, percentile, report } from '../report.js';
import { Player, seededKeys } from './gallery.js';

const ticks = 600;
const ticksPerKey = 12;
/** The target is 1,100 of the gallery's 1,141. */
const leastShare = 1100 / 1141;
/** The sandbox should have stopped a game long before this. */
const hangMs = 30_000;

/** The processor's time, so that a busy computer does not make a game seem to hang. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

interface Result {
  readonly name: string;
  readonly problem?: string;
  readonly showsPicture?: boolean;
  readonly hasThrown?: boolean;
  readonly replaysTruly?: boolean;
  readonly loadMs: number;
  readonly tickMs: readonly number[];
}

/** An empty map is a white rectangle on black, and does not count. */
function isPicture({ pixels, width }: Frame): boolean {
  const [first, last] = [pixels.indexOf(paper), pixels.lastIndexOf(paper)];
  const isInside = (at: number): boolean =>
    at >= first && at <= last && at % width >= first % width && at % width <= last % width;
  return pixels.some((colour, at) => colour !== (isInside(at) ? paper : black));
}

async function playOne(path: string): Promise<Result> {
  const name = basename(path);
  const beganMs = cpuMs();
  const game = await new GameFile(path).load().catch(messageOf);
  const loadMs = cpuMs() - beganMs;
  if (typeof game === 'string') return { name, problem: game, loadMs, tickMs: [] };

  const player = new Player(game);
  const keys = seededKeys(ticks / ticksPerKey);
  const [pictures, tickMs]: [number[], number[]] = [[], []];
  let showsPicture = false;
  player.engine.play(game);
  for (let tick = 1; tick <= ticks; tick++) {
    const startMs = cpuMs();
    player.tick(keys[tick / ticksPerKey - 1]);
    if (player.failure) break;
    tickMs.push(cpuMs() - startMs);
    const { pixels } = player.frame;
    if (tick % ticksPerKey === 0) pictures.push(hashOf(pixels));
    showsPicture ||= tick % ticksPerKey === 1 && isPicture(player.frame);
  }
  const problem = player.failure ? messageOf(player.failure) : showsPicture ? undefined : `${path}: It shows nothing.`;
  const hasThrown = player.notices.some((notice) => notice.includes(name));

  const again = new Player(game);
  again.engine.replay(decodeReplay(encodeReplay(player.engine.recording)));
  player.engine.menu();
  const replaysTruly = pictures.every((picture) => {
    for (let tick = 0; tick < ticksPerKey; tick++) again.tick();
    return hashOf(again.frame.pixels) === picture;
  });
  again.engine.menu();
  return { name, problem, showsPicture, hasThrown, replaysTruly, loadMs, tickMs };
}

export async function playAll(paths: readonly string[]): Promise<void> {
  const results: Result[] = [];
  for (const path of paths) {
    const result = await playOne(path);
    if (results.push(result) % 100 === 0) console.log(`  ${results.length} played`);
    if (result.problem) console.log(`  ${result.problem.split('\n')[0]?.replace(path, result.name)}`);
    if (result.replaysTruly === false) console.log(`  ${result.name} replays to another picture.`);
  }
  const count = (holds: (result: Result) => unknown): number => results.filter(holds).length;
  const tickMs = results.flatMap((result) => result.tickMs);
  const longestMs = ({ loadMs, tickMs }: Result): number => Math.max(loadMs, ...tickMs);
  const atLeast = Math.round(leastShare * paths.length);
  report(
    `start and show a picture, of ${paths.length}`,
    count((it) => it.showsPicture),
    'games',
    { atLeast },
  );
  report(
    '  of those, stopped at a limit in play',
    count((it) => it.showsPicture && it.problem),
    'games',
  );
  report(
    '  throw from a handler, and play on',
    count((it) => it.hasThrown && !it.problem),
    'games',
  );
  report(
    'hang',
    count((it) => longestMs(it) > hangMs),
    'games',
    {
      atMost: 0,
      note: `the longest wait was ${Math.round(Math.max(...results.map(longestMs)))} ms`,
    },
  );
  report(
    'replay to another picture',
    count((it) => it.replaysTruly === false),
    'games',
    {
      atMost: 0,
      note: `compared every ${ticksPerKey} ticks`,
    },
  );
  report('loading a game, median', median(results.map(({ loadMs }) => loadMs)), 'ms');
  report('a tick with its drawing, median', median(tickMs), 'ms', {
    note: `99th centile ${percentile(tickMs, 0.99).toFixed(1)}`,
  });
  report('memory after all of them', process.memoryUsage().rss / 2 ** 20, 'MB');
}
