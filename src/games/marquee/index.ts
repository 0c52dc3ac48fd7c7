import type { DisplaySpeed, Game } from '../../engine/game.js';
import { cellPixels, isPanel, isUpright, scrollText } from '../../engine/screens/motion.js';
import { orange } from '../../graphics/colour.js';
import type { Screen } from '../../graphics/frame.js';

export interface Marquee {
  readonly text: string;
  readonly speed: DisplaySpeed;
  readonly ageTicks: number;
}

/** Longer texts are refused on the command line, and cut short if they come any other way. */
export const longestMarquee = 2000;

/** Two pages of an OLED, which it can redraw several times a second. */
const panelScale = 2;

function scaleFor(screen: Screen): number {
  if (isPanel(screen)) return panelScale;
  return Math.max(1, Math.floor((isUpright(screen) ? screen.width : screen.height) / cellPixels));
}

export const marquee: Game<Marquee> = {
  name: 'marquee',
  title: 'Marquee',
  summary: 'Scrolls any text',
  displays: ['matrix', 'oled', 'pixels', 'web'],
  unlisted: true,
  turnBased: true,
  start({ settings: { text }, speed }) {
    return { text: typeof text === 'string' ? text.slice(0, longestMarquee) : 'j5-arcade', speed, ageTicks: 0 };
  },
  update: (state) => ({ ...state, ageTicks: state.ageTicks + 1 }),
  draw({ text, speed, ageTicks }, frame) {
    scrollText({ frame, speed, ageTicks }, text, { colour: orange, scale: scaleFor(frame) });
  },
};
