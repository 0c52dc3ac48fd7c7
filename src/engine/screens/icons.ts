// The icons of the engine's own menu entries.
import { art } from '../art.js';

export const icons = {
  play: art(`
    .GG.....
    .GGG....
    .GGGGG..
    .GGGGGG.
    .GGGGGG.
    .GGGGG..
    .GGG....
    .GG.....`),
  restart: art(`
    ..OOO..O
    .O...OOO
    O....OOO
    O...OOOO
    O.......
    O.....O.
    .O...O..
    ..OOO...`),
  saved: art(`
    CCCCCCC.
    C.C..CCC
    C.C..C.C
    C.CCCC.C
    C......C
    C.CCCC.C
    C.CCCC.C
    CCCCCCCC`),
  earlier: art(`
    ..YYYY..
    .Y....Y.
    Y...Y..Y
    Y...Y..Y
    Y.YYY..Y
    Y......Y
    .Y....Y.
    ..YYYY..`),
  games: art(`
    ...CC...
    ..CCCC..
    .CCCCCC.
    CCCCCCCC
    .WWWWWW.
    .WW..WW.
    .WW..WW.
    .WW..WW.`),
  folder: art(`
    ........
    YYY.....
    Y..YYYYY
    YyyyyyyY
    YyyyyyyY
    YyyyyyyY
    YYYYYYYY
    ........`),
  search: art(`
    .CCC....
    CcccC...
    CcccC...
    CcccC...
    .CCCW...
    ....WW..
    .....WW.
    ......WW`),
  back: art(`
    ...W....
    ..WW....
    .WWW....
    WWWWWWWW
    WWWWWWWW
    .WWW....
    ..WW....
    ...W....`),
  fresh: art(`
    ........
    ...YY...
    ...YY...
    .YYYYYY.
    .YYYYYY.
    ...YY...
    ...YY...
    ........`),
  question: art(`
    ..YYYY..
    .YY..YY.
    .....YY.
    ....YY..
    ...YY...
    ...YY...
    ........
    ...YY...`),
  confirm: art(`
    ........
    .......R
    ......RR
    .....RR.
    RR..RR..
    .RRRR...
    ..RR....
    ........`),
  /** For a game that brings none. */
  joystick: art(`
    ...RR...
    ..RRRR..
    ..RRRR..
    ...RR...
    ...WW...
    ...WW...
    .BBBBYY.
    BBBBBBBB`),
};
