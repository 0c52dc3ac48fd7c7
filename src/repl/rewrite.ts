import type { AnyNode } from 'acorn';
import { instrument, namesIn } from '../core/loop-guard.js';
import type { Parsed } from './parse.js';

export interface Rewritten {
  /** An async function of the scope and a `LineMonitor`. Every line keeps its number. */
  readonly code: string;
  /** What it declares, and the globals that it assigns to. These must be in the scope before it runs. */
  readonly names: readonly string[];
  readonly hasLoop: boolean;
}

/** The expression statements that can be the last to run, and so give the result. */
function endingsOf(node: AnyNode | null | undefined): AnyNode[] {
  switch (node?.type) {
    case 'ExpressionStatement':
      return [node];
    case 'Program':
    case 'BlockStatement':
      return endingsOf(node.body.findLast(({ type }) => type !== 'EmptyStatement'));
    case 'IfStatement':
      return [node.consequent, node.alternate].flatMap(endingsOf);
    case 'TryStatement':
      return [node.block, node.handler?.body].flatMap(endingsOf);
    default:
      return [];
  }
}

/**
 * Makes a script run inside `with (scope)`, its top-level declarations turned into `var`, which there assigns to the
 * scope. So they outlive the line, can be declared again, and never replace a global that the game depends on.
 */
export function rewrite(parsed: Parsed): Rewritten {
  const { program } = parsed;
  const topLevel = new Set<AnyNode>(program.body);
  const declarators = program.body.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
  const uninitialised = new Set<AnyNode>(declarators.filter(({ init }) => !init));
  const endings = new Set(endingsOf(program));
  const functions = program.body.flatMap((node) => (node.type === 'FunctionDeclaration' ? [node.id.name] : []));
  const names = [...functions];
  let hasLoop = false;

  function lapOf(loop: AnyNode, isInFunction: boolean): string {
    hasLoop = true;
    return loop.type === 'ForOfStatement' && loop.await && !isInFunction ? 'await $line.wait()' : '$line.lap()';
  }

  function edit(text: string, node: AnyNode, isInFunction: boolean): string {
    if (node.type === 'AssignmentExpression') names.push(...namesIn(node.left).filter((name) => name in globalThis));
    if (isInFunction) return text;
    if (uninitialised.has(node)) return `${text} = undefined`;
    if (node.type === 'AwaitExpression') return `await $line.wait(${text.slice('await'.length)})`;
    if (endings.has(node)) return `$line.result = (${text.replace(/;$/, '')});`;
    if (node.type === 'FunctionDeclaration' && topLevel.has(node)) {
      // Left as it is, it would be this line's own, and its callers here would never see a later version.
      return `function $make_${node.id?.name}() { return ${text} }`;
    }
    if (node.type === 'ClassDeclaration' && node.id && topLevel.has(node)) {
      names.push(node.id.name);
      return `var ${node.id.name} = ${text};`;
    }
    if (node.type === 'VariableDeclaration' && (topLevel.has(node) || node.kind === 'var')) {
      names.push(...node.declarations.flatMap(({ id }) => namesIn(id)));
      return text.replace(/^(const|let)/, 'var');
    }
    return text;
  }

  const body = instrument(parsed, lapOf, edit).replace(/^#!/, '//');
  const hoisted = functions.map((name) => `$scope.${name} = $make_${name}();`).join('');
  // `$line` is bound inside the `with`, where looking it up costs nothing.
  const code = `(async function ($scope, $given) { with ($scope) { const $line = $given; ${hoisted}${body}\n} })`;
  return { code, names, hasLoop };
}
