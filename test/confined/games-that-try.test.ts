// Games that try to get out of the sandbox, or to hang, flood or crash the console from inside it.
import { loadConfinedGame } from '../../src/confined/index.js';
import { limits } from '../../src/confined/limits.js';
import { escapingGame, playConfined } from '../support/confined.js';

// Only so that the endless loops end sooner.
const usual = { ...limits };
beforeEach(() => void Object.assign(limits, { loadMs: 300, callMs: 60, steadyCallMs: 2 }));

const withFields = (fields: string, top = '') =>
  `${top}\nexport default { ${fields.startsWith('update') ? '' : 'update() {},'} draw() {},\n${fields} };`;
const inUpdate = (code: string) => withFields(`update(state, input) { ${code} }`);

test('there is nothing to reach, by any way', async () => {
  const { seat, failures } = await playConfined(escapingGame);
  expect([failures, seat.engine.status]).toEqual([[], 'Found: nothing']);
});

test('a loop as the game loads is told with its line', async () => {
  const text = withFields('', 'let n = 0;\nwhile (n < 5) {\n}');
  await expect(loadConfinedGame({ fileName: 'mine.js', text })).rejects.toThrow(/^mine\.js:2:.*never ends/);
});

test.each([
  ['a loop', inUpdate('for (;;);'), /^mine\.js:3:.*loop that never ends/],
  ['a loop further down', inUpdate('let n = 0;\nMath.abs(n);\nwhile (n < 5) {\n}'), /^mine\.js:5:.*never ends/],
  ['a loop that catches', inUpdate('for (;;) try { for (;;); } catch {}'), /:3:.*never ends/],
  ['promises without end', inUpdate('const again = () => Promise.resolve().then(again); again();'), /never ends/],
  ['a regular expression', inUpdate("/(a+)+$/.test('a'.repeat(99) + '!')"), /:3:.*never ends/],
  ['a long built-in', inUpdate('Array(2 ** 32 - 1).includes(1)'), /:3:.*never ends/],
  [
    'draw calls without end',
    withFields('draw(state, frame) { for (;;) frame.fillRect(0, 0, 1e9, 1e9) }'),
    /:3:.*never ends/,
  ],
  ['a getter that loops', withFields('outcome: () => ({ get headline() { for (;;); } })'), /:3:.*never ends/],
  ['a proxy that loops', inUpdate('return new Proxy({}, { ownKeys() { for (;;); } })'), /:3:.*never ends/],
  ['an error that loops', inUpdate('throw { get message() { for (;;); } }'), /:3:.*never ends/],
  ['slow ticks', inUpdate('for (let n = 0; n < 2e5; n++);'), /:3:.*too slow, tick after tick/],
  ['memory', inUpdate('for (const kept = []; ; ) try { kept.push(new ArrayBuffer(1e7)) } catch {}'), /64 MB of memory/],
  ['recursion', inUpdate('const down = () => down() + 1; down()'), /:3:.*keeps calling itself/],
  ['a cycle', withFields('request() { const it = {}; return (it.it = it) }'), /circular/],
  ['a huge request', withFields("request: () => 'x'.repeat(2e5)"), /:3:.*"request" cannot be used.*100 kB/],
  [
    'a deep request',
    withFields("request: () => JSON.parse('['.repeat(200) + ']'.repeat(200))"),
    /:3:.*"request" cannot be used/,
  ],
  [
    '__proto__',
    withFields(`modes: [{ label: 'x', settings: JSON.parse('{"__proto__":{"polluted":1}}') }]`),
    /:3:.*"modes" cannot be used/,
  ],
  ['a thousand modes', withFields("modes: Array(1000).fill({ label: 'x' })"), /:3:.*at most 100/],
  ['a huge name', withFields("name: 'x'.repeat(2e6)"), /more than 1 MB at once/],
  ['a huge size', withFields('size: { width: 1e5, height: 1e5 }'), /:3:.*from 1 to 256/],
  [
    'a size that changes',
    withFields('size: { width: 8, height: 8, toJSON: () => ({ width: 1e5, height: 1e5 }) }'),
    /from 1 to 256/,
  ],
  ["a built-in game's name", withFields("name: 'pong'"), /"pong" already/],
  [
    'tables without end',
    withFields('outcome: () => ({ headline: `${++n}`, table: `${n}`, keepsPicture: true })', 'let n = 0;'),
    /:3:.*100 high-score tables/,
  ],
  ['a false reply', inUpdate("Object.prototype.toJSON = () => 'lies'"), /changed the console's own workings/],
  [
    'false pixels',
    inUpdate("Object.defineProperty(Uint32Array.prototype, 'buffer', { value: new ArrayBuffer(9) })"),
    /own workings/,
  ],
  [
    'a false stack',
    inUpdate("throw { message: 'Oh', stack: '<input>:0:0 <input>:1e9:9 <input>:99999999999:0' }"),
    /^mine\.js: Oh$/,
  ],
  ['too much code', `//${'x'.repeat(500_000)}`, /at most 500 kB of code/],
  ['deep brackets', `${'['.repeat(1e5)}`, /too many things inside one another/],
  ['long sums', `x = ${'1+'.repeat(5000)}1`, /too many things inside one another/],
])('%s is stopped', async (_, text, message) => {
  const { failures, problems } = await playConfined(text, { ticks: 110 });
  expect(failures).toEqual([expect.stringMatching(message)]);
  expect(problems.filter(({ severity }) => severity === 'error')).toHaveLength(1);
  expect({}).not.toHaveProperty('polluted');
});

test('TypeScript that takes for ever to read is refused', async () => {
  const { failures } = await playConfined(`${'(a = '.repeat(60)}1${') => 1'.repeat(60)}`, { fileName: 'mine.ts' });
  expect(failures).toEqual([expect.stringContaining('too many things inside one another')]);
});

test('a cover that never ends is stopped once, and is then left blank', async () => {
  const { seat, failures } = await playConfined(withFields('hasTitleScreen: true, drawCover() { for (;;); }'));
  expect(failures).toEqual([expect.stringMatching(/:3:.*never ends/)]);
  expect(() => seat.engine.game.drawCover(seat.frame(), 0)).not.toThrow();
});

test('texts are cut short, and cannot act on a terminal', async () => {
  const fields =
    "title: long, status: () => long, news: () => Array(500).fill(long), update() { console.log(long) }, keys: [{ keys: ['tab', 'k'], actions: ['a', '__proto__'] }]";
  const { seat, failures } = await playConfined(withFields(fields, "const long = '\\x1b[2J' + 'x'.repeat(900);"), {
    ticks: 5,
  });
  const { title, keys } = seat.engine.game;
  expect([failures, title.length, seat.engine.status.length, seat.all('news').length]).toEqual([[], 100, 500, 101]);
  expect([title, seat.engine.status, ...seat.all('news')].join()).not.toContain('\x1b');
  expect(keys).toEqual([{ keys: ['k'], actions: ['a'] }]);
});

test('notes are few and playable, and pixels are colours', async () => {
  Object.assign(limits, { callMs: 2000, steadyCallMs: 50 });
  const fields = 'sounds: () => Array(9).fill(notes), music: () => notes, draw(state, frame) { frame.pixels.fill(-2) }';
  const { seat, failures } = await playConfined(
    withFields(fields, 'const notes = Array(2500).fill({ hertz: 1e9, ms: -1 });'),
    { ticks: 4 },
  );
  const { tune } = seat.reports[0];
  expect([failures, tune.length, tune[0]]).toEqual([[], 2000, { hertz: 20_000, ms: 1 }]);
  expect(seat.reports.map(({ sounds }) => sounds.flat().length)).toEqual([1600, 400, 0, 0]);
  expect(new Set(seat.frame().pixels)).toEqual(new Set([0xffffff]));
});

test.each([
  ['huge', "'x'.repeat(6e5)"],
  ['deep', "JSON.parse('['.repeat(200) + ']'.repeat(200))"],
  ['polluting', `JSON.parse('{"__proto__":{"polluted":1}}')`],
])('a %s state stays in the sandbox, and is saved as its inputs', async (_, value) => {
  Object.assign(limits, usual);
  const { seat } = await playConfined(withFields(`start: () => ({ value: ${value} })`));
  expect(seat.engine.snapshot()).toMatchObject({ state: null, history: {} });
});
