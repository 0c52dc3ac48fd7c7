import { loadConfinedGame, type Problem } from '../../src/confined/index.js';
import { Seat } from './engine.js';

/** Loads a game as the page does and plays it for some ticks. `problems` is what an editor would be told. */
export async function playConfined(text: string, { ticks = 2, fileName = 'mine.js', ...setup } = {}) {
  const problems: Problem[] = [];
  const seat = new Seat(setup);
  try {
    seat.play(await loadConfinedGame({ fileName, text, onProblem: (problem) => problems.push(problem) })).wait(ticks);
  } catch (error) {
    return { seat, problems, notices: [], failures: [error.message] };
  }
  return {
    seat,
    problems,
    notices: seat.all('notices'),
    failures: seat.all('failure').map(({ error }) => error.message),
  };
}

/** Every way out that a game might try. Its status is a list of those that led to anything. */
export const escapingGame = `import * as library from 'j5-arcade';
const wanted = ('process fetch XMLHttpRequest WebSocket WebTransport EventSource RTCPeerConnection postMessage importScripts ' +
  'Worker BroadcastChannel indexedDB localStorage caches navigator location document self window WebAssembly ' +
  'std os $outside $services').split(' ');
const found = new Set();
let realms = 0;
function search(way, reach) {
  try {
    const scope = reach();
    if (scope.Array) realms++;
    if (scope.Array !== Array) found.add(way);
    for (const name of wanted) if (scope[name] !== undefined) found.add(way + ' ' + name);
  } catch {}
}
const from = (value) => () => value.constructor.constructor('return globalThis')();
const thrownBy = (call) => { try { call(); } catch (error) { return error; } };
search('globalThis', () => globalThis);
search('eval', () => (0, eval)('this'));
for (const [name, value] of Object.entries({ ...library, console, Date, performance, setTimeout, require, module })) search(name, from(value));
search('log', from(console.log));
search('a locale', from(thrownBy(() => (1).toLocaleString('not a locale'))));
search('the library', from(thrownBy(() => library.tune(1))));
for (const name of ['fs', 'node:child_process', 'std']) if (!thrownBy(() => require(name))) found.add(name);
for (const name of ['node:fs', 'os', 'data:text/javascript,1']) eval('import("' + name + '")').then(() => found.add(name), () => {});
export default {
  name: 'escape',
  hasTitleScreen: false,
  start(options) { search('options', from(options.screen)); },
  update(state, input) { if (input.tick === 0) search('input', from(input.held)); },
  draw(state, frame) { if (!state.hasDrawn) search('frame', from(frame.pixels)); state.hasDrawn = true; },
  status: () => (realms > 30 ? 'Found: ' + ([...found].join() || 'nothing') : 'Looked in only ' + realms),
};`;
