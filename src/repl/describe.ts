import { messageOf } from '../core/errors.js';
import type { Inspector } from './host.js';

const longestMessage = 400;
const longestInstance = 240;
const longestData = 4000;
const summaryKeys = 6;
const ownDescription = Symbol.for('nodejs.util.inspect.custom');

const isObject = (value: unknown): value is object => Object.prototype.toString.call(value) === '[object Object]';

/** Such as a board or a timer, as opposed to data. */
function isInstance(value: unknown): value is object {
  if (!isObject(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype !== null && Object.getPrototypeOf(prototype) !== null;
}

function describeInstance(value: object, { inspect }: Inspector): string {
  const text = inspect(value, { depth: 1 });
  if (text.length <= longestInstance) return text;
  const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
  return `${value.constructor.name} { ${[...keys.slice(0, summaryKeys), '...'].join(', ')} }`;
}

/** In a collection of components, such as `buttons`, each is shown as it would be alone. */
function withShortMembers(value: unknown, inspector: Inspector): unknown {
  if (!isObject(value)) return value;
  const members = Object.entries(Object.getOwnPropertyDescriptors(value));
  if (members.length === 0 || !members.every(([, member]) => isInstance(member.value))) return value;
  return Object.fromEntries(
    members.map(([name, member]) => [name, { [ownDescription]: () => describeInstance(member.value, inspector) }]),
  );
}

/** A result as the prompt shows it. Most Johnny-Five methods return their component, so those take one line. */
export function describeValue(result: unknown, inspector: Inspector): string {
  if (inspector.isError(result)) return `[${describeError(result, inspector)}]`;
  if (isInstance(result)) return describeInstance(result, inspector);
  const value = withShortMembers(result, inspector);
  let text = '';
  for (const depth of [4, 2, 1, 0]) {
    text = inspector.inspect(value, { depth, maxStringLength: typeof value === 'string' ? null : longestData });
    if (text.length <= longestData) break;
  }
  return text;
}

function placeIn(stack: string, files: readonly string[]): string {
  for (const frame of stack.split('\n')) {
    const file = files.find((name) => frame.includes(`${name}:`));
    const line = /:(\d+):\d+\)?$/.exec(frame)?.[1];
    if (file && line) return `${file}:${line}: `;
  }
  return '';
}

/** At most two lines and no stack. It starts with the file and line if it came from one of `files`. */
export function describeError(error: unknown, { inspect, isError }: Inspector, files: readonly string[] = []): string {
  if (!isError(error)) return `Uncaught ${inspect(error, { depth: 0 }).slice(0, longestMessage)}`;
  const lines = messageOf(error).slice(0, longestMessage).split('\nRequire stack:', 1).join('').split('\n');
  const kind = /^(ArcadeError|UsageError|Refusal)$/.test(error.name) ? '' : `${error.name}: `;
  return `${placeIn(String(error.stack), files)}${kind}${lines.filter(Boolean).slice(0, 2).join('\n')}`;
}
