import { inspect, types } from 'node:util';
import { messageOf } from '../base/errors.js';

const longestMessage = 400;
const longestInstance = 240;
const longestData = 4000;
const summaryKeys = 6;

/** Such as a board or a timer, as opposed to data. */
function isInstance(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || Object.prototype.toString.call(value) !== '[object Object]') {
    return false;
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype !== null && Object.getPrototypeOf(prototype) !== null;
}

/** A result as the prompt shows it. Most Johnny-Five methods return their component, so those take one line. */
export function describeValue(value: unknown): string {
  if (types.isNativeError(value)) return `[${describeError(value)}]`;
  if (isInstance(value)) {
    const text = inspect(value, { depth: 1 });
    if (text.length <= longestInstance) return text;
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `${value.constructor.name} { ${[...keys.slice(0, summaryKeys), '...'].join(', ')} }`;
  }
  let text = '';
  for (const depth of [4, 2, 1, 0]) {
    text = inspect(value, { depth, maxStringLength: typeof value === 'string' ? null : longestData });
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
export function describeError(error: unknown, files: readonly string[] = []): string {
  if (!types.isNativeError(error)) return `Uncaught ${inspect(error, { depth: 0 }).slice(0, longestMessage)}`;
  const lines = messageOf(error).slice(0, longestMessage).split('\nRequire stack:', 1).join('').split('\n');
  const kind = /^(Arcade|Usage)Error$/.test(error.name) ? '' : `${error.name}: `;
  return `${placeIn(String(error.stack), files)}${kind}${lines.filter(Boolean).slice(0, 2).join('\n')}`;
}
