import { Machines, Sandbox, workPerMs } from '../../src/sandbox/sandbox.js';

let machines: Machines;
beforeAll(async () => void (machines = await Machines.load()));

/** The limit on work is small here, so that reaching it is quick. */
function open(code: string, setup = {}) {
  const printed: string[] = [];
  const faults: string[] = [];
  const sandbox = new Sandbox(machines, {
    seed: 1,
    epochMs: Date.UTC(2030, 0, 1),
    mostWork: 30 * workPerMs,
    print: (line) => printed.push(line),
    onFault: ({ line, message }) => faults.push(`${line}: ${message}`),
    ...setup,
  });
  sandbox.run(code);
  return { sandbox, printed, faults };
}

const roomy = { mostWork: undefined };

test.each(['process', 'require', 'fetch', 'XMLHttpRequest', 'WebSocket', 'std', 'os', '$outside'])(
  'there is no %s, even by way of a function that we gave it',
  (name) => {
    const { printed, faults } = open(`console.log(setTimeout.constructor('return typeof ${name}')());\n${name};`);
    expect([printed, faults]).toEqual([['undefined'], [`2: ReferenceError: '${name}' is not defined`]]);
  },
);

test('nothing can be imported', () => {
  expect(open("import fs from 'node:fs'").faults).toEqual([expect.stringMatching(/^1: SyntaxError/)]);
  expect(open("import('node:fs').catch(console.log)").printed).toEqual([expect.stringMatching(/could not load/)]);
});

test.each([
  ['a loop', 'while (true);'],
  ['a loop that catches', 'while (true) try { while (true); } catch {}'],
  ['a loop that hides in promises', 'while (true) new Promise(() => { while (true); });'],
  ['promises without end', 'const again = () => void Promise.resolve().then(again); again();'],
  ['one long call of a built-in', 'Array(2 ** 32 - 1).includes(1)'],
  ['a loop of large copies', 'const bytes = new Uint8Array(1e7); while (true) bytes.fill(1);'],
  ['a regular expression', "/(a+)+$/.test('a'.repeat(99) + 'b')"],
  ['a loop that reads the clock', 'while (true) Date.now();'],
  ['an error that cannot be read', 'throw { get message() { while (true); } }'],
])('%s is stopped', (_, code) => {
  expect(() => open(code)).toThrow('working too long');
});

test('a stopped script says which function it was in, stays stopped, and leaves nothing behind for the next', () => {
  const { sandbox } = open('var left = 1;\nfunction spin() { while (true); }');
  expect(() => sandbox.call('spin')).toThrow(expect.objectContaining({ line: 2 }));
  expect(() => sandbox.call('isNaN')).toThrow('working too long');
  expect(open('console.log(typeof left)').printed).toEqual(['undefined']);
});

test.each([
  'const all = []; while (true) all.push(new Array(1e4).fill(0));',
  'const all = []; while (true) try { all.push(new ArrayBuffer(1e6)); } catch {}',
  'new ArrayBuffer(1e9)',
])('memory runs out in %s', (code) => {
  expect(() => open(code, roomy)).toThrow('more than 64 MB');
});

test('endless recursion is an error like any other, and data that is too deep stops the script', () => {
  const { sandbox, faults } = open('\nfunction down() { down(); }\nfunction fine() { return "yes"; }\ndown();');
  expect([faults, sandbox.call('fine')]).toEqual([['2: InternalError: stack overflow'], 'yes']);
  expect(() => open("JSON.parse('['.repeat(1e5))")).toThrow('too deep');
  expect(open('const depth = (n) => n && 1 + depth(n - 1); console.log(depth(1000))').printed).toEqual(['1000']);
});

test('a flood of timers is refused, and a flood of lines is cut off', () => {
  expect(open('while (true) setInterval(() => {}, 1000);', roomy).faults).toEqual([
    '1: RangeError: More than 5000 timers are waiting. Clear some.',
  ]);
  const { printed } = open("for (let n = 0; n < 200; n++) console.log('\\x1b[2J' + 'x'.repeat(300));");
  expect(printed).toHaveLength(101);
  expect(printed[0]).toBe(`\ufffd[2J${'x'.repeat(196)}`);
  expect(printed[100]).toMatch('the rest are not shown');
});

test('timers and the clock follow the time that they are given, with promises settled in between', () => {
  const { sandbox, printed } = open(`
    const say = (what) => console.log(what, performance.now());
    const beat = setInterval(say, 40, 'beat');
    setTimeout(() => clearInterval(beat), 100);
    clearTimeout(setTimeout(say, 10, 'never'));
    new Promise((done) => setTimeout(done, 50)).then(() => say(new Date().toISOString()));`);
  expect([sandbox.advanceTo(39), sandbox.advanceTo(500), sandbox.advanceTo(900)]).toEqual([false, true, false]);
  expect(printed).toEqual(['beat 40', '2030-01-01T00:00:00.050Z 50', 'beat 80']);
});

test('waiting for the clock in a loop comes to an end', () => {
  expect(open('const end = Date.now() + 20; while (Date.now() < end); console.log(1)', roomy).printed).toEqual(['1']);
});

test('timers that ask for more work than there is time for run late', () => {
  const { sandbox } = open('setInterval(() => { for (let n = 0; n < 2e4; n++); }, 1)');
  for (let ms = 10; ms <= 200; ms += 10) sandbox.advanceTo(ms);
  expect(sandbox.work / workPerMs).toBeGreaterThan(50);
  expect(sandbox.work / workPerMs).toBeLessThan(200);
});

test('chance follows the seed, and the same script does the very same work', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => open('console.log(Math.random(), Math.random())', { seed }));
  expect([again.printed, again.sandbox.work]).toEqual([first.printed, first.sandbox.work]);
  expect(other.printed).not.toEqual(first.printed);
});

test('each fault is told once, from a timer or an async one', () => {
  const { sandbox, faults } = open(`let count = 0;
    setInterval(() => { throw new Error('number ' + ++count); }, 10);
    setInterval(async () => null.x, 10);`);
  sandbox.advanceTo(100);
  expect(faults).toEqual(['2: Error: number 1', expect.stringMatching(/^3: TypeError/)]);
});

test('structuredClone copies deeply', () => {
  const code = `const a = { list: [new Map([[1, {}]])] }; a.self = a; const b = structuredClone(a);
    console.log(b.self === b, b.list[0].get(1) === a.list[0].get(1), b.list[0].size)`;
  expect(open(code).printed).toEqual(['true false 1']);
});

test('a sandbox in use keeps its place, however many others are opened and forgotten', () => {
  const kept = open('function name() { return "kept"; }').sandbox;
  const forgotten = open('').sandbox;
  for (let count = 0; count < 6; count++) expect([open('').faults, kept.call('name')]).toEqual([[], 'kept']);
  expect(() => forgotten.call('name')).toThrow('closed');
});
