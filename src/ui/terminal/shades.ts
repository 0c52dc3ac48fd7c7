import type { DisplayView } from '../../app/view.js';
import { black, channels, type Colour, rgb } from '../../graphics/colour.js';
import type { Picture } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';

const matrixRed: Colour = 0xff3020;
const oledWhite: Colour = 0xd8f4ff;
/** An LED's light follows its level, but a screen's does not: without this a dim LED would look off. */
const gamma = 0.6;
/** Pure blue is hard to see on black, so every colour gets a little white. */
const wash = 0.16;

export function levelOf(colour: Colour): number {
  return Math.max(colour >> 16, (colour >> 8) & 0xff, colour & 0xff);
}

/** Whether a shade is of an LED at more than about 40% of full brightness. */
export function isBright(shade: Colour): boolean {
  return levelOf(shade) >= 150;
}

function ledShade(colour: Colour, fullLevel: number): Colour {
  const level = levelOf(colour);
  const shown = Math.max(64, 255 * Math.min(1, level / fullLevel) ** gamma);
  const scale = (channel: number): number => Math.round(shown * (wash + ((1 - wash) * channel) / level));
  const [r, g, b] = channels(colour);
  return rgb(scale(r), scale(g), scale(b));
}

/** The picture in the colours that the screen should show. Black stays black. */
export function shadesOf({ look, picture, fullLevel }: Omit<DisplayView, 'id'>): Picture {
  // Its dark colours are meant to be dark.
  if (isRich(picture)) return { width: picture.width, height: picture.height, pixels: picture.pixels.slice() };
  const tint = look === 'leds' ? matrixRed : oledWhite;
  const known = new Map([[black, black]]);
  const pixels = picture.pixels.map((colour) => {
    if (picture.depth === 'mono') return colour === black ? black : tint;
    const shade = known.get(colour) ?? ledShade(colour, fullLevel);
    known.set(colour, shade);
    return shade;
  });
  return { width: picture.width, height: picture.height, pixels };
}

/** One pixel for each square of `factor` by `factor`: its brightest, so that a ball or a thin line is never lost. */
export function shrunk(picture: Picture, factor: number): Picture {
  if (factor === 1) return picture;
  const width = Math.ceil(picture.width / factor);
  const height = Math.ceil(picture.height / factor);
  const pixels = new Uint32Array(width * height);
  picture.pixels.forEach((shade, index) => {
    if (shade === black) return;
    const at = Math.floor(index / picture.width / factor) * width + Math.floor((index % picture.width) / factor);
    if (levelOf(shade) > levelOf(pixels[at] ?? black)) pixels[at] = shade;
  });
  return { width, height, pixels };
}
