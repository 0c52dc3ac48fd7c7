// Runs inside the sandbox. It plays a game with the very code that plays one in Node, and answers in JSON.
// The game can tamper with all of this, so nothing here is trusted: the limits that matter are kept outside.
import './guest/built-ins.js';
import { messageOf } from '../core/errors.js';
import {
  checkedNews,
  checkedOutcome,
  checkedSounds,
  checkedState,
  checkedStatus,
  isSound,
} from '../engine/contract.js';
import type { Game, GameOptions, Sound } from '../engine/game.js';
import type { Input, Json } from '../engine/input.js';
import type { Frame, Picture, Screen } from '../graphics/frame.js';
import { tinyFont } from '../graphics/fonts/tiny.js';
import { normalFont } from '../graphics/fonts/normal.js';
import { LetteredFrame } from '../graphics/lettering.js';
import { copyForMenu, copyForWork, type GameHost } from '../own-games/evaluate.js';
import { cannotImport } from '../own-games/hints.js';
import { type LoadedFile, OwnInstance } from '../own-games/instance.js';
import type { Clue } from '../own-games/mistakes.js';
import { outlineOf } from '../own-games/outline.js';
import type { Script } from '../own-games/script.js';
import { warner } from '../own-games/warnings.js';
import { useRealClock } from './guest/services.js';
import { limits } from './limits.js';

/** What the run's context says during a call. */
export interface Moment {
  readonly tick: number;
  readonly nowMs: number;
  readonly isUnseen: boolean;
}

export interface Order {
  readonly action: keyof Actions;
  readonly given: readonly unknown[];
  readonly moment?: Moment;
}

export type Actions = typeof actions;

const { parse, stringify } = JSON;
const warnings: { message: string; clue: Clue }[] = [];
const frames = new Map<string, LetteredFrame>();
let moment: Moment = { tick: 0, nowMs: 0, isUnseen: false };
let game: Game;
let instance: OwnInstance;
let state: unknown;
let lastMusic: Sound | undefined;
let lastFrame: Frame | undefined;

const hostFor = (name: string | null | undefined): GameHost => ({
  name: name ?? undefined,
  require(wanted) {
    throw new Error(cannotImport(String(wanted)));
  },
});

const line = (text: unknown): string => String(text).slice(0, limits.lineCharacters);
const short = (sound: Sound, most: number): Sound =>
  typeof sound === 'string' ? sound : sound.slice(0, most).map(({ hertz, ms }) => ({ hertz, ms }));
const iconOf = (icon?: Picture & { solid?: Uint8Array }): unknown =>
  icon && {
    width: icon.width,
    height: icon.height,
    pixels: [...icon.pixels.subarray(0, 64)],
    solid: icon.solid && [...icon.solid.subarray(0, 64)],
  };

/** What the engine asks after `start` and after each `update`. The music is left out while it is the same. */
function answers(): object {
  const outcome = checkedOutcome(game, game.outcome?.(state));
  const status = checkedStatus(game, game.status?.(state));
  const music = game.music?.(state);
  const isNew = music !== lastMusic;
  lastMusic = music;
  return {
    outcome: outcome && { ...outcome, headline: line(outcome.headline) },
    status: status && line(status),
    request: game.request?.(state),
    music: isNew ? (isSound(music) ? short(music, limits.tuneNotes) : null) : undefined,
  };
}

/** Gives the picture's text. Its pixels are then read through `$pixels`. */
function painted(screen: Screen, paint: (frame: Frame) => void): unknown {
  const key = `${screen.width} ${screen.height} ${screen.depth}`;
  const frame = frames.get(key) ?? new LetteredFrame(screen);
  frames.set(key, frame);
  frame.clear();
  paint(frame);
  lastFrame = frame;
  return frame.lettering
    .filter(({ font, x, y, scale }) => (font === tinyFont || font === normalFont) && Number.isFinite(x + y + scale))
    .map(({ text, font, ...rest }) => ({ ...rest, text: line(text), isTiny: font === tinyFont }));
}

