import { blue, type Colour, cyan, green, magenta, orange, red, white, yellow } from '../../graphics/colour.js';
import type { Picture } from '../../graphics/frame.js';
import { sprite } from '../../graphics/sprite.js';
import { Mark } from './field.js';
import type { Face } from './rules.js';

/** Pictures drawn side by side, by name. */
function sheet(names: readonly string[], art: string): ReadonlyMap<string, Picture> {
  const rows = art.trim().split('\n');
  return new Map(names.map((name, index) => [name, sprite(rows.map((row) => row.split(' ')[index] ?? ''))]));
}

export const largeTiles = sheet(
  [Mark.covered, Mark.flag, Mark.hit],
  `
#.#.# .##.. #.#.#
.#.#. .#### .###.
#.#.# .##.. #####
.#.#. .#... .###.
#.#.# ###.. #.#.#`,
);

export const smallTiles = sheet(
  [Mark.covered, Mark.flag, Mark.hit, ...'12345678'],
  `
### ### .#. ... #.. #.. #.# #.# #.# #.# ###
### ##. ### .#. ... .#. ... .#. #.# ### #.#
### #.. .#. ... ..# ..# #.# #.# #.# #.# ###`,
);

export const faceSize = 7;
export const faces = sheet(
  ['playing', 'won', 'lost', 'cleared'] satisfies Face[],
  `
....... ####### #.#.#.# #.#....
.#...#. ###.### .#...#. .#...#.
.#...#. .#...#. #.#.#.# #.#..#.
....... ....... ....... .......
#.....# ####### ..###.. ......#
.#...#. .#...#. .#...#. .#...#.
..###.. ..###.. #.....# ..###..`,
);

/** For cells too small for the normal font to leave a gap between rows. */
export const shortDigits = sheet(
  [...'12345678'],
  `
###. ###. ###. #..# #### .##. #### .##.
.##. ...# ...# #..# #... #... ...# #..#
.##. .##. .##. #### ###. ###. ..#. .##.
.##. #... ...# ...# ...# #..# .#.. #..#
.##. #### ###. ...# ###. .##. .#.. .##.`,
);

/** What goes on a round face, nine pixels across. */
export const features = sheet(
  ['playing', 'won', 'lost', 'cleared'] satisfies Face[],
  `
......... ......... #.#...#.# #.#......
..#...#.. ######### .#.....#. .#....#..
..#...#.. ####.#### #.#...#.# #.#...#..
......... .##...##. ......... .........
......... ......... ......... .........
.#.....#. .#.....#. ...###... .......#.
..#...#.. ..#...#.. ..#...#.. ..#...#..
...###... ...###... ......... ...###...`,
);

export const faceColours: Readonly<Record<Face, Colour>> = { playing: yellow, won: green, lost: red, cleared: cyan };

/** Yellow is the cursor's. Five or more is too rare to need colours of its own. */
const markColours: Readonly<Record<string, Colour>> = {
  [Mark.flag]: orange,
  [Mark.hit]: red,
  1: blue,
  2: green,
  3: magenta,
  4: cyan,
};

export const colourOf = (mark: string): Colour => markColours[mark] ?? white;
