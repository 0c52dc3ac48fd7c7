import { boards } from '../boards/index.js';
import { listed } from '../core/text.js';
import { controlsFor } from '../engine/control-map.js';
import type { Game } from '../engine/game.js';
import { ticksPerSecond } from '../engine/input.js';
import { runsSketch } from '../link/dialect.js';
import { newerSketchAdvice } from '../link/sketch/features.js';
import { inputsOf, sketchFeaturesOf } from '../rig/rig.js';
import type { ArcadeConsole } from './console.js';
import { displayInfo } from './displays.js';

const tickMs = 1000 / ticksPerSecond;

function gains(
  { engine: { playedOn }, parts, gameControls, setup: { rig, isMuted } }: ArcadeConsole,
  game: Game,
): string[] {
  const display = parts.displays.get(playedOn);
  const isHeldBack = !game.turnBased && display !== undefined && parts.timingOf(display).stepMs > tickMs;
  // Beside buttons that do the job, a remote is only worth a word when the game is on the computer's screen.
  const wantsRemote = controlsFor(game, gameControls).notices.length > 0 || (game.view !== undefined && !display);
  return [
    isHeldBack && `full speed on the ${displayInfo(playedOn, display.chip.screen).title}`,
    game.music && parts.speaker && !isMuted && 'music',
    inputsOf(rig).some(({ kind }) => kind === 'remote') && wantsRemote && 'the remote',
  ].filter((gain) => typeof gain === 'string');
}

/** Says it once, whether the board is there from the start or is plugged in later. */
function adviseOfNewerSketch(arcade: ArcadeConsole): void {
  const { rig, connection, notify } = arcade.setup;
  const used = sketchFeaturesOf(rig);
  arcade.on('tick', function advise() {
    const advice = newerSketchAdvice(connection.link, used);
    if (!advice) return;
    arcade.off('tick', advise);
    notify(advice);
  });
}

/** On stock firmware, says once a game what our sketch would add to it on this rig, if anything. */
export function adviseOfSketch(arcade: ArcadeConsole): void {
  const { rig, connection, notify } = arcade.setup;
  adviseOfNewerSketch(arcade);
  if (!boards[rig.board].firmware.arcade) return;
  const considered = new Set<string>();
  arcade.on('tick', () => {
    const { game } = arcade.engine;
    if (!game || considered.has(game.name) || runsSketch(connection.link)) return;
    considered.add(game.name);
    const added = gains(arcade, game);
    const how = arcade.uno ? 'start with --firmware arcade' : 'run "j5-arcade flash --firmware arcade"';
    if (added.length > 0) notify(`Our sketch would add ${listed(added, 'and')}: ${how}.`);
  });
}
