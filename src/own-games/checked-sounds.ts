// What a user's game asks to hear, as the engine takes it.
import { shown } from '../core/checks.js';
import { messageOf } from '../core/errors.js';
import { listed, nearest, quoted } from '../core/text.js';
import { isSound } from '../engine/contract.js';
import type { Sound } from '../engine/game.js';
import { tune } from '../engine/tune.js';

/** All that our sketch keeps of a sound. A tune is fed to it as it goes. */
const mostNotes = 16;
const looksLikeNotes = /^\s*([a-g][#b]?\d?(:[\d.]+)?|-)([\s,|]|$)/i;

/** Gives nothing, and tells `warn`, for what cannot be played. */
export function checkedSound(
  given: unknown,
  kind: 'sound' | 'tune',
  names: readonly string[],
  warn: (message: string) => void,
): Sound | undefined {
  if (typeof given === 'string' && names.includes(given)) return given;
  let sound = given;
  try {
    if (typeof given === 'string' && looksLikeNotes.test(given)) sound = tune(given);
  } catch (error) {
    return void warn(messageOf(error));
  }
  if (typeof sound === 'string') {
    const meant = nearest(sound, names);
    const fix = meant ? `Did you mean "${meant}"?` : `Use ${listed(names)}, or write notes: tune('C5 E5 G5').`;
    return void warn(`There is no ${kind} called ${quoted(sound)}. ${fix}`);
  }
  if (!isSound(sound)) return void warn(`A ${kind} is a name in quotes, or tune('C5 E5 G5'), not ${shown(given)}.`);
  if (kind === 'sound' && sound.length > mostNotes) {
    warn(`The buzzer plays only the first ${mostNotes} notes of a sound. Give a longer tune from the game's music().`);
  }
  return sound;
}
