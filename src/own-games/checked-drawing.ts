// The drawing functions as a user's game gets them. Ours draw nothing for a wrong argument, and these say why.
import { shown } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { listed, nearest, quoted } from '../core/text.js';
import { black, colourFrom, white } from '../graphics/colour.js';
import type { Frame, Screen } from '../graphics/frame.js';
import { LetteredFrame } from '../graphics/lettering.js';
import { library } from './bundle.js';
import type { Warn } from './mistakes.js';
import { isObject } from './values.js';

/** Each one's parameters, as the manual names them. `colour` and `style` may be left out. */
const functions = {
  drawSprite: ['frame', 'sprite', 'x', 'y', 'style'],
  drawText: ['frame', 'text', 'x', 'y', 'style'],
  drawCentredText: ['frame', 'text', 'style'],
  scrollSideways: ['frame', 'text', 'offset', 'y', 'style'],
  drawLine: ['frame', 'x0', 'y0', 'x1', 'y1', 'colour'],
  fillDisc: ['frame', 'x', 'y', 'diameter', 'colour'],
  strokeDisc: ['frame', 'x', 'y', 'diameter', 'colour'],
} as const;
const rectangle = ['x', 'y', 'width', 'height', 'colour'];
const parameters: Readonly<Record<string, readonly string[]>> = {
  ...functions,
  'frame.set': ['x', 'y', 'colour'],
  'frame.fillRect': rectangle,
  'frame.strokeRect': rectangle,
};
const spriteStyle = ['colour', 'scale', 'flipX', 'flipY'];
const textStyle = ['colour', 'scale', 'font', 'align', 'wrap'];
const alignments = ['left', 'centre', 'right'];

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value);
const isSize = (value: unknown): boolean => typeof value === 'number' && value >= 0;
export const isPicture = (value: unknown): boolean => isObject(value) && 'pixels' in value && 'width' in value;

function styleFault(name: string, style: unknown): string | undefined {
  if (!isObject(style) || Array.isArray(style))
    return `${name} takes its style in braces, such as { colour: 'red' }, not ${shown(style)}.`;
  const known = name === 'drawSprite' ? spriteStyle : textStyle;
  const stranger = Object.keys(style).find((key) => !known.includes(key));
  if (stranger !== undefined) {
    const meant = nearest(stranger, known);
    return `${name} has no style ${quoted(stranger)}. ${meant ? `Did you mean "${meant}"?` : `It has ${listed(known, 'and')}.`}`;
  }
  const { scale = 1, align = 'left', font } = style as Record<string, unknown>;
  if (!isNumber(scale) || scale < 0)
    return `The scale must be a number such as 2, not ${shown(scale)}. flipX and flipY turn a sprite over.`;
  if (!alignments.includes(String(align))) return `align must be 'left', 'centre' or 'right', not ${shown(align)}.`;
  if (font === undefined || (isObject(font) && 'glyphs' in font)) return undefined;
  throw new UsageError(`The font must be normalFont or tinyFont, imported and not in quotes, not ${shown(font)}.`);
}

/** What is wrong with a call, if anything. It throws where the call itself would. */
function faultIn(name: string, args: readonly unknown[]): string | undefined {
  const names = parameters[name] ?? [];
  const usage = (): string => `Write ${name}(${names.join(', ')}).`;
  for (const [at, parameter] of names.entries()) {
    const value = args[at];
    if (parameter === 'frame' && !(isPicture(value) && 'set' in Object(value))) {
      throw new UsageError(`${name} takes the frame first, not ${shown(value)}. ${usage()}`);
    } else if (parameter === 'sprite' && !isPicture(value)) {
      throw new UsageError(`${name} needs a picture that sprite([...]) made, not ${shown(value)}. ${usage()}`);
    } else if (parameter === 'text' && isObject(value) && String(value) === '[object Object]') {
      return `${name} needs a string or a number to write, not ${shown(value)}.`;
    } else if (parameter === 'style' && value !== undefined) {
      const fault = styleFault(name, value);
      if (fault) return fault;
    } else if (!/^(frame|sprite|text|style|colour)$/.test(parameter) && !isNumber(value)) {
      const fix = Number.isNaN(value)
        ? 'NaN comes from a sum with something that has no value, or is misspelt.'
        : usage();
      return `${name} needs a number for ${parameter}, not ${shown(value)}. ${fix}`;
    } else if (/^(width|height|diameter)$/.test(parameter) && Number(value) < 0) {
      return `${name} draws nothing when its ${parameter} is below 0. Start from the top left corner, or use Math.max(0, ${parameter}).`;
    }
  }
  return args.length > names.length ? `${name} has no use for ${shown(args[names.length])}. ${usage()}` : undefined;
}

