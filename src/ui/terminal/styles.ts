import type { CharacterPicture } from '../../graphics/characters.js';
import { black, type Colour } from '../../graphics/colour.js';
import type { Picture, Screen } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import { colourInitial } from '../../graphics/text-picture.js';
import { mosaic } from './mosaic.js';
import { isBright, levelOf } from './shades.js';
import type { Size } from './text.js';

/** How colours can be told apart: by being shown, by their initials, or not at all on a mono display. */
export type ColourMode = 'colour' | 'initials' | 'plain';

export type Put = (text: string, ink: Colour, paper?: Colour) => void;

/** A way to show pixels in character cells. */
export interface Style {
  /** How many pixels each way become one. 1 shows them all. */
  readonly shrink: number;
  /** How many pixels wide a cell is, in a style that shrinks a picture by itself and shows its text as letters. */
  readonly cellWidth?: number;
  /** Too large for any display but the one being played on. */
  readonly isGrand?: boolean;
  /** Only a part is in view. */
  readonly isPart?: boolean;
  /** The cells needed for a picture that has already been shrunk. */
  sizeFor(width: number, height: number): Size;
  drawRow(shades: Picture, row: number, mode: ColourMode, put: Put): void;
}

const unlit: Colour = 0x3a3a3a;

function shadeAt({ width, height, pixels }: Picture, x: number, y: number): Colour {
  return x < width && y < height ? (pixels[y * width + x] ?? black) : black;
}

function initialOf(shade: Colour): string {
  return isBright(shade) ? colourInitial(shade, 0) : colourInitial(shade, Infinity);
}

function discHalves(shade: Colour, mode: ColourMode): [top: string, bottom: string] {
  if (shade === black) return mode === 'colour' ? [' ▗▖ ', ' ▝▘ '] : [' .  ', '    '];
  if (mode !== 'initials') return isBright(shade) ? ['▄██▄', '▀██▀'] : [' ▄▄ ', ' ▀▀ '];
  const pair = initialOf(shade).repeat(2);
  return isBright(shade) ? [`/${pair}\\`, `\\${pair}/`] : [` ${pair} `, '    '];
}

const discs: Style = {
  shrink: 1,
  isGrand: true,
  sizeFor: (width, height) => ({ columns: width * 5 + 1, rows: height * 2 }),
  drawRow(shades, row, mode, put) {
    for (let x = 0; x < shades.width; x++) {
      const shade = shadeAt(shades, x, row >> 1);
      put(` ${discHalves(shade, mode)[row % 2]}`, shade || unlit);
    }
    put(' ', unlit);
  },
};

const dots: Style = {
  shrink: 1,
  sizeFor: (width, height) => ({ columns: width * 2 + 1, rows: height }),
  drawRow(shades, row, mode, put) {
    for (let x = 0; x < shades.width; x++) {
      const shade = shadeAt(shades, x, row);
      if (shade === black) put(' ·', unlit);
      else put(` ${mode === 'initials' ? initialOf(shade) : isBright(shade) ? '●' : '•'}`, shade);
    }
    put(' ', unlit);
  },
};

function putHalves(top: Colour, bottom: Colour, mode: ColourMode, put: Put): void {
  if (top === black) put(bottom === black ? ' ' : '▄', bottom);
  else if (bottom === top || (bottom !== black && mode !== 'colour')) put('█', top);
  else put('▀', top, bottom);
}

/** Two pixels to a row of cells, each `across` cells wide. */
function halfBlocks(across: number): Style {
  return {
    shrink: 1,
    sizeFor: (width, height) => ({ columns: width * across, rows: Math.ceil(height / 2) }),
    drawRow(shades, row, mode, put) {
      for (let column = 0; column < shades.width * across; column++) {
        const x = Math.floor(column / across);
        const [top, bottom] = [shadeAt(shades, x, row * 2), shadeAt(shades, x, row * 2 + 1)];
        // Wide pixels have room to mark the columns, which helps to aim.
        if (column % across === 1 && top === black && bottom === black) put('·', unlit);
        else putHalves(top, bottom, mode, put);
      }
    },
  };
}

