// Runs inside the sandbox. The `sprig` package has the rules. This adds what its web player adds: the legend, the keys
// and the tunes, with the same checks. It draws and plays nothing, but says what there is to draw and play.
import { type InputKey, type PlayTuneRes, type TextElement, VALID_INPUTS } from 'sprig';
import { baseEngine, palette, textToTune } from 'sprig/base';
import type { Report } from './report.js';

/** The package's own fields. Its getters would make reading a large map twice as slow. */
interface Sprite {
  _type: string;
  _x: number;
  _y: number;
  dx: number;
  dy: number;
}

const { api, state } = baseEngine();
const sprites = (): Sprite[] => state.sprites as unknown as Sprite[];
const colours = palette.map(([letter]) => letter).join('');
const wellDrawn = new RegExp(`^\\s*(?:[${colours}]{16}\\n *){15}[${colours}]{16}\\s*$`);

/** As with the web player, a bitmap stays when a later legend leaves it out. */
const bitmaps = new Map<string, string>();
let order = '';
let changed: Record<string, string> | undefined;

function checkBitmap(key: string, text: string): void {
  if (wellDrawn.test(text)) return;
  const rows = text.trim().split('\n');
  const [width = 0, ...others] = rows.map((row) => row.trim().length);
  if (others.some((other) => other !== width)) throw new Error(`The rows of the bitmap "${key}" differ in length.`);
  const letters = text.replace(/[ \n]/g, '').slice(0, width * rows.length);
  const stray = new RegExp(`[^${colours}]`).exec(letters)?.[0];
  if (stray) throw new Error(`The bitmap "${key}" has a "${stray}", which is none of the colours ${colours}`);
}

function setLegend(...legend: [string, string][]): void {
  if (!Array.isArray(legend[0])) throw new Error('setLegend takes pairs, as in setLegend(["p", bitmap`...`]).');
  for (const [key] of legend) {
    if (key === '.' || key.length !== 1) throw new Error(`A sprite's name is one character, and not ".": "${key}".`);
  }
  state.legend = legend;
  order = legend.map(([key]) => key).join('');
  for (const [key, text] of legend) {
    if (bitmaps.has(key) && bitmaps.get(key) === text) continue;
    checkBitmap(key, text);
    bitmaps.set(key, text);
    (changed ??= {})[key] = text;
  }
}

const handlers = new Map(VALID_INPUTS.map((key) => [key, [] as (() => unknown)[]]));
const afterInputs: (() => unknown)[] = [];
/** Many games keep a template's handlers with nothing in them. */
const isEmpty = (handler: unknown): boolean =>
  /^[^{]*\)\s*(=>)?\s*\{\s*\}$/.test(String(handler).replace(/\/\/.*|\/\*[^]*?\*\//g, ''));

function onInput(key: InputKey, handler: () => unknown): void {
  const own = handlers.get(key);
  if (!own) throw new Error(`There is no key "${key}". The keys are ${VALID_INPUTS.join(', ')}.`);
  own.push(handler);
}

function call(handler: () => unknown): void {
  const result = handler();
  if (result instanceof Promise) result.catch(reportError);
}

const checkedTunes = new Set<string>();
let tunes: NonNullable<Report['tunes']> = [];
let lastTune = 0;

function playTune(text: string, times = 1): PlayTuneRes {
  // Only so that a bad tune throws here, on the game's own line.
  if (!checkedTunes.has(text)) textToTune(text);
  if (checkedTunes.size < 200) checkedTunes.add(text);
  const id = ++lastTune;
  let isPlaying = true;
  // JSON has no Infinity.
  tunes.push({ id, text, times: Math.min(times, 1e9) || 0 });
  return {
    end() {
      if (isPlaying) tunes.push({ id, text: '', times: 0 });
      isPlaying = false;
    },
    isPlaying: () => isPlaying,
  };
}

/** Without those that a later text hides. Many games write their score on every turn, and never clear it. */
function uncovered(texts: readonly TextElement[]): TextElement[] {
  const byPlace = new Map<string, TextElement>();
  for (const text of texts) {
    const place = `${text.x} ${text.y} ${text.content.split('\n').map(({ length }) => length)}`;
    byPlace.delete(place);
    byPlace.set(place, text);
  }
  return [...byPlace.values()];
}

let lastView = '';

function look(): string {
  const { width, height } = state.dimensions;
  const tiles: number[] = [];
  const types: string[] = [];
  for (const { _type, _x, _y } of sprites()) {
    tiles.push(Number(_x + _y * width));
    types.push(_type);
  }
  const texts = (state.texts = uncovered(state.texts));
  const background = String(state.background ?? '');
  const view = JSON.stringify({ width, height, background, order, tiles, types: types.join(''), texts });
  const rest = JSON.stringify({ bitmaps: changed, tunes: tunes.slice(-50) });
  const report = view === lastView ? rest : `{"view":${view},${rest.slice(1)}`;
  [lastView, changed, tunes] = [view, undefined, []];
  return report;
}

const given = {
  ...api,
  setLegend,
  onInput,
  afterInput: (handler: () => unknown) => void afterInputs.push(handler),
  playTune,
  getState: () => state,
};

Object.assign(globalThis, {
  $names: () => Object.keys(given).join(),
  $start: (game: (...values: unknown[]) => void) => game(...Object.values(given)),
  $look: look,
  $usedKeys: () => VALID_INPUTS.filter((key) => !handlers.get(key)?.every(isEmpty)).join(''),
  $press(key: InputKey) {
    handlers.get(key)?.forEach(call);
    afterInputs.forEach(call);
    for (const sprite of sprites()) sprite.dx = sprite.dy = 0;
  },
});
