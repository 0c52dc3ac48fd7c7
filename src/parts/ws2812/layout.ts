// Where each LED of a grid is.
import type { Mount } from '../common/mount.js';
import type { PixelsPart } from './config.js';

export const runsInColumns = ({ layout }: Pick<PixelsPart, 'layout'>): boolean => layout.endsWith('columns');

/** The rows or columns that the strips run along: how many there are, and the LEDs in each. */
export function linesOf(part: Pick<PixelsPart, 'layout' | 'width' | 'height'>): { count: number; length: number } {
  const { width, height } = part;
  return runsInColumns(part) ? { count: width, length: height } : { count: height, length: width };
}

/** The picture's pixel behind each LED, in strip order. */
export function pixelsAlongStrips(part: PixelsPart, mount: Mount): number[] {
  const { count, length } = linesOf(part);
  const linesPerStrip = count / part.pins.length;
  const [fromRight, fromBottom] = [part.start.endsWith('right'), part.start.startsWith('bottom')];
  const [startsAtFarEnd, startsInLastLine] = runsInColumns(part) ? [fromBottom, fromRight] : [fromRight, fromBottom];
  return Array.from({ length: count * length }, (_, led) => {
    const nth = Math.floor(led / length);
    const nthInStrip = nth % linesPerStrip;
    const runsBackward = startsAtFarEnd !== (part.layout.startsWith('serpentine') && nthInStrip % 2 === 1);
    const along = runsBackward ? length - 1 - (led % length) : led % length;
    const line = nth - nthInStrip + (startsInLastLine ? linesPerStrip - 1 - nthInStrip : nthInStrip);
    return runsInColumns(part) ? mount.indexOf(line, along) : mount.indexOf(along, line);
  });
}
