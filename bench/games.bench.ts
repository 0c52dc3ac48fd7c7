// The cost of a tick in each game: its update, and drawing the display that it is played on.
// Then the same for the engine's screens, with each game's art.
import { type Button, buttons } from '../src/core/controls.js';
import type { DisplayInfo, DisplaySpeed } from '../src/core/display.js';
import { type Game, type GameOptions, titleOf } from '../src/engine/game.js';
import type { Input } from '../src/engine/input.js';
import { webDisplay } from '../src/engine/placement.js';
import { randomBelow } from '../src/engine/random.js';
import { Renderer } from '../src/engine/renderer.js';
import type { Card } from '../src/engine/screens/card.js';
import { fallingBlocks } from '../src/games/falling-blocks/index.js';
import { games } from '../src/games/index.js';
import { pong } from '../src/games/pong/index.js';
import { stacker } from '../src/games/stacker/index.js';
import { Frame, type Screen } from '../src/graphics/frame.js';
import { midGames } from '../test/support/scenes.js';
import { benchmark, percentile, report } from './report.js';

const ticks = 10_000;
const ticksEachPress = 8;
const ticksEachScreen = 500;
const ticksEachScene = 3000;
const best = { name: 'ADA', score: 1200 };

const displays: Record<string, { screen: Screen; speed: DisplaySpeed }> = {
  matrix: { screen: { width: 8, height: 32, depth: 'mono' }, speed: { stepTicks: 5, frameTicks: 33 } },
  OLED: { screen: { width: 128, height: 64, depth: 'mono' }, speed: { stepTicks: 1, frameTicks: 24 } },
  web: { screen: { width: 128, height: 64, depth: 'colour' }, speed: { stepTicks: 1, frameTicks: 1 } },
  'TFT 160x128': { screen: { width: 160, height: 128, depth: 'colour' }, speed: { stepTicks: 1, frameTicks: 8 } },
  'TFT 240x240': { screen: { width: 240, height: 240, depth: 'colour' }, speed: { stepTicks: 1, frameTicks: 16 } },
  'panel 16x16': { screen: { width: 16, height: 16, depth: 'colour' }, speed: { stepTicks: 1, frameTicks: 1 } },
  'wall 32x32': { screen: { width: 32, height: 32, depth: 'mono' }, speed: { stepTicks: 1, frameTicks: 1 } },
};

function randomInput(tick: number): Input {
  const [choice] = randomBelow(tick, buttons.length * ticksEachPress);
  const pressed = new Set<Button>(buttons.slice(choice, choice + 1));
  return { tick, seenTick: tick - 1, held: pressed, pressed, repeated: pressed, released: new Set(), commands: [] };
}

/** Milliseconds for each tick of random play, starting again whenever the game ends. */
function tickTimes<State>(game: Game<State>, options: GameOptions): number[] {
  const frame = new Frame(options.screen);
  let state = game.start(options);
  return Array.from({ length: ticks }, (_, tick) => {
    if (game.outcome?.(state)) state = game.start({ ...options, seed: tick });
    const input = randomInput(tick);
    const startMs = performance.now();
    state = game.update(state, input);
    frame.clear();
    game.draw(state, frame);
    return performance.now() - startMs;
  });
}

function reportTimes(what: string, times: number[]): void {
  const note = `mean ${(times.reduce((sum, ms) => sum + ms) / times.length).toFixed(3)} ms`;
  report(`${what}, 99th centile`, percentile(times, 0.99), 'ms', { atMost: 1, note });
}

function measure<State>(game: Game<State>): void {
  for (const [name, display] of Object.entries(displays)) {
    const times = tickTimes(game, { ...display, seed: 1, classic: false, controls: buttons, settings: { cpu: true } });
    reportTimes(`${game.title}, ${name}: update and draw`, times);
  }
}

/** These draw most when they are well under way, which random presses would seldom reach. */
function measureMidGames(name: string, display: DisplayInfo): void {
  for (const [scene, [game, stateOn]] of Object.entries(midGames)) {
    if (game.fits?.(display) === false || !game.turnBased) continue;
    const frame = new Frame(display);
    const state = stateOn(display);
    const times = Array.from({ length: ticksEachScene }, (_, tick) => {
      const input = randomInput(tick);
      const startMs = performance.now();
      frame.clear();
      game.draw(game.update(state, input), frame);
      return performance.now() - startMs;
    });
    reportTimes(`${titleOf(game)}${scene === game.name ? '' : ` (${scene})`}, ${name}`, times);
  }
}

function measureScreens(name: string, display: DisplayInfo): void {
  const renderer = new Renderer();
  const times = games.flatMap((game) => {
    const [labels, art] = [games.map(titleOf), games.map((each) => ({ icon: each.icon, game: each }))];
    const cards: Card[] = [
      { kind: 'menu', heading: 'j5-arcade', labels, art, index: games.indexOf(game), saysHeading: false },
      { kind: 'title', title: titleOf(game), best, press: 'Enter' },
      { kind: 'over', outcome: { headline: 'GAME OVER', score: best.score }, best, press: 'Enter' },
    ];
    renderer.arrange([], { playedOn: display, mirrors: [], notices: [] }, game);
    return cards.flatMap((card) =>
      Array.from({ length: ticksEachScreen }, () => {
        const startMs = performance.now();
        renderer.draw(card);
        return performance.now() - startMs;
      }),
    );
  });
  reportTimes(`Menu, titles and endings, ${name}: draw`, times);
}

benchmark(() => {
  measure(fallingBlocks);
  measure(stacker);
  measure(pong);
  for (const [name, { screen, speed }] of Object.entries(displays)) {
    measureMidGames(name, { ...webDisplay, ...screen, speed });
    measureScreens(name, { ...webDisplay, ...screen, speed });
  }
});
