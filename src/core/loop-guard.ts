// Stops a user's endless loop, at the prompt or in their game, before it takes the keyboard and the next save with it.
// Node's own timeout starts a thread for each call, which costs more than a whole tick, and cannot say where the loop is.
import type { AnyNode, Program } from 'acorn';
import type { Clock } from './clock.js';

const loops = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const functions = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression|StaticBlock)$/;
const pollMs = 50;

export const isFunction = (node: AnyNode): boolean => functions.test(node.type);

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/** In the order of the source. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const values: unknown[] = Object.values(node).flat();
  return values.filter(isNode).sort((a, b) => a.start - b.start || b.end - a.end);
}

/** The variables that a pattern such as `{ x, y: [a] }` sets. */
export function namesIn(pattern: AnyNode | null | undefined): string[] {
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

/**
 * The source, with the code that `lapOf` gives at the start of every loop's body. Every line keeps its number.
 * `edit` may change the text of any node, after that of its children.
 */
export function instrument(
  { source, program }: { readonly source: string; readonly program: Program },
  lapOf: (loop: AnyNode, isInFunction: boolean) => string,
  edit: (text: string, node: AnyNode, isInFunction: boolean) => string = (text) => text,
): string {
  function render(node: AnyNode, isInFunction: boolean): string {
    const loopBody = loops.test(node.type) && 'body' in node ? node.body : undefined;
    let text = '';
    let position = node.start;
    for (const child of childrenOf(node)) {
      // The key and the value of `{ a }` are the same text.
      if (child.start < position) continue;
      const part = render(child, isInFunction || isFunction(node));
      text += source.slice(position, child.start);
      text += child === loopBody ? `{${lapOf(node, isInFunction)};${part}}` : part;
      position = child.end;
    }
    return edit(text + source.slice(position, node.end), node, isInFunction);
  }
  return render(program, false);
}

export interface WatchdogOptions {
  readonly clock: Pick<Clock, 'now'>;
  readonly limitMs: number;
  /** Reading the clock costs more than a lap of most loops. */
  readonly lapsPerCheck: number;
  tooLong(): Error;
  /** Asked now and then for a reason to stop before the limit. */
  interruption?(): Error | undefined;
}

/** Times one run of instrumented code, from now. Once it has thrown it throws on every lap, so no `catch` can go on. */
export class Watchdog {
  readonly startMs: number;
  readonly #options: WatchdogOptions;
  #laps = 0;
  #polledMs: number;
  #interruption: Error | undefined;

  constructor(options: WatchdogOptions) {
    this.#options = options;
    this.startMs = this.#polledMs = options.clock.now();
  }

  lap(): void {
    if (++this.#laps < this.#options.lapsPerCheck) return;
    const { clock, limitMs, tooLong, interruption } = this.#options;
    const nowMs = clock.now();
    if (nowMs - this.startMs > limitMs) throw tooLong();
    if (nowMs - this.#polledMs > pollMs) {
      this.#polledMs = nowMs;
      this.#interruption ??= interruption?.();
    }
    if (this.#interruption) throw this.#interruption;
    this.#laps = 0;
  }
}
