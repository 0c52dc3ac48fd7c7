// Makes a bundle ready to run many times, and reads from its text what cannot be seen while it runs.
import { type AnyNode, parse, type Position } from 'acorn';
import { childrenOf, instrument, isFunction } from '../core/loop-guard.js';
import { type Bundle, bundleName } from './bundle.js';

/** Every loop in the code calls this. */
export const lapName = '$j5ArcadeLap';
/** `run` puts this many lines before the code. */
export const linesBefore = 1;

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

/** The variables that a pattern such as `{ x, y: [a] }` sets. */
function namesIn(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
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

export class Source {
  /** Every part of the code, in order. */
  readonly visits: readonly Visit[];
  /** The names of its top-level variables. */
  readonly variables: readonly string[];
  /** Those of them that were given a value with no `let`. Each run has its own of these too. */
  readonly undeclared: readonly string[];
  /** The text of each function that can see no variables but the top-level ones. */
  readonly plainFunctions: ReadonlySet<string>;
  /** It may keep something where no variable leads. */
  readonly hasSecrets: boolean;
  readonly #code: string;

  constructor(readonly bundle: Bundle) {
    const source = bundle.code.replace(/^#!/, '//');
    const code = instrument({ source, program: parse(source, { ecmaVersion: 'latest' }) }, () => `${lapName}()`);
    const visits = visitsOf(parse(code, { ecmaVersion: 'latest', locations: true }));
    const nodes = visits.map(({ node }) => node);
    const declared = new Set(['exports', 'module', ...nodes.flatMap(declaredBy)]);
    this.#code = code;
    this.visits = visits;
    this.undeclared = [...new Set(nodes.flatMap(assignedBy))].filter(
      (name) => !declared.has(name) && !(name in globalThis),
    );
    const own = visits.filter(isTopLevel).flatMap(({ node }) => ('id' in node ? namesIn(node.id) : []));
    this.variables = [...new Set([...own, ...this.undeclared])];
    // A method's text starts at its name.
    const plain = visits.filter(
      ({ node, parents }) =>
        (isFunction(node) || /^(Class[DE]|Property$)/.test(node.type)) && !parents.some(makesScope),
    );
    this.plainFunctions = new Set(plain.map(({ node }) => code.slice(node.start, node.end)));
    this.hasSecrets = nodes.some(
      (node) => node.type === 'PrivateIdentifier' || (node.type === 'Identifier' && /^global(This)?$/.test(node.name)),
    );
  }

  /** Runs the code afresh with these globals. Gives what reads the values of its `variables`. */
  run(globals: Readonly<Record<string, unknown>>): () => unknown[] {
    const names = [...Object.keys(globals), ...this.undeclared].join(', ');
    const ending = `;return () => [${this.variables.join(', ')}]; })(); })`;
    const text = `(function (${names}) { return (() => {\n${this.#code}\n${ending}\n//# sourceURL=${bundleName}`;
    return (0, eval)(text).apply(globals['exports'], Object.values(globals));
  }

  /** Where each part of the code that passes the test starts. */
  find(test: (node: AnyNode, parents: readonly AnyNode[]) => boolean): Position[] {
    return this.visits.flatMap(({ node, parents }) => (node.loc && test(node, parents) ? node.loc.start : []));
  }
}
