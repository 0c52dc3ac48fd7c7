// Letters and pictures at twice the size, with their diagonals smoothed in place of steps.
import { black, type Colour } from '../colour.js';
import type { Font } from '../font.js';
import type { Picture } from '../frame.js';

/** Gives the colour of the quarter of a pixel that faces (1, 1), from the colours at offsets from that pixel. */
type CornerRule = (near: (across: number, down: number) => Colour) => Colour;

function doubledBy({ width, height, pixels }: Picture, rule: CornerRule, margin = 0): Picture {
  const at = (x: number, y: number): Colour => (x >= 0 && x < width ? (pixels[y * width + x] ?? black) : black);
  const large = { width: 2 * width + margin, height: 2 * height };
  const corner = (_: unknown, index: number): Colour => {
    const [x, y] = [index % large.width, Math.floor(index / large.width)];
    return rule((across, down) => at((x >> 1) + (x % 2 ? across : -across), (y >> 1) + (y % 2 ? down : -down)));
  };
  return { ...large, pixels: Uint32Array.from({ length: large.width * large.height }, corner) };
}

/** Joins strokes that touch only at a corner, and leaves right angles sharp. */
const joinStrokes: CornerRule = (near) => near(0, 0) || (near(1, 0) && !near(1, 1) ? near(0, 1) : black);

/** Follows a sloping edge between two colours, and leaves a chequered pattern square. */
const followEdges: CornerRule = (near) => {
  const other = near(1, 1);
  const isCorner = near(1, 0) === other && near(0, 1) === other && near(0, -1) !== other && near(-1, 0) !== other;
  return isCorner ? other : near(0, 0);
};

const pictures = new WeakMap<Picture, Picture>();
const fonts = new WeakMap<Font, Font>();

export function doubledPicture(picture: Picture): Picture {
  const doubled = pictures.get(picture) ?? doubledBy(picture, followEdges);
  pictures.set(picture, doubled);
  return doubled;
}

export function doubledFont(font: Font): Font {
  // The blank column doubles the gap between letters too.
  const enlarge = (glyph: Picture): Picture => doubledBy(glyph, joinStrokes, 1);
  const doubled = fonts.get(font) ?? {
    height: 2 * font.height,
    glyphs: new Map(Array.from(font.glyphs, ([character, glyph]) => [character, enlarge(glyph)])),
    box: enlarge(font.box),
  };
  fonts.set(font, doubled);
  return doubled;
}
