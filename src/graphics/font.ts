import type { Picture } from './frame.js';
import { sprite } from './sprite.js';

export interface Font {
  /** Of a capital. Tails hang one row below it. */
  readonly height: number;
  readonly glyphs: ReadonlyMap<string, Picture>;
  /** Shown for a character that the font lacks. */
  readonly box: Picture;
}

/** Some characters, and their pictures side by side with spaces between. */
export type FontSheet = readonly [characters: string, art: string];

const words = (line: string): string[] => line.trim().split(/ +/);

export function fontFromSheets(height: number, sheets: readonly FontSheet[]): Font {
  const glyphs = new Map<string, Picture>();
  for (const [characters, art] of sheets) {
    const rows = art.trim().split('\n').map(words);
    [...characters].forEach((character, index) => glyphs.set(character, sprite(rows.map((row) => row[index] ?? ''))));
  }
  const lid = '#'.repeat(height - 2);
  const sides = Array.from({ length: height - 2 }, () => `#${'.'.repeat(height - 4)}#`);
  return { height, glyphs, box: sprite([lid, ...sides, lid]) };
}

// What Unicode does not split into a base letter and an accent, and the punctuation that word processors put in.
const standInPairs = `øo ØO łl ŁL ßss ẞSS đd ĐD ðd ÐD ħh ĦH ıi ŧt ŦT ŋn ŊN ŀl ĿL ĸk æae ÆAE œoe ŒOE þth ÞTh
  ‘' ’' “" ”" ‐- –- —- −- ×x ⁄/`;
const standIns = new Map(standInPairs.split(/\s+/).map((pair) => [pair.charAt(0), pair.slice(1)]));

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
const printableAscii = /^[ -~]*$/;
const unknown = '\ufffd';

/** One character as a reader counts them, such as a letter with its accents or a whole emoji, in ASCII. */
function toAscii(grapheme: string): string {
  if (/^\s+$/.test(grapheme)) return ' ';
  const bare = (standIns.get(grapheme) ?? grapheme).normalize('NFKD').replace(/[\p{M}\p{Cf}]/gu, '');
  const ascii = Array.from(bare, (character) => standIns.get(character) ?? character).join('');
  return printableAscii.test(ascii) ? ascii : unknown;
}

function lookUp(text: string, { glyphs, box }: Font): Picture[] {
  const ascii = printableAscii.test(text)
    ? text
    : Array.from(graphemes.segment(text), ({ segment }) => toAscii(segment)).join('');
  return Array.from(ascii, (character) => glyphs.get(character) ?? glyphs.get(character.toUpperCase()) ?? box);
}

// Scrolling text is drawn again on every tick, and finding its graphemes takes far longer than drawing them.
let latest: { text: string; font: Font; glyphs: readonly Picture[] } | undefined;

/** The pictures that spell a text. An accented letter is its base letter, and anything else unknown is a box. */
export function glyphsOf(text: string, font: Font): readonly Picture[] {
  if (latest?.text !== text || latest.font !== font) latest = { text, font, glyphs: lookUp(text, font) };
  return latest.glyphs;
}
