// A game in our own format, confined. Its text is read out here, and all of its code runs in sandboxes.
import * as z from 'zod';
import { assertGame } from '../engine/contract.js';
import type { Game } from '../engine/game.js';
import type { Screen } from '../graphics/frame.js';
import { Mistake, Places } from '../own-games/mistakes.js';
import { programOf, type Runner } from '../own-games/program.js';
import { type Interpreter, Source } from '../own-games/source.js';
import { Machines } from '../sprig/sandbox/sandbox.js';
import { Cell } from './cell.js';
import { compileFile } from './compile.js';
import type { GameText } from './index.js';
import { ConfinedInstance } from './instance.js';
import { limits } from './limits.js';
import { listing } from './replies.js';
import { scripts, workIn } from './work.js';

export interface Listener extends Pick<Runner, 'onWarning'> {
  /** Hears of each mistake just before it is thrown. */
  failed(mistake: Mistake): Mistake;
}

/** A page has globals such as `name` and `status`, which QuickJS has not. */
const quickJs: Interpreter = { timesLoops: false, hasGlobal: (name) => /^[A-Z]/.test(name) && name in globalThis };

/** There are few machines, so all the games in a menu take turns with one, for their `fits` and `drawCover`. */
let menuCopy: { readonly owner: object; readonly cell: Cell } | undefined;

const onlyInRuns = (): never => {
  throw new Error('A confined game is played through its program.');
};

export async function loadOurs({ fileName, text, name }: GameText, { failed, onWarning }: Listener): Promise<Game> {
  const machines = await Machines.load();
  let places: Places | undefined;
  const told = new WeakSet<Mistake>();
  const explain = (error: unknown): Mistake => {
    const explained = places?.explain(error) ?? error;
    const mistake =
      explained instanceof Mistake
        ? explained
        : new Mistake({ path: fileName }, String(Object(explained).message), error);
    if (!told.has(mistake)) told.add(failed(mistake));
    return mistake;
  };

  try {
    const source = new Source(compileFile(fileName, text), quickJs);
    const { script } = source;
    places = new Places(source);
    /** What it printed as it loaded is shown when it is first played. */
    const printed: string[] = [];
    const openForMenu = (print?: (line: string) => void): { cell: Cell; listed: z.output<typeof listing> } => {
      menuCopy?.cell.close();
      menuCopy = undefined;
      const cell = new Cell(machines, { explain, print });
      menuCopy = { owner: {}, cell };
      const listed = cell.ask('list', [script, name], listing);
      menuCopy = { owner: source, cell };
      return { cell, listed };
    };
    const forMenu = (): Cell =>
      menuCopy?.owner === source && menuCopy.cell.isOpen ? menuCopy.cell : openForMenu().cell;
    const { outline, functions, fields } = openForMenu((line) => printed.push(line)).listed;

    const fitting = new Map<string, boolean>();
    const fits = ({ width, height, depth }: Screen): boolean => {
      const key = `${width} ${height} ${depth}`;
      if (!fitting.has(key)) fitting.set(key, forMenu().ask('fits', [{ width, height, depth }], z.boolean()));
      return fitting.get(key) === true;
    };
    const calls: Partial<Game> = {
      fits,
      drawCover: (frame, ticks) => forMenu().paint('drawCover', frame, ticks),
      work: (request) => workIn(machines, { script, request }, { explain, firstMs: limits.callMs }),
    };
    const game = {
      ...fields,
      name: name ?? fields.name,
      ...Object.fromEntries(Object.entries(calls).filter(([call]) => functions.includes(call))),
      ...{ start: onlyInRuns, update: onlyInRuns, draw: onlyInRuns },
    };
    assertGame(game);

    const program = programOf(game, outline, places, {
      onWarning,
      instance(file, context, warn) {
        const lines = context.isUnseen() ? [] : printed.splice(0);
        const moment = () => ({ tick: context.tick(), nowMs: context.now(), isUnseen: context.isUnseen() });
        const cell = new Cell(machines, { explain, warn, moment, print: (line) => lines.push(line) });
        try {
          cell.ask('open', [file, context.options, name], z.unknown());
        } catch (error) {
          cell.close();
          throw error;
        }
        return new ConfinedInstance(cell, game, functions, lines);
      },
    });
    scripts.set(program, script);
    return { ...(game as Game), program };
  } catch (error) {
    throw explain(error);
  }
}
