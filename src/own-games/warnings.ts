import type { RunContext } from '../engine/program.js';
import type { Clue, Warn } from './mistakes.js';

export const mostWarnings = 10;

/** Gives each run of a file its `Warn`. Each thing is said once for each time that the file is saved. */
export function warner<Run extends Pick<RunContext, 'isUnseen'>>(
  tell: (message: string, clue: Clue, run: Run) => void,
): (run: Run) => Warn {
  const told = new Set<string>();
  return (run) => (message, clue) => {
    if (run.isUnseen() || told.has(message) || told.size >= mostWarnings) return;
    told.add(message);
    tell(message, clue ?? { stack: String(new Error().stack) }, run);
  };
}
