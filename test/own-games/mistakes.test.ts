// Games written the wrong way. Each is told the file, the line and the fix.
import { transform } from 'sucrase';
import { wallClock } from '../../src/core/clock.js';
import { explainFailure, loadOwnGame } from '../../src/own-games/index.js';
import { playConfined } from '../support/confined.js';
import { parts, probe, Seat } from '../support/engine.js';
import { gameFiles } from '../support/own-game.js';

const fileOf = gameFiles();
const imports = "import { drawSprite, drawText, playSound, randomBelow, sprite, tune } from 'j5-arcade';";
/** The mistake is on line 3. */
const withField = (field: string) => {
  const others = ['update() {}', 'draw() {}'].filter((other) => !field.startsWith(other.slice(0, 4)));
  return `${imports}\nexport default { ${others},\n${field}\n};`;
};
const inDraw = (code: string) => withField(`draw(state, frame) { ${code} }`);
const inUpdate = (code: string) => withField(`update(state, input) { ${code} }`);
const atTop = (code: string) => `${imports}\nexport default { update() {}, draw() {} };\n${code}`;

/** Runs it with no files and no esbuild. */
function toldOf(text: string, displays = parts('oled')) {
  const path = 'mine.js';
  const { code, sourceMap } = transform(text, {
    transforms: ['imports'],
    filePath: path,
    sourceMapOptions: { compiledFilename: path },
  });
  const bundle = { path, shownPath: path, code, sourceMap: JSON.stringify({ ...sourceMap, sourcesContent: [text] }) };
  const seat = new Seat({ displays });
  try {
    seat.play(loadOwnGame(bundle, { clock: wallClock })).wait(2);
  } catch (error) {
    return { notices: [], failures: [error.message] };
  }
  const failures = seat.all('failure').map(({ error }) => explainFailure(error, seat.engine).message);
  return { notices: seat.all('notices'), failures };
}

const onLine3 = (fix: string) =>
  expect.stringMatching(new RegExp(`mine\\.js:3(:\\d+)?: .*${fix.replace(/[^\w ]/g, '\\$&')}.*\\n {2}3 \\| `));

test.each([
  [
    inDraw("frame.fillRect(0, 0, 8, 'red')"),
    "needs a number for height, not 'red'. Write frame.fillRect(x, y, width, height, colour)",
  ],
  [inDraw('frame.set(state.x + 1, 0)'), 'needs a number for x, not NaN'],
  [inDraw('frame.set(0, 0, 255, 0, 0)'), 'frame.set has no use for 0'],
  [inDraw("drawText(frame, 'Hi')"), 'needs a number for x, not undefined'],
  [inDraw("drawText(frame, 'Hi', 0, 0, 'red')"), "takes its style in braces, such as { colour: 'red' }"],
  [inDraw("drawText(frame, 'Hi', 0, 0, { color: 'red' })"), 'Did you mean "colour"?'],
  [inDraw("drawText(frame, 'Hi', 0, 0, { align: 'center' })"), "align must be 'left', 'centre' or 'right'"],
  [inDraw('frame.fillRect(20, 0, -8, 8)'), 'draws nothing when its width is below 0'],
  [inDraw("return 'Score 3'"), 'is not shown. Draw it on the frame, as with drawText'],
  [inDraw("return sprite(['#'])"), 'is not shown. Draw it on the frame, as with drawSprite'],
  [inDraw("frame.fillStyle = 'red'"), 'Give the colour last'],
  [inDraw("frame.fillRect(0, 0, 128, 64, 'skyblue')"), 'a background lights all of it'],
  [inUpdate("input.held.has('ArrowLeft')"), "That is called 'left'"],
  [inUpdate("input.pressed.has('space')"), "That is called 'a'"],
  [inUpdate('if (input.left) state.x--'), "Write input.held.has('left')"],
  [inUpdate('if (input.held.left) state.x--'), "write .has('left')"],
  [inUpdate("if (input.pressed === 'a') state.x--"), "add .has('a')"],
  [inUpdate("playSound('bom')"), 'There is no sound called "bom". Did you mean "boom"?'],
  [inUpdate("playSound(tune('C '.repeat(17)))"), 'only the first 16 notes'],
  [inUpdate('state.x = randomBelow(10)'), 'Math.floor(Math.random() * 10)'],
  [inUpdate('points = 1'), 'Put "let points;" at the top'],
  [withField("sounds: () => ['jump']"), 'There is no sound called "jump". Use move, select'],
  [withField("music: () => 'C5 H5'"), '"H5" is not a note'],
  [withField("sound: () => ['win']"), 'Did you mean "sounds"?'],
  [withField('width: 128'), 'Write size: { width: 128, height: 64 }'],
  [withField("outcome: () => ({ headline: 'Won', score: '7' })"), 'is not a number, so it cannot be a high score'],
  [
    withField('start: () => ({ seen: [new Map()] })'),
    'state.seen[0] is a Map, which cannot be saved. Use a plain object',
  ],
  [inUpdate('state.big = 1n'), 'state.big is a BigInt, which cannot be saved. Use a number'],
  [inUpdate('state.me = state'), 'state.me leads back to state'],
  [inDraw('frame.set(state.x, 0)'), 'The state starts empty, unless start() returns one'],
  [
    withField('draw(state, frame) { setTimeout(() => frame.set(0, 0)) }'),
    'Only what is drawn during draw(state, frame) is seen',
  ],
  [atTop("sprite(['R'], { r: 'red' });"), 'its colour is given for "r"'],
  [atTop('function outcome() {}'), 'outcome() is never called. Add it to the game'],
  [atTop('async function wait() { await 1 } wait();'), 'To wait, use setTimeout'],
  [
    'let n = 0;\nexport default { update() { n++ }, draw() {}, request: () => n || undefined,\nwork: () => ({ type: n }) };',
    'does not see that "n" has changed',
  ],
])('play goes on, with one warning: %#', async (text, fix) => {
  const told = { notices: [onLine3(fix)], failures: [] };
  expect(toldOf(text)).toEqual(told);
  // One of each way of finding a place, since a sandbox takes a while to start.
  if (/height|jump|Map|never called|points|has changed/.test(fix)) expect(await playConfined(text)).toMatchObject(told);
});

