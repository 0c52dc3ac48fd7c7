// What a game is written with. None of it needs Node or a board.
import type { Game as AnyGame, Sound } from '../engine/game.js';

export type { Button } from '../core/controls.js';
export type { Note } from '../core/note.js';
export type { DisplayName, GameOptions, Outcome, Size, Sound } from '../engine/game.js';
export { type Command, type Input, type Json, type PlayerInput, ticksPerSecond } from '../engine/input.js';
export { random, randomBelow, type Seed, shuffled } from '../engine/random.js';
export { playSound, tune } from '../engine/tune.js';
export {
  type AnyColour,
  black,
  blue,
  type Colour,
  cyan,
  dimmed,
  green,
  magenta,
  orange,
  red,
  rgb,
  white,
  yellow,
} from '../graphics/colour.js';
export type { Font } from '../graphics/font.js';
export { normalFont } from '../graphics/fonts/normal.js';
export { tinyFont } from '../graphics/fonts/tiny.js';
export { Frame, type Picture, type Screen } from '../graphics/frame.js';
export { type Box, overlaps } from '../graphics/overlap.js';
export { scrollSideways } from '../graphics/scroll.js';
export { drawLine, fillDisc, strokeDisc } from '../graphics/shapes.js';
export { drawSprite, sprite, type Sprite, type SpriteStyle } from '../graphics/sprite.js';
export { textPicture } from '../graphics/text-picture.js';
export { drawCentredText, drawText, type TextStyle, textWidth } from '../graphics/text.js';

/** A game whose `sounds` or `music` give notes, and not only names, is a `Game<State, Sound>`. */
export interface Game<State = unknown, Heard extends Sound = string> extends AnyGame<State> {
  /** The sounds that this update makes. */
  sounds?(before: State, after: State): readonly Heard[];
  /** The tune that should be playing. */
  music?(state: State): Heard | undefined;
}
