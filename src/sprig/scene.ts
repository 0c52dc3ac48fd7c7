// What a Sprig game shows at one moment, before it is drawn for any display.
import { palette } from 'sprig/base';
import { type Colour, rgb } from '../graphics/colour.js';
import type { View } from './report.js';

/** Sprig's own screen, and the grid of letters that lies over it. */
export const sprigScreen = { width: 160, height: 128 } as const;
export const textGrid = { columns: 20, rows: 16, cell: 8 } as const;
export const tileSide = 16;

/** In a bitmap, where black is a colour like any other. */
export const clear = -1;
/** Under the map, where there is no background. */
export const paper: Colour = 0xffffff;

/** A tile's pixels, row by row. */
export type Bitmap = Int32Array;

export interface Letter {
  readonly text: string;
  readonly colour: Colour;
}

const colours = new Map(palette.map(([letter, [r, g, b, alpha]]) => [letter, alpha > 0 ? rgb(r, g, b) : clear]));

/** One of another size is not stretched: it goes in the top left corner. */
export function readBitmap(text: string): Bitmap {
  const rows = text.trim().split('\n', tileSide);
  const width = rows[0]?.trim().length ?? 0;
  const letters = text.replace(/[ \n]/g, '');
  return Int32Array.from({ length: tileSide ** 2 }, (_, at) => {
    const [x, y] = [at % tileSide, Math.floor(at / tileSide)];
    return x < width && y < rows.length ? (colours.get(letters.charAt(y * width + x)) ?? clear) : clear;
  });
}

export interface Legend {
  /** Its types, the topmost first. */
  readonly order: string;
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
}

/** More different sprites than this on one tile are not drawn. */
const deepestStack = 32;

/** Never changes, so whatever is drawn from it can be kept. Each part is worked out when it is first wanted. */
export class Scene {
  /** In tiles. */
  readonly width: number;
  readonly height: number;
  readonly background: string;
  #stacks: Map<number, string> | undefined;
  #letters: (Letter | undefined)[][] | undefined;
  readonly #composed = new Map<string, Bitmap>();

  constructor(
    readonly view: View,
    readonly legend: Legend,
  ) {
    ({ width: this.width, height: this.height, background: this.background } = view);
  }

  get hasMap(): boolean {
    return this.width > 0 && this.height > 0;
  }

  /** The types on each tile that has any, the topmost first. */
  get stacks(): ReadonlyMap<number, string> {
    if (this.#stacks) return this.#stacks;
    const ranks = new Map(
      this.legend.order
        .split('')
        .map((type, rank) => [type, rank] as const)
        .reverse(),
    );
    const rankOf = (type: string): number => ranks.get(type) ?? -1;
    const stacks = new Map<number, string>();
    this.view.tiles.forEach((tile, index) => {
      if (typeof tile !== 'number') return;
      const [type, stack] = [this.view.types.charAt(index), stacks.get(tile) ?? ''];
      if (stack.includes(type) || stack.length >= deepestStack) return;
      // Among types that the legend has dropped, the later sprite is on top.
      let above = 0;
      while (above < stack.length && rankOf(stack.charAt(above)) < rankOf(type)) above++;
      stacks.set(tile, stack.slice(0, above) + type + stack.slice(above));
    });
    return (this.#stacks = stacks);
  }

  stackAt(column: number, row: number): string {
    return this.stacks.get(row * this.width + column) ?? '';
  }

  /** A stack of sprites as it looks on the background. None of it is clear. */
  composed(stack: string): Bitmap {
    let pixels = this.#composed.get(stack);
    if (pixels) return pixels;
    pixels = new Int32Array(tileSide ** 2).fill(paper);
    for (const type of [this.background, ...stack.split('').reverse()]) {
      const bitmap = this.legend.bitmaps.get(type) ?? [];
      for (let at = 0; at < bitmap.length; at++) if (bitmap[at] !== clear) pixels[at] = bitmap[at] ?? paper;
    }
    this.#composed.set(stack, pixels);
    return pixels;
  }

  /** By row and column. As in the package's `composeText`, a row has room for one letter more than the screen has. */
  get letters(): readonly (readonly (Letter | undefined)[])[] {
    if (this.#letters) return this.#letters;
    const rows = Array.from({ length: textGrid.rows }, (): (Letter | undefined)[] => []);
    for (const { x, y, color, content } of this.view.texts) {
      if (!Number.isInteger(x)) continue;
      const colour = rgb(color[0], color[1], color[2]);
      content.split('\n', textGrid.rows).forEach((line, down) => {
        const row = rows[y + down];
        const end = Math.min(textGrid.columns + 1, x + line.length);
        for (let at = Math.max(0, x); row && at < end; at++) row[at] = { text: line.charAt(at - x), colour };
      });
    }
    return (this.#letters = rows);
  }
}

export const blankScene = new Scene(
  { width: 0, height: 0, background: '', order: '', tiles: [], types: '', texts: [] },
  { order: '', bitmaps: new Map() },
);
