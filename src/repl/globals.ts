import five from 'johnny-five';
import type { ArcadeConsole } from '../app/console.js';
import type { NamedFiles } from '../app/host.js';
import { pokePicture } from '../app/pictures.js';
import { watchStats } from '../app/stats.js';
import { knownName, wholeNumberBelow } from '../core/checks.js';
import { actions, allActions } from '../core/controls.js';
import { ArcadeError } from '../core/errors.js';
import { quoted } from '../core/text.js';
import { colourFrom } from '../graphics/colour.js';
import { textPicture } from '../graphics/text-picture.js';
import { partTypes } from '../parts/index.js';
import { pathFrom, scalingIn } from '../pictures/request.js';
import { adopting } from './adopt.js';
import { helpText } from './help.js';
import { liveBoardClasses, liveFirmata } from './live-board.js';
import { liveLibrary } from './live-library.js';
import { paint } from './paint.js';

function arcadeGlobal(arcade: ArcadeConsole, { log, files }: ReplHooks): object {
  const { engine, parts, setup } = arcade;
  const displayNamed = (name: unknown) => parts.displays.get(knownName('display', name, [...parts.displays.keys()]));
  return {
    get state() {
      return engine.state;
    },
    /** Several names are held together. */
    press(first: unknown, ...others: unknown[]) {
      arcade.controls.scriptTap(...[first, ...others].map((name) => knownName('button', name, allActions)));
    },
    hold: (name: unknown, isDown: unknown) => arcade.userControls.hold(name, isDown),
    axis: (name: unknown, position: unknown) => arcade.userControls.axis(name, position),
    use: (components: unknown) => arcade.userControls.use(components),
    pause: () => engine.pause(),
    resume: () => engine.resume(),
    restart: () => engine.restart(),
    /** One of the user's games may have to be loaded first, and then this gives a promise. */
    play(game: unknown) {
      const { catalogue } = engine;
      if (typeof game !== 'string' || !catalogue.listing(game) || catalogue.ready(game)) return engine.play(game);
      return catalogue.load(game).then((loaded) => engine.play(loaded));
    },
    poke(name: unknown, x: unknown, y: unknown, colour: unknown = 'white') {
      const display = displayNamed(name);
      if (!display) return;
      const { width, height } = display.chip.screen;
      display.pokes.set(wholeNumberBelow(width, x, 'x'), wholeNumberBelow(height, y, 'y'), colourFrom(colour));
    },
    paint(name: unknown, draw: unknown) {
      const display = displayNamed(name);
      if (display) paint(display, draw);
    },
    show(name: unknown, file: unknown, options?: unknown) {
      const display = displayNamed(name);
      if (!display) return undefined;
      const { width, height, depth } = display.chip.screen;
      const request = { screen: { width, height, depth }, scaling: scalingIn('arcade.show', options) };
      return files.picture(pathFrom(file), request).then((animation) => pokePicture(arcade, display, animation));
    },
    clear() {
      for (const { pokes } of parts.displays.values()) pokes.clear();
    },
    idle: () => arcade.idle(),
    sent: () => arcade.linked.transport.userWrites.sent(),
    skip: () => arcade.linked.transport.userWrites.skip(),
    print(name: unknown = engine.playedOn) {
      const shown = arcade.shown(knownName('display', name, [...new Set([...parts.displays.keys(), engine.playedOn])]));
      if (shown) log(textPicture(shown.picture, Math.floor(shown.fullLevel / 2)).join('\n'));
    },
    stats: watchStats(arcade),
    help: () => log(helpText(setup.rig, arcade.uno !== undefined)),
    get virtual() {
      return arcade.uno;
    },
    get faults() {
      if (arcade.uno) return arcade.uno.faults;
      throw new ArcadeError('Only a virtual board has faults to switch on. Start with --virtual, or pull the cable.');
    },
  };
}

export interface ReplHooks {
  log(text: string): void;
  inject(values: object): void;
  quit?(): void;
  readonly files: Pick<NamedFiles, 'picture'>;
  /** What this package exports. */
  readonly library?: object;
}

const partsBehindGlobals = {
  ...Object.fromEntries(partTypes.flatMap(({ repl, title }) => (repl ? [[repl.global, title]] : []))),
  ...Object.fromEntries(actions.map((name) => [`buttons.${name}`, `button ${name}`])),
  'pots.x': 'pot x',
  'pots.y': 'pot y',
};

function absentParts(components: object, rigName: string): Record<string, string> {
  const valueAt = (path: string): unknown =>
    path.split('.').reduce<unknown>((owner, name) => Reflect.get(Object(owner), name), components);
  const fix = 'arcade.help() shows what it has, and --rig chooses another.';
  return Object.fromEntries(
    Object.entries(partsBehindGlobals)
      .filter(([path]) => valueAt(path) === undefined)
      .map(([path, part]) => [path, `The rig ${quoted(rigName)} has no ${part}. ${fix}`]),
  );
}

/** What the prompt starts with. */
export interface PromptGlobals {
  /** Getters stay live. */
  readonly globals: object;
  /** What `require` gives for these names, in place of any installed copy. */
  readonly modules?: Readonly<Record<string, unknown>>;
  /** What to say when one of these globals is used, which the rig leaves undefined. */
  readonly absent?: Readonly<Record<string, string>>;
}

export function replScope(arcade: ArcadeConsole, hooks: ReplHooks): PromptGlobals {
  const { inject, quit, library = {} } = hooks;
  const board = Object.assign(arcade.linked.board, { repl: { inject, close: quit } });
  arcade.linked.transport.userWrites.skippingAdvice = ' arcade.skip() drops what is waiting.';
  const packages = [
    ['five', 'johnny-five', { ...five, ...liveBoardClasses(arcade.linked) }] as const,
    ...partTypes.flatMap((type) => type.packages ?? []),
  ].map(([global, name, value]) => [global, name, adopting(value, arcade.parts.adoptions)] as const);
  const libraries = Object.fromEntries(packages.map(([global, , value]) => [global, value]));
  const components = { board, ...arcade.parts.globals };
  return {
    globals: { ...libraries, ...components, arcade: arcadeGlobal(arcade, hooks) },
    modules: {
      ...Object.fromEntries(packages.map(([, name, value]) => [name, value])),
      firmata: liveFirmata(arcade.linked),
      'j5-arcade': liveLibrary(library, { five: libraries['five'], board }),
    },
    absent: absentParts(components, arcade.setup.rig.name),
  };
}
