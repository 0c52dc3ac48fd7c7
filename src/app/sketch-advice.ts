import { boards } from '../boards/index.js';
import { listed } from '../core/text.js';
import { controlsFor } from '../engine/control-map.js';
import type { Game } from '../engine/game.js';
import { ticksPerSecond } from '../engine/input.js';
import { runsSketch } from '../link/dialect.js';
import { newerSketchAdvice, slowSketchAdvice } from '../link/sketch/features.js';
import { unkeptWarning } from '../link/sketch/kept.js';
import { inputsOf, partsOf, sketchFeaturesOf } from '../rig/rig.js';
import type { ArcadeConsole } from './console.js';
import { displayInfo } from './displays.js';

const tickMs = 1000 / ticksPerSecond;

function isHeldBack({ engine, parts }: ArcadeConsole, game: Game): boolean {
  const display = parts.displays.get(engine.playedOn);
  return !game.turnBased && display !== undefined && parts.timingOf(display).stepMs > tickMs;
}

function quickerPart(arcade: ArcadeConsole, game: Game): string | undefined {
  const part = partsOf(arcade.setup.rig).find(({ id }) => id === arcade.engine.playedOn);
  return isHeldBack(arcade, game) ? part?.type.display?.quickerPart : undefined;
}

function gains(arcade: ArcadeConsole, game: Game): string[] {
  const { parts, gameControls } = arcade;
  const { rig, isMuted } = arcade.setup;
  const { playedOn } = arcade.engine;
  const display = parts.displays.get(playedOn);
  // Beside buttons that do the job, a remote is only worth a word when the game is on the computer's screen.
  const wantsRemote = controlsFor(game, gameControls).notices.length > 0 || (game.view !== undefined && !display);
  return [
    display && isHeldBack(arcade, game) && `full speed on the ${displayInfo(playedOn, display.chip.screen).title}`,
    game.music && parts.speaker && !isMuted && 'music',
    inputsOf(rig).some(({ kind }) => kind === 'remote') && wantsRemote && 'the remote',
  ].filter((gain) => typeof gain === 'string');
}

/** Says it once, whether the board is there from the start or is plugged in later. */
function adviseOnce(arcade: ArcadeConsole, ask: () => string | undefined): void {
  arcade.on('tick', function advise() {
    const advice = ask();
    if (!advice) return;
    arcade.off('tick', advise);
    arcade.setup.notify(advice);
  });
}

/** On stock firmware, says once a game what our sketch or another part would add to it on this rig, if anything. */
export function adviseOfSketch(arcade: ArcadeConsole): void {
  const { rig, connection, notify } = arcade.setup;
  const used = sketchFeaturesOf(rig);
  adviseOnce(arcade, () => newerSketchAdvice(connection.link, used));
  adviseOnce(arcade, () => (connection.reopensToChangeRate ? slowSketchAdvice(connection.link) : undefined));
  adviseOnce(arcade, () => unkeptWarning(connection.link));
  const considered = new Set<string>();
  arcade.on('tick', () => {
    const { game } = arcade.engine;
    if (!game || considered.has(game.name) || runsSketch(connection.link)) return;
    considered.add(game.name);
    const added = boards[rig.board].firmware.arcade ? gains(arcade, game) : [];
    const quicker = quickerPart(arcade, game);
    const how = arcade.uno ? 'start with --firmware arcade' : 'run "j5-arcade flash --firmware arcade"';
    if (added.length > 0) notify(`Our sketch would add ${listed(added, 'and')}: ${how}.`);
    if (quicker) notify(`This display is slow on plain Firmata, which drives ${quicker} at full speed.`);
  });
}
