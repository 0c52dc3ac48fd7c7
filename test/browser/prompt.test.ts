// The prompt in the one-file page.
import { readFileSync } from 'node:fs';
import { drawnPng } from '../support/picture-files.js';
import { runProgram } from '../support/program.js';
import { pageTests } from './page-support.js';
import { drop, enter, logged, openTool, promptInput, run } from './prompt-support.js';
import { button, glows, inPhase } from './support.js';

const { openPage, newFolder } = pageTests();
const errorsIn = (said: string[]) => said.filter((line) => line.startsWith('!'));

test('a poke lights a pixel, and keys typed at the prompt are not for the game', async () => {
  const page = await openPage(['--rig', 'panel']);
  await run(page, "arcade.play('othello')");
  await promptInput(page).pressSequentially("strip.pixel(0).color('lime'); strip.show()");
  await page.keyboard.press('Enter');
  await glows(page, 0, 0, 'green');
  await inPhase(page, 'playing');
  await page.keyboard.press('Escape');
  await page.keyboard.press('p');
  await inPhase(page, 'paused');
});

test('it answers as the terminal does', async () => {
  const lines = [
    'const a = 1, { b } = { b: await Promise.resolve(2) }',
    'const a = 5; [a, b]',
    '{ many: new Map([[1, new Set("ab")]]), bytes: new Uint8Array(40), f() {}, last: _ }',
    'buttons',
    'class Cat { name = "<b>Tom</b>" }; new Cat()',
    'console.log("%d%%", 5, [null])',
    'require("johnny-five") === five && new five.Board() === board',
    'await require("j5-arcade").connect() === board',
    'Object.keys(arcade).join()',
  ];
  const { stdout } = runProgram(['canvas', '--virtual', '--data-dir', newFolder()], { lines: [...lines, '.exit'] });
  const page = await openPage();
  const said: string[] = [];
  for (const line of lines) said.push(...(await run(page, line)));
  expect(`${said.join('\n')}\n`).toBe(stdout);
  expect(await page.locator('.lines b').count()).toBe(0);
  expect(await run(page, 'strp')).toEqual(['! ReferenceError: strp is not defined. Did you mean strip?']);
  expect(await run(page, 'tft.clear()')).toEqual([expect.stringMatching(/^! .* no TFT.* "Rig" chooses another/)]);
  expect(await run(page, 'require("./dot.js")')).toEqual([expect.stringMatching(/^! The page cannot require/)]);
});

test('every example in the manual and in arcade.help() runs', async () => {
  const page = await openPage();
  const manual = [...readFileSync('docs/repl.md', 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const help = (await run(page, 'arcade.help()')).join().match(/(?<=^ {2}).*/gm);
  expect([manual.length > 8, help.length > 20]).toEqual([true, true]);
  for (const code of [...manual, ...help]) expect([code, errorsIn(await run(page, code))]).toEqual([code, []]);
  await run(page, 'arcade.faults.plug()');
  expect(await page.locator('.lines .error').count()).toBe(0);
});

test('several lines, Tab, and a history that survives a reload', async () => {
  const page = await openPage();
  const input = promptInput(page);
  await run(page, '[1,');
  await page.locator('.typing').getByText('...').waitFor();
  expect(await run(page, '2]')).toEqual(['[ 1, 2 ]']);
  await input.pressSequentially('arcade.pa');
  await input.press('Tab');
  await logged(page, 'paint  pause');
  await input.pressSequentially('u');
  await input.press('Tab');
  await page.waitForFunction(
    () => document.querySelector<HTMLTextAreaElement>('.typing textarea').value === 'arcade.pause',
  );
  await input.press('Control+c');
  await input.pressSequentially('6 *');
  await input.press('Shift+Enter');
  await input.pressSequentially('7');
  await input.press('Enter');
  await logged(page, '42');

  await page.reload();
  await run(page, '"reloaded"');
  await input.pressSequentially('draft');
  const after = async (...keys: string[]) => {
    for (const key of keys) await input.press(key);
    return input.inputValue();
  };
  expect(await after('ArrowUp', 'ArrowUp')).toBe('6 *\n7');
  expect(await after('ArrowUp', 'ArrowUp')).toBe('2]');
  expect(await after('ArrowDown', 'ArrowDown', 'ArrowDown')).toBe('draft');
});

test('a long await, a loop and a timer that throws cost nothing that was declared', async () => {
  const page = await openPage();
  await enter(page, 'const kept = 7; await new Promise(() => {})');
  await enter(page, 'console.log("queued")');
  await button(page, 'Stop').click();
  await logged(page, 'Interrupted.');
  expect((await run(page, 'for (let n = 0; ; n++) console.log(n)')).at(-1)).toMatch(/^! Stopped a loop/);
  await run(page, 'setInterval(() => missing(), 1); void Promise.reject(new RangeError("unheard"))');
  await logged(page, 'RangeError: unheard');
  await logged(page, 'missing is not defined');
  expect(await run(page, 'kept')).toEqual(['7']);
  expect(await page.locator('.lines .error').getByText('missing').count()).toBe(1);
  expect(await page.getByText('queued').count()).toBe(0);
});

test('code that no limit stops is stopped by a new console, and .exit gives one too', async () => {
  const page = await openPage();
  await enter(page, 'const spin = () => Promise.resolve().then(spin); spin()');
  await button(page, 'Stop').click();
  await logged(page, 'has started again');
  expect(await run(page, 'const kept = typeof spin; arcade.play("othello"); kept')).toEqual(["'undefined'"]);
  await enter(page, '.exit');
  await page.locator('.lines').getByText('has started again').nth(1).waitFor();
  expect(await run(page, '[typeof kept, arcade.state.moves]')).toEqual(["[ 'undefined', [] ]"]);
});

test('a picture that is dropped on the page can be shown', async () => {
  const page = await openPage(['--rig', 'panel']);
  const show = "await arcade.show('pixels', './flag.png')";
  expect(await run(page, show)).toEqual([expect.stringContaining('Drop the file on the page first')]);
  await drop(page, 'flag.png', drawnPng(Array(8).fill('RRRRBBBB')));
  await logged(page, 'Loaded flag.png');
  expect(await run(page, show)).toEqual([]);
  await Promise.all([glows(page, 0, 7, 'red'), glows(page, 7, 0, 'blue')]);
  expect(await run(page, "(await require('j5-arcade').loadSprite('flag.png')).width")).toEqual(['8']);
  await openTool(page, 'Files');
  await button(page, 'Download flag.png').waitFor();
});
