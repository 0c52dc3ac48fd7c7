// One run of a user's game. Any of its functions may change things, so each is called exactly once a tick, however many
// displays there are and whether or not anybody is watching. The engine is given the answers that were kept.
import { broken, isThenable } from '../engine/contract.js';
import type { Game, GameOptions, Outcome, Sound } from '../engine/game.js';
import type { Input, Json } from '../engine/input.js';
import { findNotPlain } from '../engine/plain-state.js';
import { hashOf, type Instance, type RunContext } from '../engine/program.js';
import { fitPicture } from '../engine/sized.js';
import type { Frame } from '../graphics/frame.js';
import { Canvas, isPicture } from './checked-drawing.js';
import { inputChecker } from './checked-input.js';
import { checkedSound } from './checked-sounds.js';
import { Copy, type GameHost } from './evaluate.js';
import { Memory } from './memory.js';
import type { Warn } from './mistakes.js';
import { replacesItsState } from './outline.js';
import type { Script } from './script.js';
import { isObject, portableFingerprint, remember } from './values.js';

/** All that a run needs to know of the file. It is plain data. */
export interface LoadedFile {
  readonly script: Script;
  /** Nothing in it says what size it is meant for, or asks what size it has been given. */
  readonly ignoresSize: boolean;
  readonly readsState: boolean;
  /** Those that it may ask to hear. */
  readonly names: Readonly<Record<'sound' | 'tune', readonly string[]>>;
}

interface Answers {
  readonly outcome?: Outcome;
  readonly status?: string;
  readonly music?: Sound;
  readonly request?: Json;
}

/** The screen that most games without a size were written for. */
const usualSize = { width: 128, height: 64 };
const stateCheckTicks = 30;
/** Things may start off the edge and fly in. */
const blankTicks = 120;

export class OwnInstance implements Instance {
  readonly game: Game;
  readonly #copy: Copy;
  readonly #memory: Memory;
  readonly #canvas: Canvas;
  readonly #checked: (input: Input) => Input;
  #answers: Answers = {};
  #before: unknown;
  #played: (Sound | undefined)[] = [];
  /** Once the game has ended, its picture is drawn only if it is asked for. */
  #isDrawn = false;
  #hasBeenLit = false;
  #isStateUnset = false;
  #changesInPlace = false;
  #hasGivenNewState = false;
  #drawChanges = false;
  /** It takes time to see whether `draw` changes things, and matters only while other frames are being asked for. */
  #isDrawWatched = true;

  constructor(
    private readonly file: LoadedFile,
    host: GameHost,
    private readonly context: RunContext,
    private readonly warn: Warn,
  ) {
    // What the file prints as it loads was printed when it was first loaded.
    let isLoading = true;
    const moment = { ...context, seed: context.options.seed, isUnseen: () => isLoading || context.isUnseen() };
    const playSound = (sound: unknown): void => {
      if (!isLoading) this.#played.push(checkedSound(sound, 'sound', file.names.sound, warn));
    };
    const warnOfCall: Warn = (message) => warn(message + this.#hintOfState(message));
    this.#copy = new Copy(file.script, host, moment, { warn: warnOfCall, playSound });
    isLoading = false;
    this.#memory = new Memory(file.script, this.#copy);
    this.#canvas = new Canvas(context.options.screen, warnOfCall);
    this.#checked = inputChecker(warn);
    const own = this.#copy.game;
    this.game = {
      ...own,
      start: (options) => this.#start(options),
      update: (state, input) => this.#update(state, input),
      draw: (state, frame) => this.#show(state, frame),
      outcome: () => this.#answers.outcome,
      status: own.status && (() => this.#answers.status as string),
      music: () => this.#answers.music,
      request: () => this.#answers.request,
      sounds: (_, after) => this.#sounds(after),
      news: (_, after) => own.news?.(this.#before, after) ?? [],
      wantsPause: (_, after) => own.wantsPause?.(this.#before, after) ?? false,
    };
  }

  check(state: unknown): number {
    const { status, outcome } = this.#answers;
    const told = hashOf(`${status} ${outcome?.headline} ${outcome?.score} ${portableFingerprint(state)}`);
    return outcome ? told : hashOf(this.#canvas.pixels, told);
  }

  wholeState(state: unknown): unknown {
    this.#checkState(state);
    // A game that has only ever given back the state that it was given may yet turn out to change it.
    const isWhole = this.#memory.isAllIn(state, this.#changesInPlace || !this.#hasGivenNewState);
    return isWhole ? JSON.parse(JSON.stringify(state)) : undefined;
  }

  carryOn(state: unknown): void {
    // This tick was drawn before it was saved, so whatever `draw` changes must not be changed again.
    this.#look(structuredClone(state));
  }

  #start(options: GameOptions): unknown {
    const given = this.#copy.game.start(options);
    this.#isStateUnset = given === undefined;
    const state = this.#isStateUnset ? {} : given;
    if (isThenable(state)) return state;
    this.#checkState(state);
    this.#look(state);
    return state;
  }

  #update(state: unknown, input: Input): unknown {
    const { game, timers } = this.#copy;
    const needsBefore = !this.#changesInPlace || game.sounds || game.news || game.wantsPause;
    const asItWas = needsBefore ? remember(state) : () => state;
    if (timers.hasBeenUsed) this.#copy.call('A timer', () => timers.fireDue());
    const after = this.#stateAfter(state, game.update(state, this.#checked(input)));
    if (after === undefined || isThenable(after)) return after;
    if (input.tick % stateCheckTicks === 0) this.#checkState(after);
    this.#look(after);
    this.#before = asItWas();
    this.#changesInPlace ||= this.#before !== state;
    this.#hasGivenNewState ||= after !== state;
    return after;
  }

  #stateAfter(state: unknown, given: unknown): unknown {
    if (!isObject(state) || isObject(given) || given === null) return given;
    if (given === undefined && !this.#changesInPlace && replacesItsState(this.#copy)) {
      throw broken(this.game, 'update', 'made a new state, but returned nothing. End it with: return state;');
    }
    // `(state) => state.x++` gives a number that is not meant as the state.
    this.#changesInPlace = true;
    return state;
  }

  #look(state: unknown): void {
    const { game } = this.#copy;
    const outcome = game.outcome?.(state);
    const isShown = !outcome || outcome.keepsPicture;
    this.#isDrawn = false;
    if (isShown) this.#draw(state);
    const status: unknown = game.status?.(state);
    const request = game.request?.(state);
    if (request !== undefined && this.#answers.request === undefined) this.#checkWork();
    if (outcome && outcome.score !== undefined && !Number.isFinite(outcome.score)) {
      this.warn('The score in outcome() is not a number, so it cannot be a high score.', { name: 'outcome' });
    }
    const music = isShown ? this.#music(game.music?.(state)) : undefined;
    this.#answers = {
      outcome,
      request,
      music,
      status: typeof status === 'number' ? String(status) : (status as string),
    };
  }

  #draw(state: unknown): void {
    const canvas = this.#canvas;
    const before = this.#isDrawWatched && this.#memory.fingerprint(state);
    canvas.clear();
    canvas.isOpen = true;
    const given: unknown = this.#copy.game.draw(state, canvas);
    canvas.isOpen = false;
    this.#isDrawn = true;
    if (before !== false) this.#drawChanges ||= before !== this.#memory.fingerprint(state);
    this.#isDrawWatched = false;
    this.#hasBeenLit ||= canvas.pixels.some(Boolean);
    if (!this.#hasBeenLit && (typeof given === 'string' || isPicture(given))) {
      const fix = isPicture(given) ? 'drawSprite(frame, sprite, x, y)' : 'drawText(frame, text, x, y)';
      this.warn(`What draw() returns is not shown. Draw it on the frame, as with ${fix}.`, { name: 'draw' });
    }
    if (canvas.isOverdrawn) this.#checkEdges();
  }

