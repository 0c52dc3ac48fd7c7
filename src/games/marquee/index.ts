import type { DisplaySpeed } from '../../core/display.js';
import { UsageError } from '../../core/errors.js';
import { anyScreen, colourLeds, colourScreen, type Game, monoLeds, type Settings } from '../../engine/game.js';
import { ticksPerSecond } from '../../engine/input.js';
import { cellPixels, isPanel, isUpright, scrollText } from '../../engine/screens/motion.js';
import { orange } from '../../graphics/colour.js';
import type { Screen } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { hasSeen } from '../display.js';
import { drawSign } from './sign.js';

export interface Marquee {
  readonly text: string;
  readonly speed: DisplaySpeed;
  /** Below zero while the first letters stand still to be read. */
  readonly ageTicks: number;
}

/** Longer texts are refused on the command line, and cut short if they come any other way. */
const longestMarquee = 2000;

/** Two pages of an OLED, which it can redraw several times a second. */
const panelScale = 2;
const openingTicks = ticksPerSecond / 2;

function scaleFor(screen: Screen): number {
  if (isPanel(screen)) return panelScale;
  // Large letters are no use unless a few are in view.
  if (isBigGrid(screen)) return Math.max(screen.width, screen.height) >= 4 * cellPixels ? panelScale : 1;
  return Math.max(1, Math.floor((isUpright(screen) ? screen.width : screen.height) / cellPixels));
}

function readText(words: readonly string[]): Settings {
  const text = words.join(' ');
  if (text.trim() === '') throw new UsageError('The marquee needs some text: j5-arcade marquee "Hello".');
  if (text.length <= longestMarquee) return { text };
  throw new UsageError(`The text has ${text.length} characters. Shorten it to ${longestMarquee}.`);
}

export const marquee: Game<Marquee> = {
  name: 'marquee',
  title: 'Marquee',
  summary: 'Scrolls any text',
  playsOn: [monoLeds, colourScreen, anyScreen, colourLeds, 'web'],
  unlisted: true,
  turnBased: true,
  controls: [],
  commandLine: { words: { name: 'text', read: readText } },
  start({ settings: { text }, speed }) {
    const shown = typeof text === 'string' ? text.slice(0, longestMarquee) : 'j5-arcade';
    return { text: shown, speed, ageTicks: -openingTicks };
  },
  update: (state, input) => (hasSeen(input, 0, state.speed) ? { ...state, ageTicks: state.ageTicks + 1 } : state),
  draw({ text, speed, ageTicks }, frame) {
    const surface = { frame, speed, ageTicks: Math.max(0, ageTicks) };
    if (isRich(frame)) drawSign(surface, text);
    else scrollText(surface, text, { colour: orange, scale: scaleFor(frame) });
  },
};
