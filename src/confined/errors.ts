// What a game threw in QuickJS, as it would have been in Node, so that the same hints and places are found for it.
import { bundleName } from '../own-games/bundle.js';
import type { Thrown } from './replies.js';

/** QuickJS's words, and V8's. */
const wordings: readonly (readonly [RegExp, string])[] = [
  [/^'(.*)' is not defined$/, '$1 is not defined'],
  [/^cannot read property '(.*)' of (\w+)$/, "Cannot read properties of $2 (reading '$1')"],
  [/^cannot set property '(.*)' of (\w+)$/, "Cannot set properties of $2 (setting '$1')"],
  [/^'(.*)' is read-only$/, 'Assignment to constant "$1"'],
  [/^stack overflow$/, 'Maximum call stack size exceeded'],
  [/^(.*) is not initialized$/, "Cannot access '$1' before initialization"],
];

/** QuickJS has one name for all code that `eval` runs. */
export const inBundle = (stack: string): string => stack.replaceAll('<input>:', `${bundleName}:`);

export function errorFrom({ message, name, stack = '', field, isText }: Thrown): unknown {
  if (isText) return message;
  const [theirs = /^/, ours = ''] = wordings.find(([pattern]) => pattern.test(message)) ?? [];
  const kind = message === 'stack overflow' ? 'RangeError' : name;
  return Object.assign(new Error(message.replace(theirs, ours)), {
    name: kind ?? 'Error',
    stack: inBundle(stack),
    field,
  });
}
