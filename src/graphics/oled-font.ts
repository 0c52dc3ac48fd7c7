import { normalFont } from './fonts/normal.js';
import type { Picture } from './frame.js';

const cell = { width: 5, height: 8 };

/** A byte a column, lowest bit on top. oled-js spaces letters evenly, so a narrow one is centred in its cell. */
function columnBytes({ width, height, pixels }: Picture): number[] {
  const bytes = new Array<number>(cell.width).fill(0);
  const margin = Math.floor((cell.width - width) / 2);
  for (let column = 0; column < width; column++) {
    let byte = 0;
    for (let row = 0; row < height; row++) if (pixels[row * width + column]) byte |= 1 << row;
    bytes[margin + column] = byte;
  }
  return bytes;
}

/** The normal font in the shape that oled-js's `writeString` takes. */
export const oledFont = {
  monospace: true,
  ...cell,
  fontData: [...normalFont.glyphs.values()].flatMap(columnBytes),
  lookup: [...normalFont.glyphs.keys()],
};