test.each([
  [inDraw("frame.set(0, 0, 'gren')"), "'gren' is not a colour. Try 0xff8000"],
  [inDraw("drawText('Hi', 0, 0)"), 'drawText takes the frame first'],
  [inDraw("drawSprite(frame, ['#'], 0, 0)"), 'needs a picture that sprite([...]) made'],
  [inDraw('fillDisc(frame, 0, 0, 8)'), "Add this at the top: import { fillDisc } from 'j5-arcade';"],
  [inDraw("frame.fillText('Hi', 0, 0)"), "Write: drawText(frame, 'Hi', x, y)"],
  [inDraw('frame.filRect(0, 0, 1, 1)'), 'Did you mean "fillRect"?'],
  [inUpdate('frame.set(0, 0)'), 'Only draw(state, frame) is given the frame'],
  [inUpdate("input.pressed.includes('a')"), "Write: input.pressed.has('a')"],
  [inUpdate('state = { x: 1 }'), 'End it with: return state;'],
  [inUpdate('setTimeout(Math.abs(1), 9)'), 'a function with no () after its name'],
  [withField('draw(frame) { frame.set(0, 0) }'), 'Write draw(state, frame)'],
  [withField("update(input) { input.held.has('a') }"), 'Write update(state, input)'],
  [withField('outcome: () => true'), 'should give { headline: "Lost" }'],
  [inUpdate("throw 'Game over'"), 'Game over'],
  [inUpdate('gameOver()'), 'Write: outcome() {'],
  [withField('update: isNaN()'), 'Leave out the () after update'],
  [withField('size: [128, 64]'), 'should be like { width: 128, height: 64 }'],
  [atTop("document.addEventListener('keydown', () => {});"), 'A game is not a web page'],
  [atTop("sprite('ship.png');"), "import ship from './ship.png'"],
  [atTop('const x = 1; x = 2;'), 'Make it with "let"'],
])('play stops: %#', async (text, fix) => {
  const told = { notices: [], failures: [onLine3(fix)] };
  expect(toldOf(text)).toEqual(told);
  expect(await playConfined(text)).toMatchObject(told);
});

test.each([
  ["import ship from 'ship.png';", 'write "./ship.png"'],
  ["import ship from './broken.png';", 'Cannot use broken.png'],
  ["import { drawCircle } from 'j5-arcade'; drawCircle();", 'Write: fillDisc(frame, x, y, diameter, colour)'],
])('a file with %s does not load', async (line, fix) => {
  const loading = fileOf(atTop(line), { 'broken.png': 'words' }).load();
  await expect(loading).rejects.toMatchObject({ message: onLine3(fix) });
});

test('a game that shows only its corner is told to state its size, unless it has asked what size it has', () => {
  const panel = parts('pixels');
  expect(
    toldOf(`\n\nexport default { update() {}, draw(state, frame) { frame.set(20, 30) } };`, panel).notices,
  ).toEqual([onLine3('size: { width: 128, height: 64 }')]);
  expect(toldOf(inDraw('frame.set(frame.width, 0)'), panel).notices).toEqual([]);
});

test('a game that shows nothing, plays nothing or fails out of turn is told so', async () => {
  const file = fileOf(`import { tune } from 'j5-arcade';
    export default { size: { width: 8, height: 8 },
      update(state, { tick }) { tune('C5'); if (tick === 130) setTimeout(async () => state.a.b) }, draw(state, frame) { frame.set(8, 8) } };`);
  const seat = new Seat().play(await file.load()).wait(140);
  expect(seat.all('notices')).toEqual([onLine3('write playSound(tune(...))'), onLine3('x goes from 0 to 7')]);
  await new Promise((resolve) => setTimeout(resolve));
  const [{ error }] = seat.wait().all('failure');
  expect(explainFailure(error, seat.engine).message).toEqual(onLine3('What comes before "b" has no value'));
});

test('a game typed at the prompt is told why its state is not saved', () => {
  const game = probe({ update: (state) => Object.assign(state, { me: state }) });
  const seat = new Seat().play(game).wait(200);
  expect(seat.all('notices')).toEqual([
    expect.stringMatching(/^probe is not being saved: state\.me leads back to state/),
  ]);
  expect(seat.written).toEqual([]);
});
