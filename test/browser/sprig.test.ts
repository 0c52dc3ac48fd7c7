import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashOf } from '../../src/engine/program.js';
import { Seat } from '../support/engine.js';
import { webPictures } from '../support/sprig-web.js';
import { bitmapOf, crates, sprigGame } from '../support/sprig.js';
import { browserTests, inPhase, sees } from './support.js';

const { newPage, open, newFolder } = browserTests();
const speckled = (step: number): string => bitmapOf((x, y) => '0L123C756F4D8H9.'.charAt((x * step + y * y) % 16));
const legend = `setLegend(['a', ${speckled(3)}], ['b', ${speckled(5)}], ['c', bitmap\`34\n.5\`]);`;

// Each goes on a step at every press of d.
const awkward = {
  'a push and a win': crates,
  'maps of many sizes': `${legend} let step = 0;
    const next = (width = 1 + ((7 * ++step) % 43), height = 1 + ((5 * step) % 31)) =>
      setMap(Array.from({ length: height }, (_, y) => 'ab.c'.repeat(20).substr(y % 3, width)).join('\\n'));
    next(); onInput('d', () => next()); setBackground('b');`,
  'stacks, and a legend that changes': `${legend} setMap('ab\\ncb'); addSprite(0, 0, 'b'); addSprite(1, 1, 'c');
    onInput('d', () => setLegend(['b', ${speckled(7)}], ['a', ${speckled(3)}]));`,
  'text over every edge': `${legend} setMap('a.b'); let step = 0;
    onInput('d', () => addText('Wide, é\\nand a_b Ā', { x: 3 * step - 4, y: step++ % 17, color: '3L.9'[step % 4] }));
    afterInput(() => addText('in the middle', { y: 15 }));`,
};

test.each(Object.entries(awkward))("%s: every pixel is as in Sprig's web player", async (_, code) => {
  const seat = new Seat({ displays: [] }).play(await sprigGame(code)).wait();
  const keys = Array<string>(30).fill('d');
  const ours = [hashOf(seat.frame().pixels), ...keys.map(() => hashOf(seat.tap('right').frame().pixels))];
  expect(new Set(ours).size).toBeGreaterThan(1);
  expect(ours).toEqual(await webPictures(await newPage(), code, keys));
});

test('the page plays one from its keyboard', async () => {
  const path = join(newFolder(), 'crates.js');
  writeFileSync(path, crates);
  const { page } = await open([path, '--display', 'web']);
  await inPhase(page, 'playing');
  for (const key of 'dd') await page.keyboard.press(key, { delay: 50 });
  await page.getByText('You win').first().waitFor();
  await page.keyboard.press('j');
  await page.getByText('A=J').first().waitFor();
});

test('the sandbox works in a page that is only a file', async () => {
  const contents = `import { loadSprigGame } from './src/sprig/game.js';
    const load = (code) => loadSprigGame({ name: 'test', code, explain: (fault) => fault }).then(({ title }) => title, String);
    Promise.all(${JSON.stringify([crates, 'function down() { down(); } down()', 'fetch'])}.map(load))
      .then((results) => (document.body.textContent = results.join(' | ')));`;
  const folder = newFolder();
  const options = { stdin: { contents, resolveDir: '.' }, bundle: true, outfile: join(folder, 'page.js') };
  const build = `import { build } from 'esbuild'; import { embedding } from './scripts/embedding.mjs';
    await build({ ...${JSON.stringify(options)}, plugins: [embedding] });`;
  execFileSync(process.execPath, ['--input-type=module'], { input: build });
  writeFileSync(join(folder, 'page.html'), '<meta charset="utf-8"><body><script src="page.js"></script>');
  const page = await newPage();
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  await sees(page, /^Crates \| .*stack overflow \| .*'fetch' is not defined$/);
});
