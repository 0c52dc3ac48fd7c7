import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawText, textHeight } from '../../graphics/text.js';
import { drawDisc, sideColours, sideTints } from './draw-shapes.js';
import { discs, leader, type Side } from './rules.js';
import { isOurTurn, isOver, type Othello } from './state.js';

interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

const wordsNeed = { width: 24, height: 32 };
const initialNeedsWidth = 14;
const discSize = 8;

export function caption(state: Othello, side: Side): string {
  if (isOver(state)) return { [side]: 'WINS', tie: 'TIE' }[leader(state) ?? 'tie'] ?? '';
  if (side !== state.score.turn) return state.phase === 'pass' ? 'PASS' : '';
  return isOurTurn(state) ? 'PLAY' : 'WAIT';
}

/** The count, underlined on this side's turn. */
function drawSmall(state: Othello, frame: Frame, side: Side, { left, top, width, height }: Box): void {
  const colour = sideColours[side];
  const text = `${width >= initialNeedsWidth ? discs[side] : ''}${state.score[side]}`;
  const y = top + Math.floor((height - 7) / 2);
  drawText(frame, text, left + width / 2, y, { font: tinyFont, colour, align: 'centre' });
  if (side === state.score.turn && !isOver(state)) frame.fillRect(left + width / 2 - 4, y + 6, 7, 1, colour);
}

/** From the top: the side's disc, its count, and a word about its turn. */
function drawLarge(state: Othello, frame: Frame, side: Side, { left, top, width, height }: Box): void {
  const isTall = height >= 2 * wordsNeed.height;
  const isWide = width >= 2 * wordsNeed.width;
  const style = { colour: sideTints[side], align: 'centre' } as const;
  const count = { ...style, scale: 1 + Number(isTall) + Number(isTall && isWide) };
  const word = isWide && isTall ? style : { ...style, font: tinyFont };
  const gap = Math.floor((height - discSize - textHeight(count) - textHeight(word)) / 4);
  const middle = left + width / 2;
  const countTop = top + discSize + 2 * gap;
  drawDisc(frame, { x: middle - discSize / 2, y: top + gap, size: discSize }, discs[side]);
  drawText(frame, String(state.score[side]), middle, countTop, count);
  drawText(frame, caption(state, side), middle, countTop + textHeight(count) + gap, word);
}

/** One side's count, and whether it is to move. */
export function drawScore(state: Othello, frame: Frame, side: Side, box: Box): void {
  const hasRoom = box.width >= wordsNeed.width && box.height >= wordsNeed.height;
  (hasRoom ? drawLarge : drawSmall)(state, frame, side, box);
}
