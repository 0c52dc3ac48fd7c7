// A game's code, ready to run many times. It is plain data, so it can be run where there is no parser.
import { bundleName } from './bundle.js';

/** Every loop in the code calls this, unless something else limits its work. */
export const lapName = '$j5ArcadeLap';
/** `runScript` puts this many lines before the code. */
export const linesBefore = 1;

export interface Script {
  readonly path: string;
  readonly code: string;
  /** The names of its top-level variables. */
  readonly variables: readonly string[];
  /** Those of them that were given a value with no `let`. Each run has its own of these too. */
  readonly undeclared: readonly string[];
  /** Where in the code each function is that can see no variables but the top-level ones. */
  readonly plainFunctions: readonly (readonly [start: number, end: number])[];
  /** It may keep something where no variable leads. */
  readonly hasSecrets: boolean;
}

/** Runs the code afresh with these globals. Gives what reads the values of its `variables`. */
export function runScript(script: Script, globals: Readonly<Record<string, unknown>>): () => unknown[] {
  const names = [...Object.keys(globals), ...script.undeclared].join(', ');
  const ending = `;return () => [${script.variables.join(', ')}]; })(); })`;
  const text = `(function (${names}) { return (() => {\n${script.code}\n${ending}\n//# sourceURL=${bundleName}`;
  return (0, eval)(text).apply(globals['exports'], Object.values(globals));
}