/** The frame that a game's `draw` is given. */
export class Canvas extends LetteredFrame {
  /** Something has been drawn wholly beyond the right or the bottom edge. */
  isOverdrawn = false;
  /** `draw` is running. Whatever is drawn at another time is rubbed out unseen. */
  isOpen = false;
  readonly #warn: Warn;
  /** One of our functions is drawing, and its arguments have been checked. */
  #isChecked = false;

  constructor(screen: Screen, warn: Warn) {
    super(screen);
    this.#warn = warn;
  }

  set fillStyle(_: unknown) {
    this.#warn("A frame has no fillStyle. Give the colour last: frame.fillRect(x, y, width, height, 'red').");
  }

  set strokeStyle(_: unknown) {
    this.#warn("A frame has no strokeStyle. Give the colour last: frame.strokeRect(x, y, width, height, 'red').");
  }

  override set(...args: Parameters<Frame['set']>): void {
    // Taking a list apart by pattern is slow in QuickJS.
    const { 0: x, 1: y, 2: colour } = args;
    if (this.#isChecked || (args.length <= 3 && this.#isPlainlyInside(x, y))) super.set(x, y, colour);
    else this.checked('frame.set', args, () => super.set(x, y, colour));
  }

  override fillRect(...args: Parameters<Frame['fillRect']>): void {
    const { 0: x, 1: y, 2: width, 3: height, 4: colour = white } = args;
    if (this.#isChecked) return super.fillRect(x, y, width, height, colour);
    if (args.length <= 5 && this.#isPlainlyInside(x, y) && isSize(width) && isSize(height))
      super.fillRect(x, y, width, height, colour);
    else this.checked('frame.fillRect', args, () => super.fillRect(x, y, width, height, colour));
    const isBackground = width >= this.width && height >= this.height && this.depth === 'mono';
    if (!isBackground || colourFrom(colour) === black || colourFrom(colour) === white) return;
    this.#warn(
      "This display has one colour, so a background lights all of it. Put if (frame.depth === 'colour') before it.",
    );
  }

  override strokeRect(...args: Parameters<Frame['strokeRect']>): void {
    this.checked('frame.strokeRect', args, () => super.strokeRect(...args));
  }

  override clear(...args: unknown[]): void {
    if (args.length > 0)
      this.#warn("frame.clear takes no colour. Write frame.fillRect(0, 0, frame.width, frame.height, 'blue').");
    super.clear();
  }

  /** There is nothing to say about drawing here. */
  #isPlainlyInside(x: unknown, y: unknown): boolean {
    return this.isOpen && typeof x === 'number' && typeof y === 'number' && x < this.width && y < this.height;
  }

  checked(name: string, args: readonly unknown[], draw: () => void): void {
    const fault = this.isOpen
      ? faultIn(name, args)
      : 'Only what is drawn during draw(state, frame) is seen. Set a variable here, and draw there.';
    if (fault) this.#warn(fault);
    const [x, y] = ['x', 'y'].map((parameter) => args[parameters[name]?.indexOf(parameter) ?? -1]);
    if (isNumber(x) && isNumber(y) && (x >= this.width || y >= this.height)) this.isOverdrawn = true;
    this.#isChecked = true;
    try {
      draw();
    } finally {
      this.#isChecked = false;
    }
  }
}

export function checkedDrawing(warn: Warn): Record<string, unknown> {
  const checked =
    (name: string) =>
    (...args: unknown[]) => {
      const draw = (): void => Reflect.apply(Reflect.get(library, name), undefined, args);
      if (args[0] instanceof Canvas) return args[0].checked(name, args, draw);
      const fault = faultIn(name, args);
      if (fault) warn(fault);
      draw();
    };
  return Object.fromEntries(Object.keys(functions).map((name) => [name, checked(name)]));
}
