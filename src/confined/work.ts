// A confined game's slow work, which a host may do in another thread.
import { about } from '../engine/contract.js';
import type { WorkRequest } from '../engine/game-run.js';
import type { Command, Json } from '../engine/input.js';
import type { Script } from '../own-games/script.js';
import { Machines } from '../sprig/sandbox/sandbox.js';
import { Cell, type CellSetup } from './cell.js';
import { limits } from './limits.js';
import { workAnswer } from './replies.js';

/** Plain data, which can be posted to a worker. */
export interface WorkOrder {
  readonly script: Script;
  readonly request: Json;
  readonly seed?: number;
  readonly startMs?: number;
}

/** By the program of each game that has been loaded. */
export const scripts = new WeakMap<object, Script>();

/** Undefined unless the game is a confined one in our format. */
export function workOrderFor({ game, request, options }: WorkRequest): WorkOrder | undefined {
  const script = game.program && scripts.get(game.program);
  return script && { script, request, seed: options?.seed, startMs: options?.startMs };
}

export function workIn(machines: Machines, { script, request, seed, startMs }: WorkOrder, setup: CellSetup): Command {
  const cell = new Cell(machines, setup);
  try {
    const command = cell.ask('work', [script, { seed, startMs }, request], workAnswer);
    if (command) return command;
    const message = `It made a request, so its work() should give a command of at most ${limits.dataCharacters / 1000} kB, such as { type: 'move' }.`;
    throw setup.explain(about('work', new Error(message)));
  } finally {
    cell.close();
  }
}

export async function doConfinedWork(order: WorkOrder): Promise<Command> {
  return workIn(await Machines.load(), order, { explain: (error) => error, firstMs: limits.workMs });
}
