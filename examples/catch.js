// Catch the falling coin. Save this file while it is playing, and it starts again with your change.
import { overlaps, playSound } from 'j5-arcade';

// x counts pixels from the left, and y from the top.
const bat = { x: 3, y: 7, width: 2, height: 1 };
const coin = { x: 3, y: 0 };
let speed = 0.05;
let score = 0;

// This runs sixty times a second, and moves things.
function update(state, input) {
  if (input.repeated.has('left') && bat.x > 0) bat.x -= 1;
  if (input.repeated.has('right') && bat.x < 6) bat.x += 1;

  coin.y += speed;
  if (overlaps(coin, bat)) {
    playSound('point');
    score += 1;
    speed += 0.005;
    coin.x = Math.floor(Math.random() * 8);
    coin.y = 0;
  }
}

// This paints the picture, on a frame that starts black.
function draw(state, frame) {
  frame.set(coin.x, coin.y, 'yellow');
  frame.fillRect(bat.x, bat.y, bat.width, bat.height, 'lime');
}

// This line is shown beside the game.
function status() {
  return 'Score ' + score;
}

// When this returns something, the game is over.
function outcome() {
  if (coin.y >= 8) return { headline: 'Missed', score: score };
}

export default { name: 'catch', size: { width: 8, height: 8 }, update, draw, status, outcome };
