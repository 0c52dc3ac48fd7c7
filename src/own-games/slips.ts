// Slips that can be seen in a game's text, and that would otherwise do nothing in silence.
import type { AnyNode } from 'acorn';
import { nearest } from '../core/text.js';
import { gameFields } from '../engine/contract.js';
import type { Game } from '../engine/game.js';
import type { Copy } from './evaluate.js';
import { Mistake, type Place, type Places } from './mistakes.js';
import { assignedBy, nameGivenBy, type Source } from './source.js';

export interface Slip {
  readonly message: string;
  readonly place: Place;
}

const firstParameterOf = (call: unknown): string | undefined =>
  /^[^(=]*\(\s*([\w$]+)|^([\w$]+)\s*=>/.exec(String(call))?.slice(1).join('');

/** The state comes first, even in a game that has no use for it. */
export function checkParameters({ exported }: Copy, places: Places): void {
  for (const [name, second] of [
    ['update', 'input'],
    ['draw', 'frame'],
  ] as const) {
    const call: unknown = Reflect.get(exported, name);
    if (
      firstParameterOf(call)?.replace(/\d+$/, '') !== second ||
      !/\.(has|set|fillRect|held|pressed)\b|draw\w+\(|Disc\b/.test(String(call))
    )
      continue;
    throw new Mistake(places.ofName(name), `The ${second} comes second. Write ${name}(state, ${second}).`);
  }
}

/** Whether `update` has `state = ...` in it, which is lost unless it is returned. */
export function replacesItsState({ exported }: Copy): boolean {
  const text = String(Reflect.get(exported, 'update'));
  const state = firstParameterOf(text)?.replaceAll('$', '\\$');
  return state !== undefined && new RegExp(`(?<![\\w$.])${state}\\s*=[^=>]`).test(text.slice(text.indexOf(')')));
}

/** Whether nothing in it says what size it is meant for, or asks what size it has been given. */
export function ignoresSize({ size, fits, playsOn, displays }: Game, { exported }: Copy, source: Source): boolean {
  const frame = /^[^(]*\([^]*?,\s*([\w$]+)\s*\)/.exec(String(Reflect.get(exported, 'draw')))?.[1] ?? 'frame';
  const isFrame = (node: AnyNode | null | undefined): boolean =>
    node?.type === 'Identifier' && [frame, 'frame'].includes(node.name);
  const asks = (node: AnyNode): boolean =>
    (node.type === 'Identifier' && node.name === 'screen') ||
    (node.type === 'VariableDeclarator' && isFrame(node.init)) ||
    (node.type === 'MemberExpression' && isFrame(node.object) && /^(width|height)$/.test(nameOf(node.property)));
  return !(size || fits || playsOn || displays) && source.find(asks).length === 0;
}

const nameOf = (node: AnyNode): string => (node.type === 'Identifier' ? node.name : '');

const isButtonSet = (node: AnyNode): boolean =>
  node.type === 'MemberExpression' &&
  nameOf(node.object) === 'input' &&
  /^(held|pressed|released|repeated)$/.test(nameOf(node.property));

function isUsedAsAnswer(node: AnyNode, parents: readonly AnyNode[]): boolean {
  const parent = parents.at(-1);
  if (!parent || !isButtonSet(node)) return false;
  return parent.type === 'BinaryExpression' || ('test' in parent && parent.test === node);
}

const isUnused = (name: string, node: AnyNode): boolean =>
  node.type === 'ExpressionStatement' &&
  node.expression.type === 'CallExpression' &&
  nameOf(node.expression.callee) === name;

function isWaiting(node: AnyNode, parents: readonly AnyNode[]): boolean {
  return node.type === 'AwaitExpression' && !parents.some((parent) => nameGivenBy(parent) === 'work');
}

function misspeltFields({ game, exported }: Copy, places: Places): Slip[] {
  return Object.keys(game).flatMap((name) => {
    const meant = gameFields.includes(name)
      ? undefined
      : /^(setup|init)$/.test(name)
        ? 'start'
        : nearest(name, gameFields);
    const isSide = /^(width|height)$/.test(name) && !game.size && !/\bthis\b/.test(places.text);
    const fix = isSide
      ? 'Write size: { width: 128, height: 64 }.'
      : meant && !(meant in exported) && `Did you mean "${meant}"?`;
    return fix && name !== 'state' ? { message: `A game has no "${name}". ${fix}`, place: places.ofName(name) } : [];
  });
}

/** A bundler leaves out a function that nothing uses, so these are looked for in the file itself. */
function forgottenFunctions({ exported }: Copy, { bundle }: Source, places: Places): Slip[] {
  const lines = places.text.split('\n').map((line) => line.replace(/\/\/.*/, ''));
  return lines.flatMap((text, at) => {
    const name = /^function (start|setup|init|status|outcome|sounds|music|drawSpare)\(/.exec(text)?.[1];
    if (!name || name in exported || lines.filter((line) => new RegExp(`\\b${name}\\b`).test(line)).length > 1)
      return [];
    const field = gameFields.includes(name) ? name : `start: ${name}`;
    const message = `${name}() is never called. Add it to the game: export default { update, draw, ${field} }.`;
    return { message, place: { path: bundle.shownPath, line: at + 1, text } };
  });
}

export function slipsIn(copy: Copy, source: Source, places: Places): Slip[] {
  const at = (test: Parameters<Source['find']>[0], message: string): Slip[] => {
    const place = places.first(source.find(test));
    return place.line === undefined ? [] : [{ message, place }];
  };
  const values = copy.variables();
  const isOurs = (name: string): boolean => values[source.variables.indexOf(name)] === Reflect.get(copy.library, name);
  const undeclared = (name: string): Slip[] => {
    const meant = nearest(
      name,
      source.variables.filter((other) => !source.undeclared.includes(other)),
    );
    const fix = meant ? `Did you mean "${meant}"?` : `Put "let ${name};" at the top of the file.`;
    return at((node) => assignedBy(node).includes(name), `There is no variable called "${name}". ${fix}`);
  };
  return [
    ...misspeltFields(copy, places),
    ...forgottenFunctions(copy, source, places),
    ...source.undeclared.flatMap(undeclared),
    ...at(
      (node) => isOurs('tune') && isUnused('tune', node),
      'tune() only makes a sound. To hear it, write playSound(tune(...)).',
    ),
    ...at(
      (node) => isOurs('sprite') && isUnused('sprite', node),
      'sprite() only makes a picture. To see it, write drawSprite(frame, sprite(...), x, y).',
    ),
    ...at(isUsedAsAnswer, "That is a set of buttons. To ask about one, add .has('a')."),
    ...at(
      isWaiting,
      'What comes after an await does not keep time with the game, so it cannot be replayed or resumed. To wait, use setTimeout.',
    ),
  ];
}
