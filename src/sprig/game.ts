// A Sprig game as one of ours. The engine then gives it pause, the menu, replays and resume.
import { anyScreen, colourLeds, colourScreen, type Game } from '../engine/game.js';
import { type Input, ticksPerSecond } from '../engine/input.js';
import { hashOf, type Instance, type RunContext } from '../engine/program.js';
import { drawScene, fitsOn } from './draw/index.js';
import { inCharacters } from './draw/characters.js';
import { textOf } from './draw/words.js';
import { sprigHeader } from './header.js';
import {
  keyBindings,
  type KeyMap,
  keyMapFor,
  keysInBrief,
  keysInWords,
  keysNamedIn,
  keysPressed,
  labelsOf,
} from './keys.js';
import { Fault, Machines, type SandboxSetup } from '../sandbox/sandbox.js';
import { type Scene, sprigScreen } from './scene.js';
import { Session } from './session.js';

export interface SprigSource {
  /** What its saves and replays are kept under. */
  readonly name: string;
  readonly code: string;
  /** Words a fault for the player, with the file and its line. After some, the game goes on. */
  explain(fault: Fault, goesOn?: boolean): Error;
}

/** The state of one run. */
export interface SprigPlay {
  readonly session: Session;
  readonly keys: KeyMap;
  /** What it has printed since the last update. */
  readonly printed: string[];
}

/** For a bracket left open, QuickJS blames one that is put after the game's last line, and is in nobody's file. */
function withinFile(fault: Fault, code: string): Fault {
  if (!fault.message.startsWith('SyntaxError') || (fault.line ?? 0) <= code.split('\n').length) return fault;
  const message = 'SyntaxError: the file ends too soon. Check that every { and ( has its } and ).';
  return new Fault(message, code.trimEnd().split('\n').length);
}

/** Starts the game once, unseen, to learn its first map and its keys. Throws a `Fault` if there is nothing to play. */
function firstLook(machines: Machines, code: string): { scene: Scene; usedKeys: string } {
  const faults: Fault[] = [];
  const session = new Session(machines, code, { seed: 0, epochMs: 0, print() {}, onFault: (it) => faults.push(it) });
  try {
    const { scene, usedKeys } = session;
    // On Sprig's site too, a game that throws as it starts goes on with whatever it had set up by then.
    if (faults[0] && scene.view.tiles.length + scene.view.texts.length === 0) throw withinFile(faults[0], code);
    return { scene, usedKeys: usedKeys + keysNamedIn(code) };
  } finally {
    session.close();
  }
}

/** Loads QuickJS, if this is the first. A game that cannot start is refused, with what `explain` makes of its fault. */
export async function loadSprigGame({ name, code, explain }: SprigSource): Promise<Game<SprigPlay>> {
  const machines = await Machines.load();
  const explained = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw error instanceof Fault ? explain(error) : error;
    }
  };
  const { scene: opening, usedKeys } = explained(() => firstLook(machines, code));
  const { title, author } = sprigHeader(code);

  function instance({ options, notify, isUnseen }: RunContext): Instance<SprigPlay> {
    const keys = keyMapFor(usedKeys, options.controls);
    const mapping = keysInWords(keys, options.controls);
    const printed: string[] = [];
    const setup: SandboxSetup = {
      seed: options.seed,
      epochMs: options.startMs ?? 0,
      print: (line) => isUnseen() || printed.push(line),
      onFault: (fault) => notify(explain(fault, true).message),
    };
    const session = explained(() => new Session(machines, code, setup));
    const update = (play: SprigPlay, input: Input): SprigPlay => {
      // The engine says it only once.
      notify(mapping);
      explained(() => session.play(keysPressed(keys, input), ((input.tick + 1) * 1000) / ticksPerSecond));
      return play;
    };
    return {
      game: { ...game, start: () => ({ session, keys, printed }), update },
      check: () => session.check,
      free: () => session.close(),
    };
  }

  const onlyInRuns = (): never => {
    throw new Error('A Sprig game is played through its program.');
  };
  const game: Game<SprigPlay> = {
    name,
    title: title ?? name,
    summary: author ? `A Sprig game by ${author}` : 'A Sprig game',
    program: { source: hashOf(code).toString(16), instance },
    start: onlyInRuns,
    update: onlyInRuns,
    draw: ({ session }, frame) => drawScene(session.scene, frame),
    inCharacters: ({ session }) => inCharacters(session.scene),
    status: ({ session, keys }) => textOf(session.scene) || keysInBrief(keys),
    sounds: (_, { session }) => session.tunes.takeSounds(),
    music: ({ session }) => session.tunes.musicAt(session.nowMs),
    news: (_, { printed }) => printed.splice(0),
    playsOn: [colourScreen, anyScreen, colourLeds, 'web'],
    webSize: sprigScreen,
    fits: (screen) => fitsOn(opening, screen),
    canShow: ({ session }, screen) => fitsOn(session.scene, screen),
    turnBased: !/\b(setInterval|setTimeout|requestAnimationFrame)\b/.test(code),
    keys: keyBindings,
    keyLabels: ({ keys }) => labelsOf(keys),
  };
  return game;
}
