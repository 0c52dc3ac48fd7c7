// The game that docs/your-own-game.md builds. Play it with: j5-arcade ./snake.ts
import { dimmed, type Frame, type Game, type GameOptions, green, type Input, randomBelow, red } from 'j5-arcade';

type Cell = { x: number; y: number };
type Field = { width: number; height: number };

interface Snake {
  field: Field;
  /** Head first. */
  body: Cell[];
  /** The way that it is going, then the turns that wait their step. */
  headings: Cell[];
  food: Cell | null;
  isDead: boolean;
  stepTicks: number;
  seed: number;
}

const startLength = 3;
const arrows = { up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, right: { x: 1, y: 0 } };
const same = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;
const scoreOf = ({ body }: Snake) => body.length - startLength;

function withFood(state: Snake): Snake {
  const { width, height } = state.field;
  const cells = Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));
  const free = cells.filter((cell) => !state.body.some((part) => same(part, cell)));
  const [choice, seed] = randomBelow(state.seed, free.length);
  return { ...state, food: free[choice] ?? null, seed };
}

function start({ seed, screen, speed }: GameOptions): Snake {
  const cellPixels = Math.min(screen.width, screen.height) >= 32 ? 4 : 1;
  const field = { width: Math.floor(screen.width / cellPixels), height: Math.floor(screen.height / cellPixels) };
  const body = Array.from({ length: startLength }, (_, at) => ({ x: startLength - 1 - at, y: field.height >> 1 }));
  // A step changes the head and the tail, and a slow display needs time for both.
  const stepTicks = Math.max(cellPixels > 1 ? 8 : 16, 2 * speed.stepTicks);
  return withFood({ field, body, headings: [arrows.right], food: null, isDead: false, stepTicks, seed });
}

function steer(state: Snake, { pressed }: Input): Snake {
  const arrow = (['up', 'down', 'left', 'right'] as const).find((name) => pressed.has(name));
  const last = state.headings.at(-1);
  if (!arrow || !last || state.headings.length > 2) return state;
  const isSideways = (arrows[arrow].x === 0) !== (last.x === 0);
  return isSideways ? { ...state, headings: [...state.headings, arrows[arrow]] } : state;
}

function step(state: Snake): Snake {
  const { field, body, food } = state;
  const headings = state.headings.length > 1 ? state.headings.slice(1) : state.headings;
  const [neck, heading] = [body[0], headings[0]];
  if (!neck || !heading || !food) return state;
  const head = {
    x: (neck.x + heading.x + field.width) % field.width,
    y: (neck.y + heading.y + field.height) % field.height,
  };
  if (same(head, food)) return withFood({ ...state, headings, body: [head, ...body] });
  const rest = body.slice(0, -1);
  return rest.some((part) => same(part, head))
    ? { ...state, isDead: true }
    : { ...state, headings, body: [head, ...rest] };
}

function update(state: Snake, input: Input): Snake {
  const steered = steer(state, input);
  return (input.tick + 1) % state.stepTicks === 0 ? step(steered) : steered;
}

function draw({ field, body, food }: Snake, frame: Frame): void {
  const size = Math.min(frame.width / field.width, frame.height / field.height);
  const side = Math.max(1, size - 1);
  body.forEach(({ x, y }, at) => frame.fillRect(x * size, y * size, side, side, at ? dimmed(green, 0.4) : green));
  if (food) frame.strokeRect(food.x * size, food.y * size, side, side, red);
}

export default {
  name: 'snake',
  title: 'Snake',
  hasTitleScreen: true,
  controls: [{ needs: ['up', 'down', 'left', 'right', 'a'], help: 'the arrows steer' }],
  start,
  update,
  draw,
  status: (state) => `Score ${scoreOf(state)}`,
  sounds: (before, after) => (scoreOf(after) > scoreOf(before) ? ['point'] : after.isDead ? ['lose'] : []),
  outcome(state) {
    if (state.food && !state.isDead) return undefined;
    const { width, height } = state.field;
    return { headline: state.isDead ? 'Bitten' : 'Won', score: scoreOf(state), table: `${width}x${height}` };
  },
} satisfies Game<Snake>;
