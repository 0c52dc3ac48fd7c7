// Move the bat with left and right, serve with a (Enter or space), and knock down the wall.
import { drawText, overlaps, playSound, sprite, tinyFont, tune } from 'j5-arcade';

const size = { width: 128, height: 64 };
const ceiling = 7;
const rows = [
  { colour: 'red', points: 4, sound: tune('C6', 40) },
  { colour: 'orange', points: 3, sound: tune('A5', 40) },
  { colour: 'yellow', points: 2, sound: tune('G5', 40) },
  { colour: 'lime', points: 1, sound: tune('E5', 40) },
];

const bat = { x: 52, y: 61, width: 24, height: 2 };
// across and down are how far it moves on each tick.
const ball = { x: 0, y: 0, width: 2, height: 2, across: 0, down: 0 };
let bricks = [];
let isServing = true;
let score = 0;
let lives = 3;

// This runs once, before the first update.
function start() {
  rows.forEach((row, number) => {
    for (let x = 0; x < size.width; x += 16) bricks.push({ x: x, y: 12 + 4 * number, width: 15, height: 3, row: row });
  });
  holdBall();
}

function holdBall() {
  ball.x = bat.x + bat.width / 2 - 1;
  ball.y = bat.y - ball.height;
}

function moveBat(input) {
  if (input.held.has('left')) bat.x -= 1.5;
  if (input.held.has('right')) bat.x += 1.5;
  bat.x = Math.max(0, Math.min(size.width - bat.width, bat.x));
}

// Takes away a brick that the ball is touching, and says whether there was one.
function breakBrick() {
  const hit = bricks.find((brick) => overlaps(ball, brick));
  if (!hit) return false;
  bricks = bricks.filter((brick) => brick !== hit);
  score += hit.row.points;
  playSound(bricks.length > 0 ? hit.row.sound : 'win');
  return true;
}

// It moves one way at a time, so we know which way to bounce it.
function moveBall() {
  ball.x += ball.across;
  if (ball.x < 0 || ball.x + ball.width > size.width || breakBrick()) {
    ball.x -= ball.across;
    ball.across = -ball.across;
  }
  ball.y += ball.down;
  if (ball.y < ceiling || breakBrick()) {
    ball.y -= ball.down;
    ball.down = -ball.down;
  }

  if (ball.down > 0 && overlaps(ball, bat)) {
    // The ends of the bat send it out wide, and it gets faster as you score.
    ball.across = (ball.x + 1 - (bat.x + bat.width / 2)) / 14;
    ball.down = -0.6 - score / 200;
    playSound('bounce');
  }
  if (ball.y > size.height) {
    lives -= 1;
    isServing = true;
    playSound(lives > 0 ? 'miss' : 'lose');
  }
}

function update(state, input) {
  moveBat(input);
  if (isServing && input.pressed.has('a')) {
    isServing = false;
    ball.across = Math.random() - 0.5;
    ball.down = -0.6;
  }
  if (isServing) holdBall();
  else moveBall();
}

function draw(state, frame) {
  drawText(frame, score, 0, 0, { font: tinyFont });
  for (let life = 1; life <= lives; life++) frame.fillRect(size.width - 4 * life, 1, 2, 2, 'white');
  for (const brick of bricks) frame.fillRect(brick.x, brick.y, brick.width, brick.height, brick.row.colour);
  frame.fillRect(bat.x, bat.y, bat.width, bat.height, 'cyan');
  frame.fillRect(ball.x, ball.y, ball.width, ball.height, 'white');
}

function status() {
  return `Score ${score}, lives ${lives}` + (isServing ? '. Enter or button a serves' : '');
}

function outcome() {
  if (bricks.length === 0) return { headline: 'Won', score: score + 10 * lives, isWin: true };
  if (lives === 0) return { headline: 'Game over', score: score, isWin: false };
}

const icon = sprite(['rr.rr.rr', 'y.yy.yy.', '', '', '....w', '', '', '..cccc'], { r: 'red', y: 'yellow', c: 'cyan' });

export default { name: 'breakout', title: 'Breakout', icon, size, start, update, draw, status, outcome };
