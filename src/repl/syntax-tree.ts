import type { AnyNode } from 'acorn';

const loops = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/** In the order of the source. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const values: unknown[] = Object.values(node).flat();
  return values.filter(isNode).sort((a, b) => a.start - b.start || b.end - a.end);
}

export function loopBodyOf(node: AnyNode): AnyNode | undefined {
  return loops.test(node.type) && 'body' in node && isNode(node.body) ? node.body : undefined;
}
