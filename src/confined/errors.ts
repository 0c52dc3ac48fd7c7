// What a game threw in QuickJS, as it would have been in Node, so that the same hints and places are found for it.
import type { AnyNode } from 'acorn';
import { isFunction } from '../core/loop-guard.js';
import { bundleName } from '../own-games/bundle.js';
import { linesBefore } from '../own-games/script.js';
import { assignedBy, type Source } from '../own-games/source.js';
import type { Thrown } from './replies.js';

/** QuickJS's words, and V8's. */
const wordings: readonly (readonly [RegExp, string])[] = [
  [/^'(.*)' is not defined$/, '$1 is not defined'],
  [/^cannot read property '(.*)' of (\w+)$/, "Cannot read properties of $2 (reading '$1')"],
  [/^cannot set property '(.*)' of (\w+)$/, "Cannot set properties of $2 (setting '$1')"],
  [/^stack overflow$/, 'Maximum call stack size exceeded'],
  [/^(.*) is not initialized$/, "Cannot access '$1' before initialization"],
];

/** QuickJS has one name for all code that `eval` runs. */
export const inBundle = (stack: string): string => stack.replaceAll('<input>:', `${bundleName}:`);

const textOf = (source: Source, { start, end }: AnyNode): string =>
  source.script.code.slice(start, Math.min(end, start + 60));

/** Where QuickJS last was in the game's own code, as an offset into that. */
function offsetIn({ script }: Source, stack: string): number {
  const [, line = 0, column = 0] = /<input>:(\d+):(\d+)/.exec(stack)?.map(Number) ?? [];
  const before = script.code.split('\n', Math.max(0, line - 1 - linesBefore));
  return before.reduce((sum, { length }) => sum + length + 1, column - 1);
}

/** QuickJS knows only the last call that it made, so a loop that calls nothing is looked for after that. */
function stackOfLoop(stack: string, source: Source): string {
  const offset = offsetIn(source, stack);
  const holdsIt = ({ start, end }: AnyNode): boolean => start <= offset && offset < end;
  const within = source.visits.findLast(({ node }) => isFunction(node) && holdsIt(node))?.node;
  const loops = source.visits
    .filter(({ node, parents }) => /^(For|While|DoWhile)/.test(node.type) && parents.findLast(isFunction) === within)
    .map(({ node }) => node)
    .filter(({ end }) => end > offset);
  const hasNoCount = (loop: AnyNode): boolean => 'test' in loop && !('update' in loop && loop.update);
  const start = loops.some(holdsIt) ? undefined : (loops.find(hasNoCount) ?? loops[0])?.loc?.start;
  return start ? `<input>:${start.line + linesBefore}:${start.column + 1}` : stack;
}

/** QuickJS does not say what was not a function, or where a constant was set, so the code is looked at. */
function inMoreDetail(message: string, stack: string, source: Source): { message: string; stack: string } {
  if (message.endsWith('a loop that never ends.')) return { message, stack: stackOfLoop(stack, source) };
  const offset = offsetIn(source, stack);
  const nodes = source.visits.map(({ node }) => node);
  if (message === 'not a function' && /^[^\n]*<input>/.test(stack)) {
    // The place is that of the call's opening bracket.
    const call = nodes.findLast(
      (node) =>
        node.type === 'CallExpression' && node.callee.end <= offset && offset < (node.arguments[0]?.start ?? node.end),
    );
    if (call?.type === 'CallExpression') return { message: `${textOf(source, call.callee)} is not a function`, stack };
  }
  const [, constant] = /^'(.*)' is read-only$/.exec(message) ?? [];
  const sets = (node: AnyNode): boolean =>
    (node.type === 'UpdateExpression' && node.argument.type === 'Identifier'
      ? [node.argument.name]
      : assignedBy(node)
    ).includes(constant ?? '');
  const setters = nodes.filter(sets);
  const { line, column = 0 } = (setters.find(({ end }) => end > offset) ?? setters[0])?.loc?.start ?? {};
  if (line === undefined) return { message, stack };
  return { message: 'Assignment to constant variable', stack: `<input>:${line + linesBefore}:${column + 1}` };
}

export function errorFrom(thrown: Thrown, source: Source): unknown {
  if (thrown.isText) return thrown.message;
  const { message, stack } = inMoreDetail(thrown.message, thrown.stack ?? '', source);
  const [theirs = /^/, ours = ''] = wordings.find(([pattern]) => pattern.test(message)) ?? [];
  const name = message === 'stack overflow' ? 'RangeError' : (thrown.name ?? 'Error');
  return Object.assign(new Error(message.replace(theirs, ours)), { name, stack: inBundle(stack), field: thrown.field });
}
