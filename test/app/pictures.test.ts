import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pictureGame } from '../../src/app/pictures.js';
import { loadAnimation, loadFrame, loadSprite } from '../../src/library/pictures.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { readPictures } from '../../src/pictures/index.js';
import { startConsole } from '../support/console.js';
import { drawnPng, gifOf } from '../support/picture-files.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
const blinking = gifOf([
  { rows: ['R.'], delay: 50, disposal: 2 },
  { rows: ['.G'], delay: 50 },
]);

function saved(name, bytes) {
  const path = join(newFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

describe('on the console', () => {
  let running;
  const start = async (options) => (running = await startConsole({ dataDir: newFolder(), ...options }));
  const middleRowAfter = async (ms, name = 'pixels') => (await running.uno.run(ms), running.picture(name)[3]);
  afterEach(() => running.stop());

  test('arcade.show plays a GIF as pokes, until they are cleared', async () => {
    const { globals } = await start({ game: 'canvas', rig: 'panel' });
    await globals.arcade.show('pixels', saved('really-a-gif.png', blinking));
    const rows = [await middleRowAfter(400), await middleRowAfter(500), await middleRowAfter(500)];
    globals.arcade.clear();
    expect([...rows, await middleRowAfter(900)]).toEqual(['RRRR....', '....GGGG', 'RRRR....', '........']);
  });

  test('a picture that is refused leaves the one before, and one that is not takes its place', async () => {
    const { globals } = await start({ game: 'canvas', rig: 'panel' });
    await globals.arcade.show('pixels', saved('a.gif', blinking));
    await expect(globals.arcade.show('pixels', saved('b.png', 'hello'))).rejects.toThrow(/b.png: it is not a picture/);
    expect(() => globals.arcade.show('pixels')).toThrow("a file's name");
    expect(await middleRowAfter(300)).toBe('RRRR....');
    await globals.arcade.show('pixels', saved('c.png', drawnPng(['B'])));
    expect(await middleRowAfter(500)).toBe('BBBBBBBB');
  });

  test('on a display that takes most of a loop over each frame, the frames still come in their order', async () => {
    const { arcade } = await start({ rig: 'panel' });
    const loop = gifOf(['R', 'G', 'B', 'W'].map((symbol) => ({ rows: [symbol], delay: 10 })));
    const game = await pictureGame(arcade, 'a.gif', async (requests) => readPictures(loop, requests));
    let state = game.start({ speed: { stepTicks: 1, frameTicks: 18 } });
    const indices = [19, 38, 57].map((tick) => (state = game.update(state, { tick, seenTick: tick })).index);
    expect(indices).toEqual([1, 2, 3]);
  });

  test.each([
    [undefined, `${'.'.repeat(16)}########........`],
    ['pixels', '.'.repeat(32)],
  ])('the show command, with the display %s', async (display, onMatrix) => {
    const { arcade } = await start({ display });
    const once = gifOf([{ rows: ['R.'], delay: 50, disposal: 2 }, { rows: ['.G'] }], null);
    arcade.engine.play(await pictureGame(arcade, 'b.gif', async (requests) => readPictures(once, requests)));
    expect([await middleRowAfter(3000), await middleRowAfter(0, 'matrix')]).toEqual(['....GGGG', onMatrix]);
  });
});

test('the library loads a frame, a sprite and an animation', async () => {
  const path = saved('a.gif', blinking);
  const frame = await loadFrame(path, { width: 4, height: 2, depth: 'mono' }, { scaling: 'crisp' });
  expect(textPicture(frame, 1)).toEqual(['##..', '##..']);
  expect(textPicture(await loadSprite(path), 1)).toEqual(['R.']);
  const frames = await loadAnimation(path, { width: 4, height: 2 });
  expect(frames.map(({ frame, durationMs }) => `${textPicture(frame, 1)} ${durationMs}`)).toEqual([
    'RR..,RR.. 500',
    '..GG,..GG 500',
  ]);
});

test.each([
  [() => loadSprite('nowhere.png'), /Cannot use nowhere.png: there is no file .+nowhere.png/],
  [() => loadSprite('test'), 'it is a folder'],
  [() => loadSprite('https://example.com/cat.png'), 'Download the picture'],
  [() => loadFrame('cat.png'), 'The size must be like { width: 128, height: 64 }'],
  [() => loadFrame('cat.png', { width: 8, height: 8 }, { scale: 2 }), 'has no option "scale"'],
])('a wrong call says what to give: %#', (load, message) => expect(load()).rejects.toThrow(message));