function withSets(player: object): object {
  const buttons = ['held', 'pressed', 'released', 'repeated'].map((name) => [name, new Set(Reflect.get(player, name))]);
  return { ...player, ...Object.fromEntries(buttons) };
}

const actions = {
  /** Loads a copy for the menu. */
  list(script: Script, name?: string) {
    const copy = copyForMenu(script, hostFor(name));
    game = copy.game;
    const { title, summary, size, playsOn, displays, keys, controls, usesGestures, icon, modes } = game;
    const { portrait, turnBased, unlisted, unsaved, hasTitleScreen } = game;
    return {
      outline: outlineOf(copy, script),
      functions: Object.keys(game).filter((field) => typeof Reflect.get(game, field) === 'function'),
      fields: {
        ...{ name: game.name, title: title && line(title), summary: summary && line(summary), size },
        ...{ playsOn, displays, keys, controls, usesGestures, portrait, turnBased, unlisted, unsaved, hasTitleScreen },
        icon: iconOf(icon),
        modes: modes?.map(({ label, settings, icon }) => ({ label, settings, icon: iconOf(icon) })),
      },
    };
  },
  fits: (screen: Screen) => Boolean(game.fits?.(screen) ?? true),
  drawCover: (screen: Screen, ticks: number) => painted(screen, (frame) => game.drawCover?.(frame, ticks)),

  work(script: Script, options: Partial<GameOptions>, request: Json) {
    const copy = copyForWork(script, hostFor(undefined), options);
    useRealClock();
    return copy.game.work?.(request, () => performance.now());
  },

  /** Loads a copy for one run. */
  open(file: LoadedFile, options: GameOptions, name?: string) {
    const context = {
      options,
      tick: () => moment.tick,
      now: () => moment.nowMs,
      isUnseen: () => moment.isUnseen,
      notify() {},
    };
    const warn = warner((message, clue) => warnings.push({ message: line(message), clue }))(context);
    instance = new OwnInstance(file, hostFor(name), context, warn);
    game = instance.game;
  },
  start(options: GameOptions) {
    state = checkedState(game, 'start', game.start(options));
    return answers();
  },
  carryOn(saved: unknown) {
    instance.carryOn((state = saved));
    return answers();
  },
  update(given: Input) {
    const before = state;
    const input = { ...withSets(given), player2: given.player2 && withSets(given.player2) } as Input;
    state = checkedState(game, 'update', game.update(before, input));
    return {
      ...answers(),
      sounds: checkedSounds(game, game.sounds?.(before, state))
        .slice(-limits.soundsPerTick)
        .map((sound) => short(sound, limits.soundNotes)),
      news: checkedNews(game, game.news?.(before, state))
        .slice(0, limits.newsLines + 1)
        .map(line),
      wantsPause: Boolean(game.wantsPause?.(before, state)),
    };
  },
  draw: (screen: Screen) => painted(screen, (frame) => game.draw(state, frame)),
  drawSpare: (screen: Screen) => painted(screen, (frame) => game.drawSpare?.(state, frame)),
  check: () => instance.check(state),
  /** As text, or nothing if it is to be saved as its inputs. */
  wholeState() {
    const text = stringify(instance.wholeState(state));
    return text?.length <= limits.stateCharacters ? text : undefined;
  },
};

function thrown(error: unknown): object {
  if (typeof error === 'string') return { message: line(error), isText: true };
  const { name, stack, field } = Object(error);
  return {
    message: line(messageOf(error)),
    name: line(name),
    stack: String(stack).slice(0, 4000),
    field: typeof field === 'string' ? line(field) : undefined,
  };
}

function obey(text: string): string {
  const order: Order = parse(text);
  moment = order.moment ?? moment;
  try {
    const value: unknown = Reflect.apply(actions[order.action], undefined, order.given);
    return stringify({ value, warnings: warnings.splice(0) });
  } catch (error) {
    // The sandbox stops the game for this, and finds its line.
    if (Object(error).message === 'out of memory') throw error;
    return stringify({ error: thrown(error), warnings: warnings.splice(0) });
  }
}

Object.defineProperties(globalThis, { $obey: { value: obey }, $pixels: { value: () => lastFrame?.pixels.buffer } });
