// Plays every game in turn with random input, pokes, browser tabs and faults, and watches for anything that grows.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../../src/emulator/random.js';
import { games } from '../../src/games/index.js';
import { packageFile } from '../../src/hosts/node/package-files.js';
import { serveWebView } from '../../src/ui/web/web-view.js';
import { startConsole } from '../../test/support/console.js';
import { rigOf } from '../../test/support/desk.js';
import { faults, pick, playAtRandom, survive } from '../../test/support/faults.js';
import { benchmark, median, report } from '../report.js';
import { buttonToLightMs, type Reading, reportGrowth, takeReading } from './gauges.js';
import { Tabs } from './tabs.js';

const { rig, parts, firmware, minutes, faultCount, seed, pace } = JSON.parse(process.argv[2]);
const name = rig ? `${rig}, ${firmware}` : firmware;
const warmUpRounds = Math.max(games.length, Math.floor(faultCount / 10));

function pokeAtRandom({ globals, arcade }, random: Random) {
  if (random.happens(0.3)) globals.arcade.clear();
  for (const [name, { picture }] of arcade.parts.displays) {
    const colour = pick(random, ['white', 'black', 'orange', 'teal']);
    globals.arcade.poke(name, random.below(picture.width), random.below(picture.height), colour);
  }
  globals.strip?.pixel(random.below(64)).color('purple');
  globals.strip?.show();
  globals.matrix?.led(random.below(globals.matrix.devices), random.below(8), random.below(8), 1);
  globals.tft?.fillRect(random.below(160), random.below(128), random.below(40), random.below(40), 'salmon');
  globals.oled?.drawLine(random.below(128), random.below(64), random.below(128), random.below(64), 1);
}

function reportDrift(latenciesMs: number[]) {
  const quarter = Math.ceil(latenciesMs.length / 4);
  const [early, late] = [latenciesMs.slice(0, quarter), latenciesMs.slice(-quarter)].map(median);
  const note = `from ${early.toFixed(1)} to ${late.toFixed(1)} ms`;
  report(`${name}: drift in button to light, first quarter to last`, late - early, 'ms', { atMost: 3, note });
}

benchmark(async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'j5-arcade-soak-'));
  const running = await startConsole({ dataDir, rig: parts ? rigOf(parts) : rig, firmware, seed, pace, notify() {} });
  const { uno, arcade } = running;
  const stopServing = await serveWebView(arcade, { webPort: 0, folder: packageFile('dist', 'web') });
  const tabs = new Tabs(/http\S+/.exec(running.printed.join(' '))?.[0] ?? '');
  const random = new Random(seed, firmware);
  const kinds = Object.keys(faults);
  const latenciesMs: number[] = [];
  const startMs = uno.clock.now();
  let survived = 0;
  let warm: Reading | undefined;

  async function settledReading(): Promise<Reading> {
    await tabs.closeAll();
    await uno.runUntilSettled(arcade.flush());
    await running.idle();
    return takeReading(running);
  }

  for (let round = 0; round < faultCount; round++) {
    if (round === warmUpRounds) warm = await settledReading();
    running.globals.arcade.clear();
    latenciesMs.push(await buttonToLightMs(running, random));
    // There are seven games and eight faults, so every pair comes up.
    const [game, fault] = [games[round % games.length], kinds[round % kinds.length]];
    arcade.engine.play(game.name, { cpu: random.happens(0.5), level: 'easy' });
    pokeAtRandom(running, random);
    await tabs.stir(random);
    try {
      await survive(running, fault, random);
      survived++;
    } catch (error) {
      console.log(`${name}, fault ${round + 1}, ${fault} in ${game.name}: ${(error as Error).message}`);
      arcade.start();
    }
    await playAtRandom(running, random, startMs + ((round + 1) * minutes * 60_000) / faultCount - uno.clock.now());
  }

  const last = await settledReading();
  report(`${name}: played, by the board's clock`, (uno.clock.now() - startMs) / 60_000, 'min', {
    atLeast: minutes,
  });
  report(`${name}: faults after which all was right`, survived, `of ${faultCount}`, { atLeast: faultCount });
  reportGrowth(name, warm ?? last, last);
  reportDrift(latenciesMs);
  await stopServing();
  await running.stop();
  rmSync(dataDir, { recursive: true });
});
