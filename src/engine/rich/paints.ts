// The colours of every picture on a rich screen. They are few and flat, since it is sent runs of at most 16 colours.
import type { Colour } from '../../graphics/colour.js';
import { inks, shadingOf } from '../art.js';

export const paints = {
  night: 0x101421,
  slate: 0x29304a,
  steel: 0x526184,
  mist: 0x9caac6,
  white: 0xffffff,
  red: 0xf74542,
  wine: 0x8c2031,
  orange: 0xff9231,
  yellow: 0xffdb39,
  green: 0x4ad763,
  baize: 0x18794a,
  pine: 0x106539,
  cyan: 0x39d3ef,
  blue: 0x398aff,
  navy: 0x18418c,
  violet: 0xc665f7,
} as const satisfies Record<string, Colour>;

const forInks: readonly (readonly [ink: Colour, paint: Colour, shading: Colour])[] = [
  [inks.R, paints.red, paints.wine],
  [inks.O, paints.orange, paints.wine],
  [inks.Y, paints.yellow, paints.orange],
  [inks.G, paints.green, paints.baize],
  [inks.C, paints.cyan, paints.navy],
  [inks.B, paints.blue, paints.navy],
  [inks.M, paints.violet, paints.wine],
  [inks.W, paints.white, paints.steel],
];
const byInk = new Map(
  forInks.flatMap(([ink, paint, shading]) => [
    [ink, paint],
    [shadingOf(ink), shading],
  ]),
);

/** The paint for one of the colours that icons are drawn in. Any other colour stays as it is. */
export const paintFor = (colour: Colour): Colour => byInk.get(colour) ?? colour;
