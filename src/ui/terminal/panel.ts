import type { DisplayView } from '../../app/view.js';
import type { Character } from '../../graphics/characters.js';
import { black } from '../../graphics/colour.js';
import { type Picture, samePicture } from '../../graphics/frame.js';
import { liftLetters } from './letters.js';
import { type Palette, reset } from './palette.js';
import { shadesOf, shrunk } from './shades.js';
import type { ColourMode, Style } from './styles.js';
import { clipped, sanitised, type Size, widthOf } from './text.js';

/** A display in a box, whose border is counted in its size. */
export interface Panel extends Size {
  readonly display: DisplayView;
  readonly style: Style;
}

export const border = 2;

export function colourModeOf({ picture }: DisplayView, hasColour: boolean): ColourMode {
  if (picture.depth === 'mono') return 'plain';
  return hasColour ? 'colour' : 'initials';
}

export function panelOf(display: DisplayView, style: Style): Panel {
  const { width, height } = display.picture;
  const { columns, rows } = style.sizeFor(Math.ceil(width / style.shrink), Math.ceil(height / style.shrink));
  return { display, style, columns: columns + border, rows: rows + border };
}

interface Drawn {
  readonly picture: Picture;
  readonly style: Style;
  readonly fullLevel: number;
  readonly words: string;
  readonly rows: readonly string[];
}

/** Draws panels, remembering each display's last picture, since most frames change nothing. */
export class PanelPainter {
  readonly #palette: Palette;
  readonly #drawn = new Map<string, Drawn>();

  constructor(palette: Palette) {
    this.#palette = palette;
  }

  /** The caption goes in the bottom border, and runs on past the corner if it must, up to `widest` columns. */
  rowsOf(panel: Panel, caption = '', widest = panel.columns): string[] {
    const { display, style, columns } = panel;
    const faint = (text: string): string => this.#palette.emphasise('faint', text);
    const rule = (used: number): string => '─'.repeat(Math.max(0, columns - border - used));
    const ratio = style.cellWidth ?? style.shrink;
    const name = display.id + (ratio > 1 ? ` 1:${ratio}` : '') + (style.isPart ? ', in part' : '');
    const title = clipped(` ${name} `, columns - border);
    const label = caption && clipped(` ${sanitised(caption)} `, widest - border);
    const corner = widthOf(label) > columns - border ? '' : '╯';
    const side = faint('│');
    return [
      faint(`╭${title}${rule(widthOf(title))}╮`),
      ...this.#inside(panel).map((row) => side + row + side),
      faint('╰') + this.#palette.emphasise('strong', label) + faint(rule(widthOf(label)) + corner),
    ];
  }

  #inside(panel: Panel): readonly string[] {
    const { display, style } = panel;
    const { id, picture, fullLevel, lettering = [] } = display;
    const words = lettering.map(({ text }) => text).join();
    const last = this.#drawn.get(id);
    const isAlike = last?.style === style && last.fullLevel === fullLevel && last.words === words;
    if (isAlike && samePicture(last.picture, picture)) return last.rows;
    const shades = shrunk(shadesOf(display), style.shrink);
    const size = { columns: panel.columns - border, rows: panel.rows - border };
    const letters = style.cellWidth ? liftLetters(shades, lettering, style.cellWidth, size) : undefined;
    const rows = Array.from({ length: size.rows }, (_, row) => this.#row(panel, shades, row, letters));
    const copy = { width: picture.width, height: picture.height, pixels: picture.pixels.slice() };
    this.#drawn.set(id, { picture: copy, style, fullLevel, words, rows });
    return rows;
  }

  #row({ display, style, columns }: Panel, shades: Picture, row: number, letters?: Map<number, Character>): string {
    const palette = this.#palette;
    let text = '';
    let cell = row * (columns - border);
    let lastInk: number | undefined;
    let lastPaper: number | undefined;
    style.drawRow(shades, row, colourModeOf(display, palette.hasColour), (own, ownInk, ownPaper) => {
      const { text: cells, ink, paper = black } = letters?.get(cell++) ?? { text: own, ink: ownInk, paper: ownPaper };
      if (paper !== lastPaper) text += palette.paper((lastPaper = paper));
      if (ink !== lastInk && cells !== ' ') text += palette.ink((lastInk = ink));
      text += cells;
    });
    return palette.hasColour ? text + reset : text;
  }
}
