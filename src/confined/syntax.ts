// Reads a stranger's text. It is only parsed here, and never run, but even that must be quick whatever it is.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { type AnyNode, getLineInfo, parse, type Position, type Program } from 'acorn';
import { transform } from 'sucrase/dist/esm/index.js';
import State from 'sucrase/dist/esm/parser/tokenizer/state.js';
import { messageOf } from '../core/errors.js';
import { childrenOf } from '../core/loop-guard.js';
import { syntaxAdvice } from '../own-games/hints.js';
import { Mistake } from '../own-games/mistakes.js';
import { limits } from './limits.js';

/** A file as JavaScript. Every line has kept its number. */
export interface Parsed {
  readonly code: string;
  readonly program: Program;
  /** As in a source map, from `code` to the file. */
  readonly mappings: string | readonly (readonly (readonly number[])[])[];
  mistakeAt(position: Position | undefined, message: string): Mistake;
}

const tooDeep = 'It has too many things inside one another to read. Split the longest expression up.';
/** The sum of the depths of its parts. A real game of the largest size has a few million. */
const mostDepth = 10_000_000;
const mostRereadCharacters = 20 * limits.codeCharacters;

/** Sucrase tries one reading and then another, which takes twice as long for each bracket of `(a = (a = (a = ...`. */
function withFewRereadings<Result>(read: () => Result): Result {
  const { prototype } = State;
  const { restoreFromSnapshot } = prototype;
  let reread = 0;
  prototype.restoreFromSnapshot = function (snapshot) {
    reread += 10 + this.pos - snapshot.pos;
    if (reread > mostRereadCharacters) throw new RangeError(tooDeep);
    restoreFromSnapshot.call(this, snapshot);
  };
  try {
    return read();
  } finally {
    prototype.restoreFromSnapshot = restoreFromSnapshot;
  }
}

function plainer(error: unknown, rest: string): string {
  const message = messageOf(error).replace(/^Error transforming .*?: | \(\d+:\d+\)$/g, '');
  if (error instanceof RangeError || /stack space/.test(message)) return tooDeep;
  if (/^[“”‘’]/.test(rest)) return `${message}. ${syntaxAdvice.curlyQuotes}`;
  if (rest.trim() === '') return `Unexpected end of file. ${syntaxAdvice.unclosed}`;
  if (rest.startsWith('export')) return `Unexpected "export". ${syntaxAdvice.unclosed}`;
  return message.replace(/^Unexpected token$/, `Unexpected "${/^(\w{1,20}|.)/su.exec(rest)?.[0]}"`);
}

const offsetOf = (error: unknown): number => Number(Reflect.get(Object(error), 'pos') ?? 0);

function isTooDeep(program: Program): boolean {
  let total = 0;
  for (let depth = 0, nodes: AnyNode[] = [program]; nodes.length > 0; nodes = nodes.flatMap(childrenOf)) {
    total += ++depth * nodes.length;
    if (total > mostDepth || depth > 1000) return true;
  }
  return false;
}

/** Throws a `Mistake` if it is not JavaScript, or TypeScript if the file's name says so. */
export function parseFile(path: string, text: string): Parsed {
  const mistakeIn = (line: number, column: number, message: string): Mistake =>
    new Mistake({ path, line, column: column + 1, text: text.split('\n', line)[line - 1] }, message);
  let code = text.replace(/^#!/, '//');
  let typeMappings: string | undefined;
  if (/\.[cm]?ts$/i.test(path)) {
    const at = (offset: number, message: string): Mistake => {
      const { line, column } = getLineInfo(text, offset);
      return mistakeIn(line, column, message);
    };
    // Sucrase would drop one in silence, along with the values in it.
    const namespace = /^(export )?namespace [\w.]+ ?\{/m.exec(code);
    if (namespace) throw at(namespace.index, 'A namespace cannot be used in the page. Use an object.');
    try {
      const options = { disableESTransforms: true, filePath: path, sourceMapOptions: { compiledFilename: path } };
      const stripped = withFewRereadings(() => transform(code, { ...options, transforms: ['typescript'] }));
      [code, typeMappings] = [stripped.code, stripped.sourceMap?.mappings];
    } catch (error) {
      throw at(offsetOf(error), plainer(error, text.slice(offsetOf(error))));
    }
  }

  const mistakeAt = (position: Position | undefined, message: string): Mistake => {
    if (!position) return new Mistake({ path }, message);
    const map = typeMappings && new TraceMap({ version: 3, sources: [path], names: [], mappings: typeMappings });
    const { column } = map ? originalPositionFor(map, position) : position;
    return mistakeIn(position.line, column ?? 0, message);
  };
  const tokens: number[][][] = [];
  let program: Program;
  try {
    program = parse(code, {
      ecmaVersion: 'latest',
      // As when esbuild compiles it, it may import and export without being strict.
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      locations: true,
      onToken({ loc }) {
        const { line = 1, column = 0 } = loc?.start ?? {};
        (tokens[line - 1] ??= []).push([column, 0, line - 1, column]);
      },
    });
  } catch (error) {
    throw mistakeAt(Reflect.get(Object(error), 'loc'), plainer(error, code.slice(offsetOf(error))));
  }
  if (isTooDeep(program)) throw mistakeAt(undefined, tooDeep);
  return { code, program, mappings: typeMappings ?? Array.from(tokens, (line = []) => line), mistakeAt };
}
