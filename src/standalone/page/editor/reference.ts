// The functions that a game can call, each with its help. Ours come from the manual.
import texts from 'embedded:editor-texts';
import { html, nothing, type TemplateResult } from 'lit';
import { isSprigGame } from '../../../sprig/header.js';

export interface Entry {
  /** As it is written, with its arguments. */
  readonly call: string;
  readonly help: string;
  readonly example?: string;
  /** Whether a game must import it from 'j5-arcade'. */
  readonly isImported?: boolean;
}

const entries = (rows: readonly (readonly [call: string, help: string, example?: string])[]): Entry[] =>
  rows.map(([call, help, example]) => ({ call, help, example }));

const buttons = "The buttons are 'up', 'down', 'left', 'right', 'a' (Enter or space) and 'b' (X).";

const ours: readonly Entry[] = [
  ...texts.functions.map((entry) => ({ ...entry, isImported: !entry.call.startsWith('frame.') })),
  ...entries([
    ['frame.width', 'How many pixels wide the frame is.'],
    ['frame.height', 'How many pixels high the frame is.'],
    [
      'input.held.has(button)',
      `Says whether a button is down now. ${buttons}`,
      "if (input.held.has('left')) x -= 0.2;",
    ],
    [
      'input.pressed.has(button)',
      'Says whether a button went down on this tick.',
      "if (input.pressed.has('a')) jump();",
    ],
    ['input.released.has(button)', 'Says whether a button came up on this tick.'],
    ['input.repeated.has(button)', 'The same as pressed, but a button that is held down repeats.'],
    ['input.x', 'The position of the first pot (knob), from 0 to 1, if the player has one.'],
    ['input.y', 'The position of the second pot, from 0 to 1.'],
    ['input.tick', 'The number of this tick, counting from 0. There are sixty in a second.'],
    ['Math.random()', 'Gives a number from 0 up to 1.', 'const column = Math.floor(Math.random() * 8);'],
    ['console.log(value)', 'Prints under the editor, so that you can see what your game is doing.'],
  ]),
  { call: 'tinyFont', help: 'A font for drawText that is 5 pixels high, with only capitals.', isImported: true },
];

const sprig = entries([
  [
    'setLegend(...sprites)',
    'Gives each kind of sprite a letter and a picture of 16 by 16. In a picture a dot is clear, and the colours are 0 black, L dark grey, 1 light grey, 2 white, 3 red, C brown, 7 light blue, 5 blue, 6 yellow, F olive, 4 green, D dark green, 8 pink, H purple and 9 orange.',
  ],
  ['setMap(level)', 'Starts a level. Each letter is a sprite, and a dot is an empty tile.', 'setMap(map`\np.b\n..w`);'],
  ['setBackground(type)', "Puts that sprite's picture behind every tile."],
  ['setSolids(types)', 'These sprites cannot move on to each other.', 'setSolids([player, wall]);'],
  ['setPushables(pushes)', 'Says which solid sprites can push which.', 'setPushables({ [player]: [box] });'],
  [
    'onInput(key, action)',
    'Runs a function when a key is pressed. The keys are w, a, s, d, i, j, k and l.',
    "onInput('d', () => (getFirst(player).x += 1));",
  ],
  ['afterInput(action)', 'Runs a function after every key.'],
  [
    'getFirst(type)',
    'Gives the first sprite of a kind, if there is one. Change its x, y or type, or call its remove().',
  ],
  ['getAll(type)', 'Gives a list of all the sprites of a kind.'],
  ['getTile(x, y)', 'Gives a list of the sprites on one tile.'],
  ['tilesWith(...types)', 'Gives a list of the tiles that hold all of these kinds.', 'tilesWith(box, target).length'],
  ['addSprite(x, y, type)', 'Puts a new sprite on a tile.'],
  ['clearTile(x, y)', 'Removes every sprite from a tile.'],
  ['width()', 'Gives how many tiles wide the level is.'],
  ['height()', 'Gives how many tiles high the level is.'],
  ['addText(text, style)', 'Writes over the game.', "addText('Hello', { x: 1, y: 1, color: color`3` });"],
  ['clearText()', 'Removes all the text.'],
  ['playTune(tune, times)', 'Plays a tune, once if you leave out times.', 'playTune(tune`200: C5~200,\n200: G5~200`);'],
  ['setInterval(action, ms)', 'Runs a function again and again, so many milliseconds apart.'],
]);

export const referenceFor = (text: string): readonly Entry[] => (isSprigGame(text) ? sprig : ours);

export const nameOf = ({ call }: Entry): string => call.replace(/\(.*/, '');

export const entryView = ({ call, help, example, isImported }: Entry): TemplateResult =>
  html`<div class="entry">
    <code>${call}</code>
    <p>${help}</p>
    ${example ? html`<pre>${example}</pre>` : nothing}
    ${isImported ? html`<small>Import it from 'j5-arcade'.</small>` : nothing}
  </div>`;
