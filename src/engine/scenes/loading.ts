// What is shown between choosing one of the user's games and playing it.
import { ticksPerSecond } from '../input.js';
import { goesBack, type Scene } from './scene.js';

const errorTicks = 2 * ticksPerSecond;

export function loadingScene(back: () => void): Scene {
  return {
    phase: 'menu',
    card: { kind: 'message', text: 'Loading' },
    update: (sample) => (goesBack(sample) || sample.pressed.has('b')) && back(),
  };
}

/** The reason is in the terminal. This is for a player who is looking at the rig. */
export function failedToLoadScene(back: () => void): Scene {
  let ticks = 0;
  return {
    phase: 'menu',
    card: { kind: 'message', text: 'Error' },
    update: (sample) => (++ticks >= errorTicks || goesBack(sample) || sample.pressed.size > 0) && back(),
  };
}
