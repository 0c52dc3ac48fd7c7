import { existsSync } from 'node:fs';
import { displayInfo } from '../../app/displays.js';
import { ArcadeError, messageOf, reasonFor, UsageError } from '../../core/errors.js';
import { printable } from '../../core/text.js';
import { type Game, gameNamed, Refusal } from '../../engine/game.js';
import { ticksPerSecond } from '../../engine/input.js';
import { screenFor, webDisplay, whyNotOn } from '../../engine/placement.js';
import { type RecordedGame, type Recording, ticksIn } from '../../engine/recording.js';
import { replayFrames } from '../../engine/scenes/replay.js';
import { readLimited } from '../../hosts/node/read-limited.js';
import { writeAtomically } from '../../hosts/node/storage.js';
import { displayKinds, displaysOfRig, type Rig } from '../../rig/rig.js';
import { animatedGif, type Clip } from '../../ui/gif/animation.js';

export interface GifOptions {
  readonly recording: Recording;
  readonly games: readonly Game[];
  readonly path: string;
  /** One of a rig's displays, in place of the one that each game was played on. */
  readonly on?: { readonly id: string; readonly rig: Rig };
}

const longestMinutes = 30;
const signature = 'GIF8';

function clipOf(recorded: RecordedGame, { games, on }: GifOptions): Clip {
  const game = gameNamed(recorded.game, games);
  const id = on?.id ?? recorded.display;
  const displays = on ? displaysOfRig(on.rig) : [displayInfo(id, recorded.options.screen)];
  // A resumed game keeps the screen that it began on, which may be unlike its display's, so only that size is judged.
  const isAsPlayed = !on && game.fits?.(recorded.options.screen) !== false;
  const refusal = isAsPlayed ? undefined : whyNotOn(id, game, { displays, displayKinds });
  if (refusal) throw new UsageError(`${refusal} Choose another --display or --rig.`);
  const flat = [webDisplay, ...displays].find((other) => other.id === id) ?? webDisplay;
  // Nobody can stand a picture on end, so a portrait game is drawn upright.
  const display = { ...flat, ...screenFor(game, flat) };
  // An older replay has no time of its own.
  const timed = game.program ? { ...recorded, options: { startMs: Date.now(), ...recorded.options } } : recorded;
  return { display, frames: replayFrames(timed, game, display, (notice) => console.error(notice)) };
}

function checkTarget(path: string): void {
  if (!existsSync(path)) return;
  const start = readLimited(path, signature.length).toString('latin1');
  if (start !== '' && !start.startsWith(signature)) throw new Error('it holds something other than a GIF');
}

/** Draws a recording as an animation. No board is needed. */
export async function replayGif(options: GifOptions): Promise<void> {
  const { recording, path } = options;
  // However short a game was, its last picture stays for a second.
  const minutes = Math.ceil(Math.max(ticksIn(recording) / ticksPerSecond, recording.length) / 60);
  if (minutes > longestMinutes) {
    throw new UsageError(
      `That replay lasts ${minutes} minutes, and a GIF may last ${longestMinutes}. Record a shorter one.`,
    );
  }
  const writing = async (write: () => unknown): Promise<void> => {
    try {
      await write();
    } catch (cause) {
      throw new ArcadeError(printable(`Cannot write ${path}: ${reasonFor(cause)}. Give --gif another name.`), {
        cause,
      });
    }
  };
  await writing(() => checkTarget(path));
  let gif: Uint8Array;
  try {
    gif = animatedGif(recording.map((recorded) => clipOf(recorded, options)));
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw new ArcadeError(printable(`${messageOf(cause)} Replay it with the version that recorded it.`), { cause });
  }
  await writing(() => writeAtomically(path, gif));
  console.log(`Wrote ${printable(path)} (${Math.ceil(gif.length / 1000)} kB).`);
}
