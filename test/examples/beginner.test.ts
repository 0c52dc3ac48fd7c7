// Each step of the tutorial, each snippet of the reference and each example is played as it is written.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from '../../src/games/api.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { parts, Seat } from '../support/engine.js';
import { gameFiles } from '../support/own-game.js';

const fileOf = gameFiles();
const inProject = (path: string) => join(__dirname, '../..', path);
const page = (name: string) => readFileSync(inProject(`docs/${name}.md`), 'utf8').replaceAll('\r', '');
const codeIn = (text: string) => [...text.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

async function seated(file: GameFile, display: 'pixels' | 'web' = 'pixels') {
  return new Seat({ displays: parts(display), display }).play(await file.load()).wait();
}
const example = (name: string, display?) => seated(new GameFile(inProject(`examples/${name}.js`)), display);
const complaints = (seat: Seat) => [...seat.all('notices'), ...seat.all('failure')];

/** The first pixel of a colour, from the top. */
function find(seat: Seat, colour: number, fromRow = 0) {
  const { pixels, width } = seat.frame();
  const at = pixels.indexOf(colour, fromRow * width);
  return at < 0 ? undefined : { x: at % width, y: Math.floor(at / width) };
}

describe('the tutorial', () => {
  const steps = codeIn(page('your-own-game'));
  let seat: Seat;
  const step = async (number: number, display?) => (seat = await seated(fileOf(steps[number - 1]), display));
  afterEach(() => expect(complaints(seat)).toEqual([]));

  test('1 moves a dot, as far as the edge', async () => {
    expect(steps).toHaveLength(6);
    expect((await step(1)).picture()[7]).toBe('...G....');
    expect(seat.tap('left', 'left', 'left', 'left', 'right').picture()[7]).toBe('.G......');
  });

  test('2 drops a coin again and again', async () => {
    expect((await step(2)).wait(50).picture()[2]).toBe('.....Y..');
    expect(find(seat.wait(120), library.yellow).y).toBe(0);
  });

  test('3 scores a catch', async () => {
    expect((await step(3)).tap('right', 'right').wait(150).engine.status).toBe('Score 1');
  });

  test('4 ends after three misses', async () => {
    expect((await step(4)).wait(170).engine.status).toBe('Score 0, lives 2');
    expect(seat.wait(800).engine.status).toMatch(/^Game over/);
  });

  test('5 plays a chord of C for a catch', async () => {
    const [ding] = (await step(5)).tap('right', 'right').wait(150).all('sounds');
    expect(ding.map(({ hertz }) => hertz)).toEqual([523, 659, 784]);
  });

  test('6 has a cat that looks where it is going', async () => {
    const eyeFromTail = () => find(seat, library.white, 40).x - find(seat, 0xffa500).x;
    await step(6, 'web');
    expect(eyeFromTail()).toBe(12);
    seat.tap('left');
    expect(eyeFromTail()).toBe(2);
    expect(seat.hold('right').wait(10).release().wait(110).engine.status).toBe('Score 1, lives 3');
  });
});

describe('the reference', () => {
  const text = page('game-reference');

  test('has a heading, with its arguments, for every function that draws', () => {
    const drawing = Object.keys(library).filter((name) => /^(draw|fill|stroke|scroll|sprite|text)/.test(name));
    const methods = ['set', 'get', 'fillRect', 'strokeRect', 'clear'].map((name) => `frame.${name}`);
    expect([...drawing, ...methods].filter((name) => !text.includes(`### \`${name}(`))).toEqual([]);
  });

  test('every snippet draws or sounds, with no complaint', async () => {
    const snippets = codeIn(text.slice(0, text.indexOf('### Music'))).filter((code) => !code.startsWith('import'));
    const file = fileOf(`import { ${Object.keys(library)} } from 'j5-arcade';
      const snippets = [${snippets.map((code) => `(frame) => { ${code} }`)}];
      let now = 0;
      export default { update(state, { tick }) { now = tick }, draw: (state, frame) => snippets[now](frame) };`);
    const seat = await seated(file, 'web');
    const idle = snippets.filter((_, at) => {
      if (at > 0) seat.wait();
      return !seat.frame().pixels.some(Boolean) && seat.reports.at(-1).sounds.length === 0;
    });
    expect([idle, complaints(seat)]).toEqual([[], []]);
  });
});

test('the game that "new" writes can be scored in, and lost', async () => {
  const seat = await example('catch');
  expect(seat.wait(130).engine.status).toBe('Score 1');
  expect([seat.wait(1500).engine.phase, complaints(seat)]).toEqual(['over', []]);
});

test('Flappy can be flown through its gaps, and ends when the flapping does', async () => {
  const seat = (await example('flappy', 'web')).tap('a').wait();
  for (let tick = 0; tick < 700; tick++) {
    const { pixels, width } = seat.frame();
    // The next pipe's side is lit from the bottom of the screen up to its gap.
    const column = [...Array(width).keys()].find((x) => x > 22 && pixels[63 * width + x] === library.green);
    let floor = column === undefined ? 44 : 63;
    while (column !== undefined && pixels[floor * width + column] === library.green) floor--;
    if (find(seat, library.yellow).y > floor - 9 && tick % 4 === 0) seat.controls.tap('a');
    seat.wait();
  }
  expect(seat.engine.status).toBe('Score 4');
  expect([seat.wait(120).engine.phase, seat.all('sounds').at(-1), complaints(seat)]).toEqual(['over', 'boom', []]);
});

test('Breakout gives points to a bat that follows the ball, and takes a life from one that does not', async () => {
  const seat = (await example('breakout', 'web')).tap('a');
  for (let tick = 0; tick < 700; tick++) {
    const offset = find(seat, library.white, 7).x - (find(seat, library.cyan).x + 8);
    seat.controls.hold('test', 'left', offset < -2);
    seat.controls.hold('test', 'right', offset > 2);
    seat.wait();
  }
  expect(seat.engine.status).toMatch(/^Score ([4-9]|\d\d), lives 3$/);
  expect([seat.release().wait(600).engine.status, complaints(seat)]).toEqual([expect.stringMatching(/lives 2/), []]);
});
