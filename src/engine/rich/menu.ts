// A menu on a rich screen: a heading, a picture of what is chosen, and a page of entries.
import type { Frame } from '../../graphics/frame.js';
import { textWidth } from '../../graphics/text.js';
import { iconPixels } from '../art.js';
import type { MenuCard, Surface } from '../screens/card.js';
import { paints } from './paints.js';
import { drawPoster } from './poster.js';
import {
  type Area,
  drawPicture,
  fillArea,
  fillArrow,
  fillNight,
  fillPlate,
  inset,
  splitAcross,
  splitDown,
  square,
  unitOf,
  wholeOf,
} from './shapes.js';
import { fontsFrom, write } from './writing.js';

// In units.
const headingHeight = 14;
const leastRowHeight = 11;
const mostRowHeight = 14;
const leastRows = 3;
const leastPosterHeight = 36;
const sidePosterWidth = 52;
const scrollBarWidth = 2;

interface Layout {
  readonly heading: Area;
  readonly poster: Area;
  readonly list: Area;
  readonly rowHeight: number;
  readonly rows: number;
  /** The first entry in view. Turning a page at a time means that most steps redraw only two rows. */
  readonly first: number;
}

/** The picture goes over the list, or on a wide screen beside it. */
function layoutOf(frame: Frame, { index, labels }: MenuCard): Layout {
  const { width, height } = frame;
  const unit = unitOf(frame);
  const [heading, under] = splitDown(wholeOf(frame), headingHeight * unit);
  const isWide = width >= 2 * height;
  const room = under.height - (isWide ? 2 : leastPosterHeight + 2) * unit;
  const rows = Math.floor(room / (leastRowHeight * unit));
  const rowHeight = Math.min(mostRowHeight * unit, Math.floor(room / Math.max(1, Math.min(rows, labels.length))));
  // A short list leaves more for the picture.
  const unused = room - rowHeight * Math.max(leastRows, Math.min(rows, labels.length));
  const [above, below] = splitDown(under, Math.min(leastPosterHeight * unit + Math.max(0, unused), height / 2));
  const [left, right] = splitAcross(under, width - sidePosterWidth * unit);
  return {
    heading,
    poster: isWide ? right : above,
    list: inset(isWide ? left : below, 2 * unit, unit),
    rows,
    rowHeight,
    first: index - (index % rows),
  };
}

const contains = ({ left, top, width, height }: Area, x: number, y: number): boolean =>
  x >= left && x < left + width && y >= top && y < top + height;

/** The entry whose row has this pixel, or the chosen one if the pixel is in its picture. */
export function richEntryAt(frame: Frame, card: MenuCard, x: number, y: number): number | undefined {
  const { poster, list, rows, rowHeight, first } = layoutOf(frame, card);
  if (contains(poster, x, y)) return card.art[card.index]?.game ? card.index : undefined;
  const row = Math.floor((y - list.top) / rowHeight);
  return row >= 0 && row < rows && first + row < card.labels.length ? first + row : undefined;
}

function drawHeading(frame: Frame, { heading, labels, index }: MenuCard, { heading: area, rows }: Layout): void {
  const unit = unitOf(frame);
  const place = labels.length > rows ? `${index + 1}/${labels.length}` : '';
  const placeWidth = place ? textWidth(place, { font: fontsFrom('small', frame)[0] }) + 3 * unit : 0;
  const inside = inset(area, 4 * unit, 0);
  fillArea(frame, area, paints.slate);
  write(frame, heading, { ...inside, width: inside.width - placeWidth }, { colour: paints.yellow, align: 'left' });
  if (place) write(frame, place, inside, { size: 'small', colour: paints.mist, align: 'right' });
}

function drawRow(frame: Frame, card: MenuCard, entry: number, area: Area): void {
  const unit = unitOf(frame);
  const isChosen = entry === card.index;
  const icon = card.art[entry]?.icon;
  const side = iconPixels * unit;
  const iconArea = square(area.left + 2 * unit, area.top + ((area.height - side) >> 1), side);
  const hasArrow = area.width >= 110 * unit;
  const left = iconArea.left + side + 3 * unit;
  const right = area.left + area.width - (hasArrow ? 9 : 1) * unit;
  if (isChosen) fillPlate(frame, area, paints.navy);
  if (icon && Math.max(icon.width, icon.height) <= iconPixels) drawPicture(frame, icon, iconArea);
  else fillPlate(frame, inset(iconArea, 2 * unit), paints.steel, unit);
  const colour = isChosen ? paints.white : paints.mist;
  write(frame, card.labels[entry] ?? '', { ...area, left, width: right - left }, { colour, align: 'left' });
  if (isChosen && hasArrow)
    fillArrow(frame, right + 2 * unit, area.top + (area.height >> 1), 3 * unit + 1, 1, paints.yellow);
}

export function drawRichMenu({ frame, game }: Surface, card: MenuCard): void {
  const layout = layoutOf(frame, card);
  const { poster, list, rows, rowHeight, first } = layout;
  const unit = unitOf(frame);
  const count = card.labels.length;
  const chosen = card.art[card.index];
  const barWidth = count > rows ? scrollBarWidth * unit : 0;
  fillNight(frame);
  drawHeading(frame, card, layout);
  drawPoster(frame, poster, chosen?.game ?? game, chosen?.game || game ? undefined : chosen?.icon);
  for (let entry = first; entry < Math.min(count, first + rows); entry++) {
    const top = list.top + (entry - first) * rowHeight;
    drawRow(frame, card, entry, { ...list, top, width: list.width - 1.5 * barWidth, height: rowHeight });
  }
  if (barWidth === 0) return;
  const pages = Math.ceil(count / rows);
  const bar = { ...list, left: list.left + list.width - barWidth, width: barWidth };
  const height = Math.max(4 * unit, Math.floor(bar.height / pages));
  fillArea(frame, bar, paints.slate);
  fillArea(frame, { ...bar, top: bar.top + ((bar.height - height) * first) / rows / (pages - 1), height }, paints.mist);
}