  #checkEdges(): void {
    const { width, height } = this.#canvas;
    if (!this.#hasBeenLit && this.context.tick() === blankTicks) {
      const message = `Nothing shows, because it is all drawn beyond the edge. x goes from 0 to ${width - 1}, and y from 0 to ${height - 1}.`;
      this.warn(message, { name: 'draw' });
    }
    if (!this.file.ignoresSize || (width >= usualSize.width && height >= usualSize.height)) return;
    this.warn(
      `This game draws beyond the edge of the ${width}x${height} display, so you see only its corner. Say what size it is meant for, by adding this to the game: size: { width: ${usualSize.width}, height: ${usualSize.height} }`,
      { name: 'draw' },
    );
  }

  /** On a display of another size or depth it draws again, unless drawing changes things. */
  #show(state: unknown, frame: Frame): void {
    if (!this.#isDrawn) this.#draw(state);
    const { width, height, depth } = this.#canvas;
    const isSame = frame.width === width && frame.height === height && frame.depth === depth;
    if (isSame || this.#drawChanges) return fitPicture(frame, this.#canvas);
    const played = [...this.#played];
    this.#isDrawWatched = true;
    this.#copy.game.draw(state, frame);
    this.#played = played;
  }

  #sounds(after: unknown): Sound[] {
    const { game } = this.#copy;
    const given: unknown = game.sounds?.(this.#before, after) || [];
    // One sound will do in place of a list, and a tune is itself a list.
    const list: unknown[] = Array.isArray(given) && typeof given[0]?.hertz === 'number' ? [given] : [given].flat();
    const sounds = list.filter(Boolean).map((sound) => this.#checkedSound(sound, 'sound'));
    return [...this.#played.splice(0), ...sounds].filter((sound) => sound !== undefined);
  }

  /** The same notes again are the same tune, which plays on. */
  #music(given: unknown): Sound | undefined {
    const { music } = this.#answers;
    if (!given || given === music) return given ? music : undefined;
    const wanted = this.#checkedSound(given, 'tune');
    return JSON.stringify(wanted) === JSON.stringify(music) ? music : wanted;
  }

  #checkedSound(given: unknown, kind: 'sound' | 'tune'): Sound | undefined {
    const name = kind === 'sound' ? 'sounds' : 'music';
    return checkedSound(given, kind, this.file.names[kind], (message) =>
      this.warn(message, { name, text: String(given) }),
    );
  }

  #hintOfState(message: string): string {
    if (!this.#isStateUnset || !/not (undefined|NaN)/.test(message) || !this.file.readsState) return '';
    return ' The state starts empty, unless start() returns one: start() { return { x: 3 }; }';
  }

  #checkState(state: unknown): void {
    const { keys = [], advice } = findNotPlain(state) ?? {};
    if (!advice) return;
    const name = keys.findLast((key) => !/^\d+$/.test(key)) ?? 'start';
    this.warn(`${advice} Until then, a saved game is lost when you change this file.`, { name });
  }

  #checkWork(): void {
    const words: string[] = String(Reflect.get(this.#copy.exported, 'work')).match(/(?<![\w$.])[\w$]+/g) ?? [];
    const name = this.#memory.changed.find((variable) => words.includes(variable));
    if (!name) return;
    const message = `work() runs apart from the game, so it does not see that "${name}" has changed. Put that in the request.`;
    this.warn(message, { name: 'work' });
  }
}
