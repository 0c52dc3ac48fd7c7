// Compares what a game drew with what the virtual Uno's chip model came to show, by the board's own clock.
import type { Button } from '../src/core/controls.js';
import type { startConsole } from '../test/support/console.js';
import { isSameIn565 } from '../test/support/tft.js';

export type Running = Awaited<ReturnType<typeof startConsole>>;

/** A picture that the game drew, different from the one before. */
export interface Drawing<State> {
  readonly state: State;
  readonly pixels: Uint32Array;
  readonly drawnMs: number;
  /** When the chip first took up one of its changes. */
  begunMs?: number;
  /** When the chip showed exactly this, if it ever did. */
  wholeMs?: number;
}

const tapMs = 70;
const patienceMs = 3000;

const isLitAlike = (a: number | undefined, b: number | undefined): boolean => (a === 0) === (b === 0);

/** Gives a list that grows with each new picture, and is marked as they reach the display. */
export function watchDrawings<State>({ arcade, uno }: Running, display: string): Drawing<State>[] {
  const drawings: Drawing<State>[] = [];
  const isAlike = display === 'tft' ? (a = 0, b = 0) => isSameIn565(a, b) : isLitAlike;
  let onTheWay: { drawing: Drawing<State>; changes: number[]; chipThen: Uint32Array }[] = [];
  arcade.on('tick', ({ frames }) => {
    const pixels = frames.get(display)?.pixels ?? new Uint32Array();
    const before = drawings.at(-1)?.pixels;
    const changes: number[] = [];
    for (let index = 0; index < pixels.length; index++) if (pixels[index] !== before?.[index]) changes.push(index);
    if (changes.length === 0) return;
    const drawing = { state: arcade.engine.state as State, pixels: pixels.slice(), drawnMs: uno.clock.now() };
    drawings.push(drawing);
    onTheWay.push({ drawing, changes, chipThen: uno.picture(display).pixels });
  });
  uno.onPicture((name, atMs) => {
    if (name !== display) return;
    const chip = uno.picture(display).pixels;
    for (const { drawing, changes, chipThen } of onTheWay) {
      const isTakenUp = (at: number): boolean => chip[at] !== chipThen[at] && isAlike(chip[at], drawing.pixels[at]);
      if (changes.some(isTakenUp)) drawing.begunMs ??= atMs;
    }
    const whole = onTheWay.findIndex(({ drawing }) => drawing.pixels.every((lit, at) => isAlike(lit, chip[at])));
    const arrived = onTheWay[whole]?.drawing;
    if (arrived) arrived.wholeMs = atMs;
    onTheWay = onTheWay.slice(whole + 1);
  });
  return drawings;
}

export interface Latency {
  /** From the button's edge until the display began to change. */
  readonly begunMs: number;
  /** And until it showed the result, or a later picture, whole. */
  readonly wholeMs: number;
}

/** Taps a button and follows the first picture in which `aspect` has changed. Undefined if the press did nothing. */
export async function timePress<State>(
  { arcade, uno }: Running,
  drawings: readonly Drawing<State>[],
  button: Button,
  aspect: (state: State) => unknown,
): Promise<Latency | undefined> {
  const before = aspect(arcade.engine.state as State);
  const count = drawings.length;
  const pressedMs = uno.clock.now();
  uno.tapButton(button, tapMs);
  await uno.run(2 * tapMs);
  const index = drawings.findIndex(({ state }, at) => at >= count && aspect(state) !== before);
  const answer = drawings[index];
  if (!answer || aspect(answer.state) === undefined) return undefined;
  const whole = (): number | undefined => drawings.slice(index).find(({ wholeMs }) => wholeMs)?.wholeMs;
  await uno.until(whole, patienceMs);
  const wholeMs = (whole() ?? Infinity) - pressedMs;
  return { begunMs: Math.min(wholeMs, (answer.begunMs ?? Infinity) - pressedMs), wholeMs };
}
