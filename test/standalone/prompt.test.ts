import * as library from '../../src/index.js';
import { pageLibrary } from '../../src/standalone/worker/prompt/library.js';
import { Output } from '../../src/standalone/worker/prompt/output.js';

test("require('j5-arcade') has every name in the page that it has in Node", () => {
  const inPage = pageLibrary({ picture: () => Promise.reject(new Error('unused')) });
  expect([...Object.keys(inPage), 'five'].sort()).toEqual(Object.keys(library).sort());
});

test('of a flood, the first and the last lines arrive in order, and the rest are counted', async () => {
  const texts: string[] = [];
  const output = new Output(async ({ text }) => texts.push(text));
  const numbers = Array.from({ length: 10_000 }, (_, number) => String(number));
  for (const number of numbers) output.add('output', number);
  await output.flush();
  expect(texts).toEqual([...numbers.slice(0, 100), '... 9100 lines are left out.', ...numbers.slice(-800)]);
});
