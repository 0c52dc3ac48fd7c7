// The step of `setup` that finds how big a grid is. A panel from a shop is known by a few dots; any other is counted.
import type { Pin } from '../../boards/profile.js';
import { white } from '../../graphics/colour.js';
import type { Link } from '../../link/link.js';
import type { Field } from '../common/field.js';
import type { Size } from '../common/mount.js';
import { size, wholeNumber } from '../common/values.js';
import type { SetupContext } from '../setup/context.js';
import { flat } from '../setup/display-questions.js';
import { askValue } from '../setup/questions.js';
import type { PixelsPart } from './config.js';
import { maxPixelsFor, maxPixelsOnAnyBoard, roomProblem } from './limits.js';

/** Any smaller, and there is no telling one end of a line from the other. */
export const shortestSide = 4;
const ledsPerDot = 32;
// With more than this, the dark pixels would leave a USB budget nothing to light the dots with.
const mostTried = 256;
const panels = [
  { width: 8, height: 8, shape: 'a square' },
  { width: 16, height: 8, shape: 'twice as wide as it is high' },
  { width: 8, height: 16, shape: 'twice as high as it is wide' },
  { width: 16, height: 16, shape: 'a square' },
  { width: 32, height: 8, shape: 'long, and lying flat' },
  { width: 8, height: 32, shape: 'long, and standing on end' },
];
const none = { name: 'None of these', value: undefined };

/** Driven like this, a picture's pixels are the LEDs in their order along the strips. */
export function asPlainStrips(pins: readonly Pin[], count: number): PixelsPart {
  const [width, height] = [count / pins.length, pins.length];
  return { pins, width, height, layout: 'rows', start: 'top-left', order: 'GRB', ...flat };
}

function readSize(field: Field, strips: number, link: Link): Size {
  const given = size(field) ?? field.refuse('but a size is like 8x8.');
  const side = (text: Field): number => wholeNumber(text, shortestSide, maxPixelsOnAnyBoard);
  const [width, height] = [side(given.width), side(given.height)];
  const tooMany = roomProblem(width * height, link);
  if (tooMany) field.refuse(`which makes ${width * height} pixels, but ${tooMany}`);
  if (width % strips !== 0 && height % strips !== 0) field.refuse(`which ${strips} strips cannot share equally.`);
  return { width, height };
}

/** Lights every 32nd LED, so the dots tell how many there are. Undefined if it is not one of the usual panels. */
async function recognisePanel(context: SetupContext<PixelsPart>, pin: Pin): Promise<Size | undefined> {
  const { dialogue, virtual, id, bench } = context;
  const tried = Math.min(mostTried, maxPixelsFor(bench.link));
  const display = await context.drive({ ...asPlainStrips([pin], tried), brightness: 10 });
  await display.draw(({ pixels }) => {
    for (let led = ledsPerDot - 1; led < tried; led += ledsPerDot) pixels[led] = white;
  });
  virtual?.look(id);
  const counts = [...new Set(panels.map(({ width, height }) => width * height))].filter((count) => count <= tried);
  const count = await dialogue.choose('How many dots are lit on the grid?', [
    ...counts.map((value) => ({ name: `${value / ledsPerDot} dots`, value })),
    none,
  ]);
  if (!count) return undefined;
  const choices = panels
    .filter(({ width, height }) => width * height === count)
    .map(({ width, height, shape }) => ({ name: `${width}x${height}: ${shape}`, value: { width, height } }));
  return dialogue.choose<Size | undefined>('Which panel is it, as you see it?', [...choices, none]);
}

/** As it is seen, which may be turned from how it is wired. */
export async function findSize(context: SetupContext<PixelsPart>, pins: readonly Pin[]): Promise<Size> {
  const [pin] = pins;
  const panel = pins.length === 1 && pin !== undefined ? await recognisePanel(context, pin) : undefined;
  const read = (field: Field): Size => readSize(field, pins.length, context.bench.link);
  return panel ?? askValue(context, 'How many pixels is it across and down?', '8x8', read);
}
