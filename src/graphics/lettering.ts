import type { Font } from './font.js';
import { Frame } from './frame.js';

/** One line of text, as it was drawn from its top left. */
export interface Lettering {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly font: Font;
  readonly scale: number;
  /** Which part of it was put in its place. */
  readonly align: 'left' | 'centre' | 'right';
}

/** A game may draw any number of texts, and a screen has room for no more than this. */
const mostLines = 400;

/** Remembers its text, so that a terminal which has to shrink the picture can show the words as words. */
export class LetteredFrame extends Frame {
  readonly lettering: Lettering[] = [];

  note(line: Lettering): void {
    if (this.lettering.length < mostLines) this.lettering.push(line);
  }

  override clear(): void {
    super.clear();
    this.lettering.length = 0;
  }
}