/** Each LED is a square of half blocks: `lit` is its shape when it is on, and `off` when it is not. */
function largeLeds(lit: readonly string[], off: readonly string[]): Style {
  const pitch = lit.length;
  return {
    shrink: 1,
    isGrand: true,
    sizeFor: (width, height) => ({ columns: width * pitch + 1, rows: Math.ceil((height * pitch) / 2) }),
    drawRow(shades, row, mode, put) {
      const halfAt = (x: number, y: number): Colour => {
        const shade = shadeAt(shades, Math.floor(x / pitch), Math.floor(y / pitch));
        const isInside = y < shades.height * pitch && (shade ? lit : off)[y % pitch]?.[x % pitch] === '#';
        return isInside ? shade || unlit : black;
      };
      for (let x = 0; x < shades.width * pitch; x++) {
        const [top, bottom] = [halfAt(x, row * 2), halfAt(x, row * 2 + 1)];
        // Without colour, only its shape can say that an LED is off.
        if (top === unlit || bottom === unlit) put(top === unlit ? '·' : '.', unlit);
        else putHalves(top, bottom, mode, put);
      }
      put(' ', unlit);
    },
  };
}

const hugeDiscs = largeLeds(
  ['..###.', '.#####', '.#####', '.#####', '..###.', '......'],
  ['......', '......', '...#..'],
);
const squares = largeLeds(['.##', '.##', '...'], ['.#.']);
const blocks = halfBlocks(1);
const wideBlocks = { ...halfBlocks(2), isGrand: true };
const screenBlocks = { ...blocks, isGrand: true };

const brailleBlank = 0x2800;
/** Where each of a braille cell's dots is, from bit 0 up. */
const dotColumns = [0, 0, 0, 1, 1, 1, 0, 1];
const dotRows = [0, 1, 2, 0, 1, 2, 3, 3];

/** A cell has two colours: its brightest pixel's for the dots, and its darkest's behind them. */
function drawBraille(shades: Picture, row: number, mode: ColourMode, put: Put): void {
  const cell = new Uint32Array(dotRows.length);
  for (let x = 0; x < shades.width; x += 2) {
    let ink = black;
    let paper = shadeAt(shades, x, row * 4);
    for (let dot = 0; dot < cell.length; dot++) {
      const shade = shadeAt(shades, x + (dotColumns[dot] ?? 0), row * 4 + (dotRows[dot] ?? 0));
      cell[dot] = shade;
      if (levelOf(shade) > levelOf(ink)) ink = shade;
      if (levelOf(shade) < levelOf(paper)) paper = shade;
    }
    if (mode !== 'colour' && paper === ink && isBright(ink)) paper = black;
    let bits = 0;
    for (let dot = 0; dot < cell.length; dot++) if (cell[dot] !== paper) bits |= 1 << dot;
    put(bits === 0 ? ' ' : String.fromCharCode(brailleBlank + bits), ink, paper);
  }
}

function braille(shrink: number): Style {
  return {
    shrink,
    sizeFor: (width, height) => ({ columns: Math.ceil(width / 2), rows: Math.ceil(height / 4) }),
    drawRow: drawBraille,
  };
}

const fine = [braille(1), braille(2), braille(4)];
/** Up to this many pixels a display is made of LEDs that can be told apart. */
const mostLeds = 1024;
const mosaics = [2, 3, 4, 5, 6, 8, 10, 12, 16].map(mosaic);
const leastMosaicCells = 15;

/** The styles that suit a picture, largest first. Half blocks cannot show initials, so those get fewer. */
export function stylesFor(picture: Screen, mode: ColourMode): readonly Style[] {
  const { width, height } = picture;
  if (isRich(picture)) {
    const shrunken = mosaics.filter(({ cellWidth = 1 }) => Math.max(width, height) / cellWidth >= leastMosaicCells);
    return mode === 'colour' ? [screenBlocks, ...shrunken] : shrunken;
  }
  if (width * height > mostLeds) return [screenBlocks, ...fine];
  const large = mode === 'initials' ? [discs] : [hugeDiscs, discs, squares];
  // With square pixels, a matrix on end in a short window would be a thin strip with room unused beside it.
  return [...large, dots, ...(height >= 2 * width ? [wideBlocks] : []), blocks, ...fine.slice(0, 1)];
}

/** A game's own characters, or as many of those round its focus as fit. */
export function characterStyle({ rows, focus }: CharacterPicture, room: Size): Style {
  const whole = { columns: rows[0]?.length ?? 0, rows: rows.length };
  const size = { columns: Math.min(whole.columns, room.columns), rows: Math.min(whole.rows, room.rows) };
  const startOf = (middle: number, side: keyof Size): number =>
    Math.max(0, Math.min(whole[side] - size[side], middle - Math.floor(size[side] / 2)));
  const [left, top] = [startOf(focus.column, 'columns'), startOf(focus.row, 'rows')];
  return {
    shrink: 1,
    isPart: size.columns < whole.columns || size.rows < whole.rows,
    sizeFor: () => size,
    drawRow(_shades, row, _mode, put) {
      for (const { text, ink, paper } of rows[top + row]?.slice(left, left + size.columns) ?? []) put(text, ink, paper);
    },
  };
}
