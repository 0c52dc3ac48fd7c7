import type { NamedFiles } from '../../../app/host.js';
import { UsageError } from '../../../core/errors.js';
import * as forGames from '../../../games/api.js';
import { oledFont } from '../../../graphics/oled-font.js';
import { pictureLoaders } from '../../../pictures/loaders.js';

const forOwnBoards = [
  ...['connect', 'disconnect', 'virtualUno', 'fastMatrix', 'fastOled', 'fastStrip', 'fastTft'],
  ...['irRemote', 'rotaryEncoder', 'shiftRegisterButtons', 'tiltSensor'],
];

const refusing = (name: string) => (): never => {
  throw new UsageError(
    `${name} is for a board that a Node program opens. The page has only the console's, and arcade.help() shows its parts.`,
  );
};

/** What the package exports, as far as a page can have it. The prompt adds `five`. */
export const pageLibrary = (files: Pick<NamedFiles, 'picture'>): object => ({
  ...forGames,
  oledFont,
  ...pictureLoaders(files.picture),
  ...Object.fromEntries(forOwnBoards.map((name) => [name, refusing(name)])),
});
