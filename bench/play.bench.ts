// The games on stock Firmata, in real time: from a button's pin, through the whole console, to the chip models.
import { fallingBlocks } from '../src/games/falling-blocks/index.js';
import type { FallingBlocks } from '../src/games/falling-blocks/state.js';
import type { Pong } from '../src/games/pong/rules.js';
import { columns, hasWon, type Stacker } from '../src/games/stacker/rules.js';
import { copyPicture } from '../src/graphics/copy.js';
import { Frame, type Picture, type Screen } from '../src/graphics/frame.js';
import { seat } from '../test/support/players/at-the-rig.js';
import { stackerPlayer } from '../test/support/players/stacker.js';
import { benchmark, median } from './report.js';
import {
  latencies,
  leftPaddle,
  measure,
  othelloPresses,
  rallyFramesASecond,
  type Scene,
  sweep,
  tellMedian,
} from './scene.js';

const watchMs = 15_000;
const longestGameMs = 120_000;

const pongRally = (atLeast: number) => async (scene: Scene<Pong>) => {
  const { uno, drawings, tell } = scene;
  sweep(scene, 'a', 'b');
  const stopLeft = sweep(scene, 'up', 'down');
  await uno.run(watchMs);
  tell('whole frames, everything moving', rallyFramesASecond(drawings), 'a second', { atLeast });

  stopLeft();
  scene.arcade.engine.restart();
  const timed = await latencies(scene, ['up', 'down'], leftPaddle);
  tellMedian(tell, 'button to paddle', timed, 'wholeMs', 40);
};

/** On a matrix stood on end the tower lies on its side. */
function towerUpright(picture: Picture & Screen): Picture {
  if (picture.height <= picture.width) return picture;
  const flat = new Frame({ width: picture.height, height: picture.width, depth: picture.depth });
  copyPicture(flat, picture, 0, 0, 270);
  return flat;
}

const stackerWin = (display: string) => async (scene: Scene<Stacker>) => {
  const { uno, arcade, drawings, tell } = scene;
  seat(uno, stackerPlayer(columns), () => towerUpright(uno.picture(display)));
  await uno.until(() => arcade.engine.phase !== 'playing', longestGameMs);
  if (!hasWon(arcade.engine.state as Stacker)) throw new Error('The player did not get to the top.');
  // The position that a press cuts short is left out.
  const isSliding = (index: number): boolean => drawings[index]?.state.phase.kind === 'sliding';
  const positions = drawings.filter((_, index) => isSliding(index) && isSliding(index + 1));
  const missed = positions.filter(({ wholeMs }) => wholeMs === undefined).length;
  const worstMs = Math.max(...positions.map(({ drawnMs, wholeMs = 0 }) => wholeMs - drawnMs));
  const note = `of ${positions.length}, the slowest in ${worstMs.toFixed(0)} ms`;
  tell('positions never shown', missed, '', { atMost: 0, note });
};

const pieceOf = ({ phase }: FallingBlocks) => (phase.kind === 'falling' ? phase.piece : undefined);

/** Without its title screen, and with this many rows cleared. */
const fallingBlocksAfter = (clearedRows: number): typeof fallingBlocks => ({
  ...fallingBlocks,
  hasTitleScreen: false,
  start: (options) => ({ ...fallingBlocks.start(options), clearedRows }),
});

const blockPresses = (wholeMs: number, begunMs?: number) => async (scene: Scene<FallingBlocks>) => {
  const place = (state: FallingBlocks): unknown => pieceOf(state) && `${pieceOf(state)?.x} ${pieceOf(state)?.turns}`;
  const timed = await latencies(scene, ['left', 'a', 'right', 'right', 'b', 'left'], place);
  if (begunMs) tellMedian(scene.tell, 'press to first row', timed, 'begunMs', begunMs);
  tellMedian(scene.tell, 'press to whole piece', timed, 'wholeMs', wholeMs);
};

async function fastFall({ uno, drawings, tell }: Scene<FallingBlocks>): Promise<void> {
  await uno.run(watchMs);
  const heights = drawings.map(({ state }) => pieceOf(state)?.y ?? NaN);
  const steps = drawings.slice(0, -1).filter((_, index) => (heights[index] ?? NaN) > (heights[index - 1] ?? NaN));
  const gapsMs = steps.slice(1).map(({ drawnMs }, index) => drawnMs - (steps[index]?.drawnMs ?? NaN));
  tell('steps at level 10', Math.round(100_000 / median(gapsMs)) / 100, 'a second', { atMost: 3 });
  const missed = steps.filter(({ wholeMs }) => wholeMs === undefined).length;
  tell('steps never shown whole', missed, '', { atMost: 0, note: `of ${steps.length}` });
}

benchmark(async () => {
  console.log('Othello');
  await measure('othello', 'console', 'pixels', othelloPresses);
  console.log('Pong');
  await measure('pong', 'pong', 'oled', pongRally(50));
  await measure('pong', 'console', 'oled', pongRally(40));
  console.log('Stacker');
  for (const display of ['oled', 'pixels', 'matrix'] as const) {
    await measure('stacker', 'console', display, stackerWin(display));
  }
  await measure('stacker', 'stacker', 'oled', stackerWin('oled'));
  await measure('stacker', 'falling-blocks', 'matrix', stackerWin('matrix'));
  console.log('Falling Blocks');
  await measure(fallingBlocksAfter(0), 'console', 'matrix', blockPresses(350, 150));
  await measure(fallingBlocksAfter(0), 'falling-blocks', 'matrix', blockPresses(500, 150));
  await measure(fallingBlocksAfter(0), 'console', 'oled', blockPresses(60));
  for (const rig of ['console', 'falling-blocks']) await measure(fallingBlocksAfter(90), rig, 'matrix', fastFall);
});
