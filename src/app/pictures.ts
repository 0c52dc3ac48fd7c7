// The two ways to put a picture on the console's displays: in place of a game, or as pokes on top of one.
import type { DisplaySpeed, Screen } from '../core/display.js';
import { anyScreen, colourLeds, type Game, monoLeds } from '../engine/game.js';
import { ticksPerSecond } from '../engine/input.js';
import { webDisplay } from '../engine/placement.js';
import { hasSeen } from '../games/display.js';
import type { Frame } from '../graphics/frame.js';
import type { Display } from '../parts/common/display.js';
import { type Animation, momentOf, type PictureRequest, type Scaling, stepMsOf } from '../pictures/request.js';
import type { ArcadeConsole } from './console.js';

interface Showing {
  readonly speed: DisplaySpeed;
  readonly index: number;
  /** When that frame went up. */
  readonly sinceTick: number;
  /** How far it has played, and as of when. */
  readonly ageMs: number;
  readonly atTick: number;
}

const keyOf = ({ width, height, depth }: Screen): string => `${width}x${height} ${depth}`;

/** A game that only shows a picture: on the display that the user has named, or else on all of them. */
export async function pictureGame(
  { parts, setup }: ArcadeConsole,
  title: string,
  load: (requests: PictureRequest[]) => Promise<Animation[]>,
  scaling?: Scaling,
): Promise<Game<Showing>> {
  const displays = [...parts.displays.values()].map(({ chip }) => chip.screen);
  const screens = new Map(
    [...displays, webDisplay].map(({ width, height, depth }) => {
      const screen = { width, height, depth };
      return [keyOf(screen), screen];
    }),
  );
  const animations = await load([...screens.values()].map((screen) => ({ screen, scaling })));
  const fitted = new Map([...screens.keys()].map((key, at) => [key, animations[at]]));
  const draw = ({ index }: Showing, frame: Frame): void =>
    frame.pixels.set(fitted.get(keyOf(frame))?.frames[index]?.pixels ?? []);
  return {
    name: 'picture',
    title,
    playsOn: [anyScreen, colourLeds, monoLeds, 'web'],
    unlisted: true,
    turnBased: true,
    controls: [],
    start: ({ speed }) => ({ speed, index: 0, sinceTick: 0, ageMs: 0, atTick: 0 }),
    update(state, input) {
      // A slow display finishes each frame, and then skips to the one that is due.
      if (!animations[0] || !hasSeen(input, state.sinceTick, state.speed)) return state;
      const ageMs = state.ageMs + stepMsOf(animations[0], (1000 * (input.tick - state.atTick)) / ticksPerSecond);
      const { index } = momentOf(animations[0], ageMs);
      return {
        ...state,
        index,
        ageMs,
        atTick: input.tick,
        sinceTick: index === state.index ? state.sinceTick : input.tick,
      };
    },
    draw,
    drawSpare: (state, frame) => setup.display === undefined && draw(state, frame),
  };
}

/** Shows the first frame as pokes. The rest follow, until the pokes are cleared or the console closes. */
export function pokePicture(arcade: ArcadeConsole, display: Display, animation: Animation): void {
  const { pokes } = display;
  const { clock } = arcade.setup.connection;
  pokes.clear();
  const { clearings } = pokes;
  let [ageMs, atMs] = [0, clock.now()];
  let shown = -1;
  let isArriving = false;
  function advance(): void {
    if (pokes.clearings !== clearings) return void arcade.off('tick', advance);
    if (isArriving) return;
    [ageMs, atMs] = [ageMs + stepMsOf(animation, clock.now() - atMs), clock.now()];
    const { index, isLast } = momentOf(animation, ageMs);
    if (isLast) arcade.off('tick', advance);
    if (index === shown) return;
    animation.frames[(shown = index)]?.pixels.forEach((colour, at) => pokes.stageAt(at, colour));
    pokes.publish();
    isArriving = true;
    const arrived = (): boolean => (isArriving = false);
    display.idle().then(arrived, arrived);
  }
  arcade.on('tick', advance);
  advance();
}
