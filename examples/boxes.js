// A game in Sprig's style. Push every box on to a target, with the arrows or w a s d. Enter or j starts the level again.
const player = 'p';
const box = 'b';
const target = 't';
const wall = 'w';

// Each picture is 16 by 16. A dot is clear, and each other character is a colour. Earlier ones are drawn on top.
setLegend(
  [
    player,
    bitmap`
................
.....777777.....
....77777777....
...7722772277...
...7720772077...
...7777777777...
...7707777077...
....77000077....
.....777777.....
...7777777777...
..77.777777.77..
..7..777777..7..
.....77..77.....
.....77..77.....
....777..777....
................`,
  ],
  [
    box,
    bitmap`
................
.99999999999999.
.999CCCCCCCC999.
.9999CCCCCC9999.
.9C999CCCC999C9.
.9CC999CC999CC9.
.9CCC999999CCC9.
.9CCCC9999CCCC9.
.9CCCC9999CCCC9.
.9CCC999999CCC9.
.9CC999CC999CC9.
.9C999CCCC999C9.
.9999CCCCCC9999.
.999CCCCCCCC999.
.99999999999999.
................`,
  ],
  [
    target,
    bitmap`
................
................
................
......4444......
....44444444....
....44....44....
...44......44...
...44..44..44...
...44..44..44...
...44......44...
....44....44....
....44444444....
......4444......
................
................
................`,
  ],
  [
    wall,
    bitmap`
LLLLLLL1LLLLLLL1
LLLLLLL1LLLLLLL1
LLLLLLL1LLLLLLL1
1111111111111111
LLL1LLLLLLL1LLLL
LLL1LLLLLLL1LLLL
LLL1LLLLLLL1LLLL
1111111111111111
LLLLLLL1LLLLLLL1
LLLLLLL1LLLLLLL1
LLLLLLL1LLLLLLL1
1111111111111111
LLL1LLLLLLL1LLLL
LLL1LLLLLLL1LLLL
LLL1LLLLLLL1LLLL
1111111111111111`,
  ],
);

// Each letter is one of the sprites above. Add a level of your own.
const levels = [
  map`
wwwwww
wpb.tw
wwwwww`,
  map`
wwwwwwww
wp..wt.w
w.b....w
w..b..tw
wwwwwwww`,
];
let level = 0;

function startLevel() {
  clearText();
  setMap(levels[level]);
}

setSolids([player, box, wall]);
setPushables({ [player]: [box] });
startLevel();

onInput('w', () => (getFirst(player).y -= 1));
onInput('s', () => (getFirst(player).y += 1));
onInput('a', () => (getFirst(player).x -= 1));
onInput('d', () => (getFirst(player).x += 1));
onInput('j', startLevel);

// This runs after every key.
afterInput(() => {
  if (tilesWith(box, target).length < getAll(target).length) return;
  if (level + 1 < levels.length) {
    level += 1;
    startLevel();
  } else {
    addText('You win!', { y: 1, color: color`3` });
  }
});
