// Catch the falling dot. Save this file while it is playing, and it starts again with your change.
import { type Game, green, randomBelow, red, ticksPerSecond } from 'j5-arcade';

const cells = 8;

export default {
  name: 'catch',
  start: ({ seed }) => ({ seed, bat: 3, x: 3, y: 0, score: 0 }),
  // Sixty times a second: gives the next state.
  update(state, { repeated }) {
    const move = Number(repeated.has('right')) - Number(repeated.has('left'));
    const bat = Math.max(0, Math.min(cells - 2, state.bat + move));
    const y = state.y + (3 + state.score / 4) / ticksPerSecond;
    const isCaught = y >= cells - 1 && (state.x === bat || state.x === bat + 1);
    if (!isCaught) return { ...state, bat, y };
    const [x, seed] = randomBelow(state.seed, cells);
    return { seed, bat, x, y: 0, score: state.score + 1 };
  },
  // The frame is blank, and as large as the display.
  draw({ bat, x, y }, frame) {
    const [width, height] = [frame.width / cells, frame.height / cells];
    frame.fillRect(x * width, Math.floor(y) * height, width, height, red);
    frame.fillRect(bat * width, (cells - 1) * height, 2 * width, height, green);
  },
  status: ({ score }) => `Score ${score}`,
  outcome: ({ y, score }) => (y >= cells ? { headline: 'Missed', score } : undefined),
} satisfies Game<{ seed: number; bat: number; x: number; y: number; score: number }>;
