// Makes plain scripts of TypeScript and ES modules. Every line keeps its number, so a stack trace needs no source map.
import { type AnyNode, type ExportNamedDeclaration, type Identifier, type Literal, parse } from 'acorn';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transform } from 'sucrase';
import { messageOf } from '../../core/errors.js';
import { instrument } from '../../core/loop-guard.js';
import type { Parsed } from '../parse.js';

/** The name under which rewritten code finds what stands for `import()`. */
export const importName = '$import';

const lineAt = (source: string, offset: number): number => source.slice(0, offset).split('\n').length;

/** Its stack is the place, as that of a mistake found while running would be. */
function syntaxError(message: string, path: string, line: number): SyntaxError {
  const error = new SyntaxError(message.replace(/^Error transforming .*?: | \(\d+:\d+\)$/g, ''));
  return Object.assign(error, { stack: `    at ${path}:${line}:1` });
}

const offsetOf = (error: unknown): number => Number(Reflect.get(Object(error), 'pos') ?? 0);

function withoutTypes(source: string, path: string): string {
  if (!/\.[cm]?ts$/i.test(path)) return source;
  // Sucrase would drop one in silence, along with the values in it.
  const namespace = /^[ \t]*(export +)?namespace +[\w.]+\s*\{/m.exec(source);
  if (namespace)
    throw syntaxError('A namespace cannot be loaded. Use an object', path, lineAt(source, namespace.index));
  try {
    return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (error) {
    throw syntaxError(messageOf(error), path, lineAt(source, offsetOf(error)));
  }
}

/** Reads a file's text as a script, or else as a module. Only a CommonJS module may `return`. */
function parseFile(source: string, path: string, allowReturnOutsideFunction = false): Parsed {
  const options = { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction } as const;
  const errors: unknown[] = [];
  for (const sourceType of ['script', 'module'] as const) {
    try {
      return { source, program: parse(source, { ...options, sourceType }) };
    } catch (error) {
      errors.unshift(error);
    }
  }
  // The reading that got further is the one that was meant.
  const [error] = errors.sort((a, b) => offsetOf(b) - offsetOf(a));
  throw syntaxError(messageOf(error), path, lineAt(source, offsetOf(error)));
}

/** Replaces `import.meta` and `import()`, and whatever else `edit` does. */
function edited(parsed: Parsed, path: string, edit: Parameters<typeof instrument>[2]): string {
  const meta = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
  const noLap = (): string => '';
  return instrument(parsed, noLap, (text, node, isInFunction) => {
    if (node.type === 'MetaProperty' && node.meta.name === 'import') return `Object(${meta})`;
    if (node.type === 'ImportExpression') return text.replace('import', importName);
    return edit?.(text, node, isInFunction) ?? text;
  }).replace(/^#!/, '//');
}

const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value));
const blanked = (text: string): string => `;${text.replace(/[^\n]/g, '')}`;

/** A call on the same line, with the export that each local name stands for, or `*` for them all. */
function importOf(node: AnyNode, source: string): string[] {
  if (!('source' in node) || node.source?.type !== 'Literal') return [];
  const names = (node.type === 'ImportDeclaration' ? node.specifiers : []).map((one) => {
    const whole = one.type === 'ImportDefaultSpecifier' ? 'default' : '*';
    return [one.local.name, one.type === 'ImportSpecifier' ? nameOf(one.imported) : whole];
  });
  const call = `${importName}(${node.source.raw}, ${JSON.stringify({ names: Object.fromEntries(names) })})`;
  return [`${'\n'.repeat(lineAt(source, node.start) - 1)}await ${call}`];
}

function withoutExport(text: string, node: AnyNode): string {
  if (node.type === 'ExportNamedDeclaration' && node.declaration) return text.replace('export', ';');
  if (node.type === 'ExportDefaultDeclaration') {
    const isNamed = /Declaration$/.test(node.declaration.type) && 'id' in node.declaration && node.declaration.id;
    return `${text.replace(/^export\s+default/, (words) => blanked(words) + (isNamed ? '' : 'var $default ='))};`;
  }
  return /^(Import|ExportNamed|ExportAll)Declaration$/.test(node.type) ? blanked(text) : text;
}

/** The file that `--load` names, as scripts for the prompt's scope: one for each import, and then the rest. */
export function asScripts(text: string, path: string): Parsed[] {
  const parsed = parseFile(withoutTypes(text, path), path);
  const imports = parsed.program.body.flatMap((node) => importOf(node, parsed.source));
  return [...imports, edited(parsed, path, withoutExport)].map((source) => parseFile(source, path));
}

/** Sucrase finds the default of a CommonJS module when it is imported, but not when it is only passed on. */
function importThenExport({ specifiers, source }: ExportNamedDeclaration): string {
  const names = specifiers.map(({ local, exported, start }) => [nameOf(local), `$passed${start}`, nameOf(exported)]);
  const list = (at: number): string => names.map((three) => three.slice(at, at + 2).join(' as ')).join(', ');
  return `import { ${list(0)} } from ${source?.raw}; export { ${list(1)} }`;
}

/** A file that another imports or requires, as the body of a CommonJS module. */
export function asCommonJs(text: string, path: string): string {
  const parsed = parseFile(withoutTypes(text, path), path, true);
  const code = edited(parsed, path, (own, node, isInFunction) => {
    if (node.type === 'ExportNamedDeclaration' && node.source) return importThenExport(node) + blanked(own);
    if (isInFunction || !(node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)))
      return own;
    const message = 'Only the file that --load names can await outside a function. Move this into an async function';
    throw Object.assign(syntaxError(message, path, lineAt(parsed.source, node.start)), {
      code: 'ERR_REQUIRE_ASYNC_MODULE',
    });
  });
  if (parsed.program.sourceType !== 'module') return code;
  // In a block, it can declare its own `__dirname`, as ES modules often do.
  return `{${transform(code, { transforms: ['imports'], disableESTransforms: true }).code}\n}`;
}
