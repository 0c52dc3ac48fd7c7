import { black, yellow } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { drawCentredText } from '../../graphics/text.js';
import type { Card, Surface } from './card.js';
import { cellPixels, isPanel, isUpright } from './motion.js';
import { drawPanel } from './panel.js';
import { drawStrip } from './strip.js';
import { drawUpright } from './upright.js';

export function drawCard(surface: Surface, card: Card): void {
  if (isPanel(surface.frame)) drawPanel(surface, card);
  else if (isUpright(surface.frame)) drawUpright(surface, card);
  else drawStrip(surface, card);
}

/** A digit on a dark patch in the middle, with the game still in view around it. */
export function drawCount(frame: Frame, count: number): void {
  const scale = isPanel(frame) ? 2 : 1;
  const side = (cellPixels + 2) * scale;
  const [left, top] = [(frame.width - side) / 2, (frame.height - side) / 2];
  frame.fillRect(left, top, side, side, black);
  if (isPanel(frame)) frame.strokeRect(left, top, side, side, yellow);
  drawCentredText(frame, String(count), { scale, colour: yellow });
}
