import { boards, pinName } from '../boards/index.js';
import { listed } from '../core/text.js';
import type { Line, PinWriter } from '../parts/part.js';
import { partsOf, type Rig, usualTypes } from './rig.js';

const commentColumn = 24;

function written([key, value, comment]: Line, indent = ''): string[] {
  if (value === undefined) return [];
  const text = `${indent}${key}: ${value}`.trimEnd();
  return [comment ? `${text.padEnd(commentColumn)} # ${comment}` : text];
}

function section(name: string, lines: readonly Line[]): string[] {
  const body = lines.flatMap((line) => written(line, '  '));
  return body.length > 0 ? ['', `${name}:`, ...body] : [];
}

/** Several of a kind are a list, with a dash before the first line of each. */
function sections(name: string, parts: readonly (readonly Line[])[]): string[] {
  if (parts.length < 2) return section(name, parts.flat());
  const item = (lines: readonly Line[]): string[] =>
    lines.flatMap((line) => written(line, '    ')).map((text, index) => (index > 0 ? text : `  - ${text.trim()}`));
  return ['', `${name}:`, ...parts.flatMap(item)];
}

/** Escaped, since the reader straightens a word processor's dashes, quotes and spaces. */
function scalar(text: string): string {
  if (/^[a-z][\w-]*$/i.test(text)) return text;
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A rig as a file for people to read and edit. `parseRig` gives the same rig back. */
export function rigToYaml(rig: Rig): string {
  const { board } = rig;
  const pin: PinWriter = (number) =>
    number === undefined || [`D${number}`, `pin ${number}`].includes(pinName(board, number))
      ? number
      : pinName(board, number);
  return [
    '# A j5-arcade rig: what is wired where. "j5-arcade wiring" checks it and lists every wire.',
    'version: 1',
    `name: ${scalar(rig.name)}`,
    ...written(['board', board, listed(Object.keys(boards))]),
    ...section('power', [
      ['maxMilliamps', rig.power.maxMilliamps, 'for the whole rig; raise it with an outside supply'],
    ]),
    ...usualTypes.flatMap(({ key }) =>
      sections(
        key,
        partsOf(rig).flatMap(({ type, config }) => (type.key === key ? [type.write(config, pin)] : [])),
      ),
    ),
    '',
  ].join('\n');
}
