// A game in our own format, confined. Its text is read out here, and all of its code runs in sandboxes.
import * as z from 'zod';
import { messageOf } from '../core/errors.js';
import { assertGame } from '../engine/contract.js';
import type { Game } from '../engine/game.js';
import type { Program } from '../engine/program.js';
import type { Frame, Screen } from '../graphics/frame.js';
import { Mistake, Places } from '../own-games/mistakes.js';
import { programOf, type Runner } from '../own-games/program.js';
import type { Script } from '../own-games/script.js';
import { type Interpreter, Source } from '../own-games/source.js';
import { Machines } from '../sandbox/sandbox.js';
import { Cell, type CellSetup } from './cell.js';
import { compileFile } from './compile.js';
import { errorFrom } from './errors.js';
import type { GameText } from './index.js';
import { ConfinedInstance } from './instance.js';
import { limits } from './limits.js';
import { News } from './news.js';
import { listing, type Thrown } from './replies.js';
import { commandIn, resultOf, workshops } from './work.js';

export interface Listener extends Pick<Runner, 'onWarning'> {
  /** Hears of each mistake just before it is thrown. */
  failed(mistake: Mistake): Mistake;
}

/** A page has globals such as `name` and `status`, which QuickJS has not. */
const quickJs: Interpreter = { timesLoops: false, hasGlobal: (name) => /^[A-Z]/.test(name) && name in globalThis };

/** The copy of a game that is never played. There are few machines, so all the games in a menu take turns with one. */
class MenuCopy {
  static #latest: MenuCopy | undefined;
  readonly listed: z.output<typeof listing>;
  readonly #fitting = new Map<string, boolean>();
  #cell: Cell | undefined;
  #hasCoverFailed = false;

  constructor(
    private readonly machines: Machines,
    private readonly setup: CellSetup,
    private readonly given: [script: Script, name?: string],
  ) {
    this.listed = this.#open(setup).listed;
  }

  get #openCell(): Cell {
    // What it prints as it loads has been printed once.
    return this.#cell?.isOpen ? this.#cell : this.#open({ explain: this.setup.explain }).cell;
  }

  /** It throws only once, or one bad cover would keep the player out of the menu. */
  drawCover(frame: Frame, ticks: number): void {
    if (this.#hasCoverFailed) return;
    this.#hasCoverFailed = true;
    this.#openCell.paint('drawCover', frame, ticks);
    this.#hasCoverFailed = false;
  }

  fits({ width, height, depth }: Screen): boolean {
    const key = `${width} ${height} ${depth}`;
    const fits = this.#fitting.get(key) ?? this.#openCell.ask('fits', [{ width, height, depth }], z.boolean());
    this.#fitting.set(key, fits);
    return fits;
  }

  #open(setup: CellSetup): { cell: Cell; listed: MenuCopy['listed'] } {
    if (MenuCopy.#latest) MenuCopy.#latest.#cell?.close();
    MenuCopy.#latest = this;
    const cell = (this.#cell = new Cell(this.machines, setup));
    try {
      return { cell, listed: cell.ask('list', this.given, listing) };
    } catch (error) {
      cell.close();
      throw error;
    }
  }
}

const onlyInRuns = (): never => {
  throw new Error('A confined game is played through its program.');
};

function gameOf(machines: Machines, places: Places, name: string | undefined, { failed, onWarning }: Listener): Game {
  const { source } = places;
  const { script } = source;
  const news = new News();
  const explain = (thrown: Thrown): Mistake => failed(places.explain(errorFrom(thrown, source)) as Mistake);
  const workshop = { script, explain, print: (line: string) => news.add(line) };
  const copy = new MenuCopy(machines, workshop, [script, name]);
  const { outline, functions, fields } = copy.listed;
  const calls: Partial<Game> = {
    fits: (screen) => copy.fits(screen),
    drawCover: (frame, ticks) => copy.drawCover(frame, ticks),
    // For a host that has no other thread.
    work: (request) => commandIn(resultOf(machines, { script, request }, limits.callMs), workshop),
  };
  const game: unknown = {
    ...fields,
    name: name ?? fields.name,
    ...Object.fromEntries(Object.entries(calls).filter(([call]) => functions.includes(call))),
    ...{ start: onlyInRuns, update: onlyInRuns, draw: onlyInRuns },
  };
  assertGame(game);
  const program: Program = programOf(game, outline, places, {
    onWarning,
    instance(file, context, warn) {
      const moment = () => ({ tick: context.tick(), nowMs: context.now(), isUnseen: context.isUnseen() });
      const cell = new Cell(machines, { ...workshop, warn, moment });
      try {
        cell.ask('open', [file, context.options, name], z.unknown());
      } catch (error) {
        cell.close();
        throw error;
      }
      return new ConfinedInstance(cell, game, functions, context.isUnseen, news);
    },
  });
  workshops.set(program, workshop);
  return { ...game, program };
}

export async function loadOurs({ fileName, text, name }: GameText, listener: Listener): Promise<Game> {
  const machines = await Machines.load();
  let places: Places | undefined;
  let told: Mistake | undefined;
  const failed = (mistake: Mistake): Mistake => (told = listener.failed(mistake));
  try {
    places = new Places(new Source(compileFile(fileName, text), quickJs));
    return gameOf(machines, places, name, { ...listener, failed });
  } catch (cause) {
    if (cause === told) throw cause;
    const error = places?.explain(cause) ?? cause;
    throw failed(error instanceof Mistake ? error : new Mistake({ path: fileName }, messageOf(error), cause));
  }
}
