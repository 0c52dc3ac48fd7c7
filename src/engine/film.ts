import type { Frame } from '../graphics/frame.js';
import { Controls } from './controls.js';
import { Engine } from './engine.js';
import type { Game } from './game.js';
import { webDisplay, type Display } from './placement.js';
import { Refusal } from './playable.js';
import type { Recording } from './recording.js';

/**
 * A recording's picture on every tick, with no board and no waiting: on the display given, else on the one that it was
 * played on. Each frame is drawn over by the next.
 */
export function* film(recording: Recording, games: readonly Game[], on?: Omit<Display, 'speed'>): Generator<Frame> {
  const [first] = recording;
  if (!first) return;
  const { name, screen } = on ?? { name: first.display, screen: first.options.screen };
  const displays = [{ name, screen, speed: webDisplay.speed }];
  const engine = new Engine(new Controls(), { games, displays, display: name, controls: [], seed: 0 });
  engine.replay(recording);
  while (engine.phase !== 'ended') {
    const { frames, playedOn, failure } = engine.tick();
    if (failure) throw new Refusal('The replay is damaged: its game cannot play it.', { cause: failure.error });
    const frame = frames.get(playedOn);
    if (frame) yield frame;
  }
}
