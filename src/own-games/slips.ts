// Slips that can be seen in a game's text, and that would otherwise do nothing in silence.
import type { AnyNode } from 'acorn';
import { nearest } from '../core/text.js';
import { gameFields } from '../engine/contract.js';
import type { Game } from '../engine/game.js';
import type { Place, Places } from './mistakes.js';
import type { Outline } from './outline.js';
import { assignedBy, nameGivenBy, type Source } from './source.js';
import { mostWarnings } from './warnings.js';

export interface Slip {
  readonly message: string;
  readonly place: Place;
}

/** Whether nothing in it says what size it is meant for, or asks what size it has been given. */
export function ignoresSize({ size, fits, playsOn, displays }: Game, { frameName }: Outline, source: Source): boolean {
  const isFrame = (node: AnyNode | null | undefined): boolean =>
    node?.type === 'Identifier' && [frameName, 'frame'].includes(node.name);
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

function misspeltFields(game: Game, { fields, given }: Outline, places: Places): Slip[] {
  return fields.flatMap((name) => {
    const meant = gameFields.includes(name)
      ? undefined
      : /^(setup|init)$/.test(name)
        ? 'start'
        : nearest(name, gameFields);
    const isSide = /^(width|height)$/.test(name) && !game.size && !/\bthis\b/.test(places.text);
    const fix = isSide
      ? 'Write size: { width: 128, height: 64 }.'
      : meant && !given.includes(meant) && `Did you mean "${meant}"?`;
    return fix && name !== 'state' ? { message: `A game has no "${name}". ${fix}`, place: places.ofName(name) } : [];
  });
}

/** A bundler leaves out a function that nothing uses, so these are looked for in the file itself. */
function forgottenFunctions({ given }: Outline, places: Places): Slip[] {
  const lines = places.text.split('\n').map((line) => line.replace(/\/\/.*/, ''));
  const seen = new Set(given);
  return lines.flatMap((text, at) => {
    const name = /^function (start|setup|init|status|outcome|sounds|music|drawSpare)\(/.exec(text)?.[1];
    if (!name || seen.has(name)) return [];
    seen.add(name);
    if (lines.filter((line) => new RegExp(`\\b${name}\\b`).test(line)).length > 1) return [];
    const field = gameFields.includes(name) ? name : `start: ${name}`;
    const message = `${name}() is never called. Add it to the game: export default { update, draw, ${field} }.`;
    return { message, place: { path: places.source.bundle.shownPath, line: at + 1, text } };
  });
}

export function slipsIn(game: Game, outline: Outline, places: Places): Slip[] {
  const { source } = places;
  const { variables, undeclared: unmade } = source.script;
  const made = variables.slice(0, variables.length - unmade.length);
  const at = (test: Parameters<Source['find']>[0], message: string): Slip[] => {
    const place = places.first(source.find(test));
    return place.line === undefined ? [] : [{ message, place }];
  };
  const undeclared = (name: string): Slip[] => {
    const meant = nearest(name, made);
    const fix = meant ? `Did you mean "${meant}"?` : `Put "let ${name};" at the top of the file.`;
    return at((node) => assignedBy(node).includes(name), `There is no variable called "${name}". ${fix}`);
  };
  return [
    ...misspeltFields(game, outline, places),
    ...forgottenFunctions(outline, places),
    ...unmade.slice(0, mostWarnings).flatMap(undeclared),
    ...at(
      (node) => outline.imported.includes('tune') && isUnused('tune', node),
      'tune() only makes a sound. To hear it, write playSound(tune(...)).',
    ),
    ...at(
      (node) => outline.imported.includes('sprite') && isUnused('sprite', node),
      'sprite() only makes a picture. To see it, write drawSprite(frame, sprite(...), x, y).',
    ),
    ...at(isUsedAsAnswer, "That is a set of buttons. To ask about one, add .has('a')."),
    ...at(
      isWaiting,
      'What comes after an await does not keep time with the game, so it cannot be replayed or resumed. To wait, use setTimeout.',
    ),
  ];
}
