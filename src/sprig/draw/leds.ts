// One tile a pixel. The floor is dark, and no two sprites that look different share a colour.
import { black, channels, type Colour, dimmed, rgb, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { clear, type Legend, type Scene } from '../scene.js';
import { distance, floorOf, keptByLegend, type Look, looksOf } from './looks.js';
import { mapArea } from './words.js';

/** Easy to tell apart on LEDs, which have no brown, grey or dark green. */
const clearest = [0xff0000, 0xff6000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0x8000ff, 0xff00a0, white];
const between = [0x0070ff, 0x80ff00, 0x00ff60, 0xff7070, 0x9090ff, 0xffc060];
const levels = [0, 64, 128, 192, 255];
/** Each is used up before the next is begun. */
const choices: readonly (readonly Colour[])[] = [
  clearest,
  [...between, ...clearest.map((colour) => dimmed(colour, 0.35))],
  levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => rgb(r, g, b)))).slice(1),
];
const edge: Colour = 0x101010;

/** Its commonest colour at full brightness. Outlines are mostly black or grey, so those count for less. */
function hueOf({ colours }: Look): Colour {
  const weighed = colours.map(([colour, count]) => {
    const [most, least] = [Math.max(...channels(colour)), Math.min(...channels(colour))];
    if (most - least < 30) return { hue: white, weight: count / 4 };
    const [r = 0, g = 0, b = 0] = channels(colour).map((level) => ((level - least) * 255) / (most - least));
    return { hue: rgb(r, g, b), weight: count };
  });
  return weighed.sort((a, b) => b.weight - a.weight)[0]?.hue ?? black;
}

/** A type that is left out lets the one under it show. */
export function ledColours(legend: Legend, floor: string): Map<string, Colour> {
  const looks = looksOf(legend, floor);
  const wanting = new Map(looks.filter(({ colours }) => colours.length > 0).map((look) => [look, hueOf(look)]));
  const given = new Map<Look, Colour>();
  const taken = new Set<Colour>();
  const give = (look: Look, colour: Colour): void => {
    given.set(look, colour);
    taken.add(colour);
    wanting.delete(look);
  };
  const nearest = (hue: Colour, among: readonly Colour[]): Colour =>
    among.reduce((best, colour) => (distance(colour, hue) < distance(best, hue) ? colour : best));
  // First those that can have their own colour, so that a second red sprite does not take it from the orange one.
  for (const [look, hue] of wanting) if (!taken.has(nearest(hue, clearest))) give(look, nearest(hue, clearest));
  for (const [look, hue] of wanting) {
    const free = choices.map((colours) => colours.filter((it) => !taken.has(it))).find(({ length }) => length > 0);
    give(look, nearest(hue, free ?? clearest));
  }
  return new Map(
    looks.flatMap((look) => {
      const colour = given.get(look) ?? (look.bitmap.includes(clear) ? undefined : black);
      return colour === undefined ? [] : look.types.map((type) => [type, colour] as const);
    }),
  );
}

const kept = keptByLegend<Map<string, Colour>>();

export function drawOnLeds(scene: Scene, frame: Frame): void {
  if (!scene.hasMap) return;
  const floor = floorOf(scene);
  const colours = kept(scene.legend, floor, () => ledColours(scene.legend, floor));
  // Less than 1 only in a GIF, which cannot move to another display when a map is too large.
  const tile = Math.min(1, mapArea(scene, frame).tile);
  const [width, height] = [Math.floor(scene.width * tile), Math.floor(scene.height * tile)];
  const [left, top] = [(frame.width - width) >> 1, (frame.height - height) >> 1];
  frame.strokeRect(left - 1, top - 1, width + 2, height + 2, edge);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const stack = scene.stackAt(Math.floor(x / tile), Math.floor(y / tile)) + scene.background;
      const seen = stack.split('').find((type) => colours.has(type));
      frame.set(left + x, top + y, colours.get(seen ?? '') ?? black);
    }
  }
}
