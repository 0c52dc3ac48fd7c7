import { WriteStream } from 'node:tty';
import { channels, type Colour } from '../../graphics/colour.js';
import { colourInitial } from '../../graphics/text-picture.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export const reset = '\x1b[0m';

const foreground = 30;
const background = 40;
const extended = 8;
const brightOffset = 60;
const emphases = { strong: 1, faint: 2, inverse: 7, error: 31, notice: 33 } as const;
export type Emphasis = keyof typeof emphases;

const basicByInitial: Readonly<Record<string, number>> = { r: 1, g: 2, o: 3, y: 3, b: 4, p: 5, m: 5, c: 6, w: 7 };

function basicCode(colour: Colour): number {
  const level = Math.max(...channels(colour));
  const initial = colourInitial(colour).toLowerCase();
  if (level < 32) return 0;
  if (initial === 'w' && level < 128) return brightOffset;
  return (basicByInitial[initial] ?? 0) + (level >= 192 && initial !== 'o' ? brightOffset : 0);
}

/** xterm's colours 16 to 231 are a cube with the levels 0, 95, 135, 175, 215 and 255. 232 to 255 are greys. */
function cubeCode(colour: Colour): number {
  const [r, g, b] = channels(colour);
  if (r === g && g === b && r >= 8 && r <= 238) return 232 + Math.round((r - 8) / 10);
  // The cube has nothing between black and 95, so a dark and dull colour is nearer to a grey.
  const [darkest, lightest] = [Math.min(r, g, b), Math.max(r, g, b)];
  if (darkest >= 8 && lightest < 80 && lightest - darkest < 40) return 232 + Math.round(((r + g + b) / 3 - 8) / 10);
  const step = (level: number): number => (level < 48 ? 0 : Math.max(1, Math.round((level - 55) / 40)));
  return 16 + 36 * step(r) + 6 * step(g) + step(b);
}

function colourBits(env: Environment): number {
  if (env['NO_COLOR']) return 1;
  // Node stops at the first sign that it finds, and would take tmux or TERM over a claim to full colour.
  if (/^(truecolor|24bit)$/.test(env['COLORTERM'] ?? '')) return 24;
  return WriteStream.prototype.getColorDepth({ ...env, NO_COLOR: undefined });
}

/** Colours as this terminal can show them. */
export class Palette {
  readonly #bits: number;

  constructor(env: Environment) {
    this.#bits = colourBits(env);
  }

  get hasColour(): boolean {
    return this.#bits > 1;
  }

  ink(colour: Colour): string {
    return this.#select(foreground, colour);
  }

  paper(colour: Colour): string {
    return this.#select(background, colour);
  }

  emphasise(emphasis: Emphasis | undefined, text: string): string {
    return this.hasColour && emphasis && text ? `\x1b[${emphases[emphasis]}m${text}${reset}` : text;
  }

  #select(layer: number, colour: Colour): string {
    if (this.#bits === 24) return `\x1b[${layer + extended};2;${channels(colour).join(';')}m`;
    if (this.#bits === 8) return `\x1b[${layer + extended};5;${cubeCode(colour)}m`;
    return this.hasColour ? `\x1b[${layer + basicCode(colour)}m` : '';
  }
}
