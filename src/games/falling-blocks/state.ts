import type { DisplaySpeed } from '../../core/display.js';
import type { Dealer, Piece, Shape } from './pieces.js';
import type { Well } from './well.js';

/** The piece in play, and when things last happened to it. */
export interface Falling {
  readonly kind: 'falling';
  readonly piece: Piece;
  readonly fellTick: number;
  readonly shiftedTick: number;
  /** When down was last pressed, for telling a double tap. */
  readonly downTick: number | null;
  /** Where and when it last landed lower than ever, and for how long the player has seen it there. */
  readonly landing: { readonly y: number; readonly tick: number; readonly seenTicks: number } | null;
  readonly wasDropped: boolean;
}

type Phase =
  | Falling
  /** Full rows are dark while `blinksLeft` is odd. */
  | { readonly kind: 'clearing'; readonly blinksLeft: number; readonly sinceTick: number }
  | { readonly kind: 'between'; readonly sinceTick: number }
  | { readonly kind: 'over' };

export interface FallingBlocks {
  readonly classic: boolean;
  readonly speed: DisplaySpeed;
  /** The rig has nothing to move sideways with, so `b` steps through the columns. */
  readonly stepsWithB: boolean;
  readonly well: Well;
  readonly phase: Phase;
  readonly next: Shape;
  readonly dealer: Dealer;
  readonly score: number;
  readonly clearedRows: number;
  /** The column that the pot points at, and whether it has moved since left or right was last pressed. */
  readonly potColumn: number | null;
  readonly followsPot: boolean;
  readonly showsNext: boolean;
  /** The flash of the next piece, where it is shown at the top of the well. */
  readonly isNextLit: boolean;
  readonly playsMusic: boolean;
  readonly asksForPause: boolean;
}

export const rowsEachLevel = 10;

export const levelOf = ({ clearedRows }: FallingBlocks): number => 1 + Math.floor(clearedRows / rowsEachLevel);
