// Makes a bundle ready to run many times, and reads from its text what cannot be seen while it runs.
import { type AnyNode, parse, type Position } from 'acorn';
import { childrenOf, instrument, isFunction, namesIn } from '../core/loop-guard.js';
import type { Bundle } from './bundle.js';
import { lapName, type Script } from './script.js';

export interface Visit {
  readonly node: AnyNode;
  /** The outermost first. */
  readonly parents: readonly AnyNode[];
}

function visitsOf(node: AnyNode, parents: readonly AnyNode[] = [], visits: Visit[] = []): Visit[] {
  visits.push({ node, parents });
  const within = [...parents, node];
  for (const child of childrenOf(node)) visitsOf(child, within, visits);
  return visits;
}

function declaredBy(node: AnyNode): string[] {
  if (node.type === 'CatchClause') return namesIn(node.param);
  return [...('id' in node ? namesIn(node.id) : []), ...('params' in node ? node.params.flatMap(namesIn) : [])];
}

export function assignedBy(node: AnyNode): string[] {
  return /^(AssignmentExpression|For(In|Of)Statement)$/.test(node.type) && 'left' in node ? namesIn(node.left) : [];
}

function isTopLevel({ node, parents }: Visit): boolean {
  if (node.type !== 'VariableDeclarator') return parents.length === 1;
  const declaration = parents.at(-1);
  const isHoisted = declaration?.type === 'VariableDeclaration' && declaration.kind === 'var';
  return parents.length === 2 || (isHoisted && !parents.some(isFunction));
}

const makesScope = (node: AnyNode): boolean => isFunction(node) || /^(Block|For|Switch)/.test(node.type);

/** The name that a node gives a value to, as `x` in `x: 1`, `a.x = 1`, `let x` and `function x() {}`. */
export function nameGivenBy(node: AnyNode): string | undefined {
  const left = node.type === 'AssignmentExpression' ? node.left : undefined;
  const named =
    'key' in node ? node.key : 'id' in node ? node.id : left?.type === 'MemberExpression' ? left.property : left;
  return named?.type === 'Identifier' ? named.name : named?.type === 'Literal' ? String(named.value) : undefined;
}

/** What will run the code. */
export interface Interpreter {
  /** Its loops must look at the clock, since nothing else would stop one. */
  readonly timesLoops: boolean;
  hasGlobal(name: string): boolean;
}

const thisInterpreter: Interpreter = { timesLoops: true, hasGlobal: (name) => name in globalThis };

export class Source {
  /** Every part of the code, in order. */
  readonly visits: readonly Visit[];
  readonly script: Script;

  constructor(
    readonly bundle: Bundle,
    { timesLoops, hasGlobal }: Interpreter = thisInterpreter,
  ) {
    const source = bundle.code.replace(/^#!/, '//');
    const code = timesLoops
      ? instrument({ source, program: parse(source, { ecmaVersion: 'latest' }) }, () => `${lapName}()`)
      : source;
    const visits = visitsOf(parse(code, { ecmaVersion: 'latest', locations: true }));
    const nodes = visits.map(({ node }) => node);
    const declared = new Set(['exports', 'module', ...nodes.flatMap(declaredBy)]);
    this.visits = visits;
    const undeclared = [...new Set(nodes.flatMap(assignedBy))].filter(
      (name) => !declared.has(name) && !hasGlobal(name),
    );
    const own = visits.filter(isTopLevel).flatMap(({ node }) => ('id' in node ? namesIn(node.id) : []));
    const variables = [...new Set([...own, ...undeclared])];
    // A method's text starts at its name.
    const plain = visits.filter(
      ({ node, parents }) =>
        (isFunction(node) || /^(Class[DE]|Property$)/.test(node.type)) && !parents.some(makesScope),
    );
    const plainFunctions = plain.map(({ node }) => [node.start, node.end] as const);
    const hasSecrets = nodes.some(
      (node) => node.type === 'PrivateIdentifier' || (node.type === 'Identifier' && /^global(This)?$/.test(node.name)),
    );
    this.script = { path: bundle.path, code, variables, undeclared, plainFunctions, hasSecrets };
  }

  /** Where each part of the code that passes the test starts. */
  find(test: (node: AnyNode, parents: readonly AnyNode[]) => boolean): Position[] {
    return this.visits.flatMap(({ node, parents }) => (node.loc && test(node, parents) ? node.loc.start : []));
  }
}
