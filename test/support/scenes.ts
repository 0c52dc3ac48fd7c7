// Every game part of the way through, and each of the engine's screens, as any display would show them.
import { buttons } from '../../src/core/controls.js';
import type { DisplayInfo } from '../../src/core/display.js';
import { type Game, titleOf } from '../../src/engine/game.js';
import { screenFor, webDisplay } from '../../src/engine/placement.js';
import { Renderer } from '../../src/engine/renderer.js';
import type { Card, CountCard } from '../../src/engine/screens/card.js';
import { icons } from '../../src/engine/screens/icons.js';
import { fallingBlocks } from '../../src/games/falling-blocks/index.js';
import { games } from '../../src/games/index.js';
import { marquee } from '../../src/games/marquee/index.js';
import { minesweeper } from '../../src/games/minesweeper/index.js';
import { othello } from '../../src/games/othello/index.js';
import { pong } from '../../src/games/pong/index.js';
import { stacker } from '../../src/games/stacker/index.js';
import type { Frame } from '../../src/graphics/frame.js';
import { Play } from './play.js';

const begin = (game: Game, display: DisplayInfo, settings = {}, classic = false) =>
  new Play(game, 'web', {
    screen: screenFor(game, display),
    speed: display.speed,
    controls: buttons,
    settings,
    classic,
  });

/** An untidy one, for Falling Blocks. */
export const stack = ['.....OO.', 'L..T.OO.', 'LLTTTZZ.', 'JJJSS.ZZ', 'OOJ.SSLL', 'OOIIII.L', 'TTTZZ.JL'];

function minefield(size: string, dugShare = 0.6) {
  const play = begin(minesweeper, webDisplay, { size }, true).wait(1);
  const { width, marks } = minesweeper.view(play.state);
  const at = (cell: number) => ({ x: cell % width, y: Math.floor(cell / width) });
  const { mines } = play.state.board;
  for (let cell = 0; cell < marks.length * dugShare; cell++) {
    const type = mines.includes(cell) && cell !== mines[1] ? 'flag' : 'dig';
    if (play.state.board.marks[cell] === '#') play.step({ commands: [{ type, ...at(cell) }] });
  }
  return play.state;
}

function othelloAfter(moves: number) {
  const play = begin(othello, webDisplay).wait(100);
  for (let move = 0; move < moves; move++) {
    play.state = { ...play.state, cursor: play.state.legal[(move * 7) % play.state.legal.length] };
    play.tap('a');
    while (play.state.phase === 'pass') play.step();
  }
  return play.wait(30).tap('right').state;
}

/** For a state that takes a while to reach, and is the same on every display. */
function once(make: () => unknown): () => unknown {
  let state: unknown;
  return () => (state ??= make());
}

/** Each game's state, by the name of the scene. */
export const midGames: Record<string, readonly [Game, (display: DisplayInfo) => unknown]> = {
  othello: [othello, once(() => othelloAfter(26))],
  'falling blocks': [
    fallingBlocks,
    (display) => {
      const { state } = begin(fallingBlocks, display).wait(150);
      return { ...state, well: [...state.well.slice(stack.length), ...stack], score: 4200, clearedRows: 24 };
    },
  ],
  stacker: [
    stacker,
    (display) => {
      const tower = [3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 1].map((blocks) => ({ left: 5 - blocks, blocks }));
      return {
        ...begin(stacker, display).state,
        tower,
        floor: 12,
        phase: { kind: 'waiting', row: { left: 2, blocks: 1 } },
      };
    },
  ],
  pong: [
    pong,
    (display) => ({
      ...begin(pong, display, { cpu: true }).wait(70).state,
      points: { left: 7, right: 10 },
      returns: 4,
    }),
  ],
  beginner: [minesweeper, once(() => minefield('beginner'))],
  intermediate: [minesweeper, once(() => minefield('intermediate'))],
  expert: [minesweeper, once(() => minefield('expert'))],
  'othello, nearly full': [othello, once(() => othelloAfter(56))],
  'intermediate, nearly cleared': [minesweeper, once(() => minefield('intermediate', 0.95))],
  marquee: [marquee, (display) => begin(marquee, display, { text: 'Hello, world' }).wait(2).state],
};

const listed = games.filter(({ unlisted }) => !unlisted);
const best = { name: 'ADA', score: 5200 };
const lost = { headline: 'GAME OVER', isWin: false, score: 1200 };
const menu = { kind: 'menu', heading: 'j5-arcade', saysHeading: false, labels: listed.map(titleOf) } as const;
const manyLabels = Array.from({ length: 1200 }, (_, at) =>
  at % 3 ? `Game ${at}` : `The very long and winding tale of game ${at}`,
);

const cards: Record<string, readonly [Card | CountCard, Game?]> = {
  ...Object.fromEntries(
    listed.map((game, index) => [
      `menu at ${game.name}`,
      [{ ...menu, index, art: listed.map((each) => ({ icon: each.icon, game: each })) }],
    ]),
  ),
  'long menu': [
    {
      ...menu,
      labels: manyLabels,
      index: 700,
      art: manyLabels.map((_, at) => (at % 2 ? {} : { icon: icons.joystick })),
    },
  ],
  pause: [
    {
      ...menu,
      heading: 'Paused',
      labels: ['Resume', 'Restart', 'Games'],
      index: 1,
      art: [icons.play, icons.restart, icons.games].map((icon) => ({ icon })),
    },
    pong,
  ],
  title: [{ kind: 'title', title: 'Falling Blocks', best, press: 'button A' }, fallingBlocks],
  headline: [{ kind: 'headline', text: 'Right wins' }, pong],
  name: [{ kind: 'name', name: 'ZOEA', index: 2, score: '1200', isTyped: false, press: 'button A' }, pong],
  lost: [{ kind: 'over', outcome: lost, best, press: 'button A' }, pong],
  record: [{ kind: 'over', outcome: { headline: 'Won', isWin: true, score: best.score }, best, press: 'Enter' }, pong],
  message: [{ kind: 'message', text: 'No board' }],
};

export function shownOn(
  display: DisplayInfo,
  game?: Game,
  state?: unknown,
  card?: Card | CountCard,
  isSpare = false,
): Frame {
  const renderer = new Renderer();
  const upright = isSpare ? display : { ...display, ...screenFor(game, display) };
  renderer.arrange(
    [upright],
    { playedOn: isSpare ? { ...upright, id: 'other' } : upright, mirrors: [], notices: [] },
    game,
  );
  renderer.draw(card, game && { game, state });
  return renderer.frames.get(display.id);
}

const fits = (game: Game, display: DisplayInfo): boolean => game.fits?.(screenFor(game, display)) ?? true;

/** Each gives its picture, upright, unless it is of a game that does not fit. */
export const scenes: Record<string, (display: DisplayInfo) => Frame | undefined> = Object.fromEntries([
  ...Object.entries(midGames).map(([name, [game, stateOn]]) => [
    `game: ${name}`,
    (display) => (fits(game, display) ? shownOn(display, game, stateOn(display)) : undefined),
  ]),
  ...Object.entries(cards).map(([name, [card, game]]) => [
    `card: ${name}`,
    (display) => shownOn(display, game, game && begin(game, display).state, card),
  ]),
  ['card: count', (display) => shownOn(display, pong, midGames.pong[1](display), { kind: 'count', count: 3 })],
  ...Object.entries(midGames)
    .slice(0, 4)
    .map(([name, [game, stateOn]]) => [
      `spare: ${name}`,
      (display) => shownOn(display, game, stateOn(display), undefined, true),
    ]),
]);
