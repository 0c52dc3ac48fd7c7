// A confined game's slow work, which a host may do in another thread.
import type { WorkRequest } from '../engine/game-run.js';
import type { Command, Json } from '../engine/input.js';
import type { Script } from '../own-games/script.js';
import { Machines } from '../sandbox/sandbox.js';
import { Cell, type CellSetup } from './cell.js';
import { limits } from './limits.js';
import { type Thrown, workAnswer } from './replies.js';

/** This and the result are plain data, which can be posted to a worker and back. */
export interface WorkOrder {
  readonly script: Script;
  readonly request: Json;
  readonly seed?: number;
  readonly startMs?: number;
}

export interface WorkResult {
  readonly command?: Command;
  readonly error?: Thrown;
  readonly printed: readonly string[];
}

export interface Workshop extends Pick<CellSetup, 'explain' | 'print'> {
  readonly script: Script;
}

/** By the program of each game that has been loaded. */
export const workshops = new WeakMap<object, Workshop>();

export function resultOf(machines: Machines, order: WorkOrder, mostMs: number): WorkResult {
  const { script, request, seed, startMs } = order;
  const printed: string[] = [];
  let error: Thrown | undefined;
  const cell = new Cell(machines, {
    explain: (thrown) => (error = thrown),
    print: (line) => printed.push(line),
    firstMs: mostMs,
  });
  try {
    return { command: cell.ask('work', [script, { seed, startMs }, request], workAnswer), printed };
  } catch (thrown) {
    if (thrown !== error) throw thrown;
    return { error, printed };
  } finally {
    cell.close();
  }
}

/** Throws what went wrong, with its line. */
export function commandIn({ command, error, printed }: WorkResult, { explain, print }: Workshop): Command {
  for (const line of printed) print?.(line);
  if (command) return command;
  const message = `It made a request, so its work() should give a command of at most ${limits.dataCharacters / 1000} kB, such as { type: 'move' }.`;
  throw explain(error ?? { message, field: 'work' });
}

/** For the other thread to call. */
export async function doConfinedWork(order: WorkOrder): Promise<WorkResult> {
  return resultOf(await Machines.load(), order, limits.workMs);
}

/** Undefined unless the game is a confined one in our format. `send` has `doConfinedWork` called in another thread. */
export function confinedWork(
  { game, request, options }: WorkRequest,
  send: (order: WorkOrder) => Promise<WorkResult> = doConfinedWork,
): Promise<Command> | undefined {
  const workshop = game.program && workshops.get(game.program);
  if (!workshop) return undefined;
  const order = { script: workshop.script, request, seed: options?.seed, startMs: options?.startMs };
  return send(order).then((result) => commandIn(result, workshop));
}
