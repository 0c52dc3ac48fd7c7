// Makes a bundle of one file, where there is no esbuild and no folder of other files.
import { type AnyNode, type Identifier, type ImportDeclaration, type Literal, tokenizer } from 'acorn';
import { messageOf } from '../core/errors.js';
import { childrenOf, isFunction, namesIn } from '../core/loop-guard.js';
import { quoted } from '../core/text.js';
import { type Bundle, library, libraryName, spriteCode } from '../own-games/bundle.js';
import { cannotImport, noSuchImport, syntaxAdvice } from '../own-games/hints.js';
import { bytesOfPicture, inlinePicture } from '../own-games/inline-picture.js';
import { Mistake } from '../own-games/mistakes.js';
import { readPictures } from '../pictures/index.js';
import { formatOf, openPicture } from '../pictures/open.js';
import { limits } from './limits.js';
import { type Parsed, parseFile } from './syntax.js';

const defaultName = '$default';
const nameOf = (node: Identifier | Literal): string => (node.type === 'Identifier' ? node.name : String(node.value));

/** Takes out each `import` and `export`, leaving all else where it was. A first line is added to do their work. */
class Linker {
  readonly #opening: string[] = [];
  readonly #edits: { start: number; end: number; text: string }[] = [];
  #picturePixels = 0;

  constructor(private readonly file: Parsed) {
    this.#visit(file.program, 0, false);
  }

  get code(): string {
    const { code } = this.file;
    let done = 0;
    const pieces = this.#edits.map(({ start, end, text }) => {
      const blank = code.slice(start, end).replace(/./g, ' ');
      const piece = code.slice(done, start) + text + blank.replace(new RegExp(`^ {0,${text.length}}`), '');
      done = end;
      return piece;
    });
    return `${this.#opening.join(' ')}\n${pieces.join('')}${code.slice(done)}`;
  }

  #refuse(node: AnyNode, message: string): never {
    throw this.file.mistakeAt(node.loc?.start, message);
  }

  #visit(node: AnyNode, depth: number, isInFunction: boolean): void {
    if (/^(Import|Export(Named|Default|All))Declaration$/.test(node.type)) {
      if (depth > 1)
        this.#refuse(node, `Unexpected "${node.type.slice(0, 6).toLowerCase()}". ${syntaxAdvice.unclosed}`);
      if (node.type === 'ImportDeclaration') this.#import(node);
      else this.#export(node);
    } else if (node.type === 'ImportExpression') {
      this.#refuse(
        node,
        `A game in the page cannot use import(). Write at the top: import { ... } from '${libraryName}';`,
      );
    } else if (node.type === 'MetaProperty' && node.meta.name === 'import') {
      this.#edits.push({ start: node.start, end: node.end, text: 'Object()' });
    } else if (!isInFunction && (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await))) {
      this.#refuse(node, syntaxAdvice.topLevelAwait);
    }
    for (const child of childrenOf(node)) this.#visit(child, depth + 1, isInFunction || isFunction(node));
  }

  #import(node: ImportDeclaration): void {
    const from = String(node.source.value);
    const isPicture = inlinePicture.test(from);
    if (from !== libraryName && !isPicture) this.#refuse(node.source, cannotImport(from));
    for (const one of node.specifiers) {
      const whole = one.type === 'ImportDefaultSpecifier' ? 'default' : undefined;
      const name = one.type === 'ImportSpecifier' ? nameOf(one.imported) : whole;
      if (isPicture && name !== 'default') this.#refuse(one, "A picture's name has no braces: import ship from '...';");
      if (!isPicture && name !== undefined && !Object.hasOwn(library, name)) this.#refuse(one, noSuchImport(name));
      const value = isPicture ? this.#picture(node.source) : `require('${libraryName}')${name ? `.${name}` : ''}`;
      this.#opening.push(`const ${one.local.name} = ${value};`);
    }
    this.#edits.push({ start: node.start, end: node.end, text: ';' });
  }

  #picture(address: Literal): string {
    try {
      const bytes = bytesOfPicture(String(address.value));
      const { width, height } = openPicture(bytes, formatOf(bytes));
      // Even the smallest takes time to open.
      this.#picturePixels += Math.max(256, width * height);
      if (this.#picturePixels > limits.picturePixels) {
        const side = Math.sqrt(limits.picturePixels);
        throw new Error(
          `it is ${width}x${height}, and all of a game's pictures together may fill ${side}x${side}. Use a smaller one.`,
        );
      }
      return readPictures(bytes, [{ firstFrameOnly: true }])
        .map(({ frames }) => spriteCode(frames[0]))
        .join();
    } catch (error) {
      this.#refuse(address, `Cannot use this picture: ${messageOf(error)}`);
    }
  }

  #export(node: AnyNode): void {
    const { start } = node;
    const give = (name: string, local: string): void => {
      const field = `{ enumerable: true, get: () => ${local} }`;
      this.#opening.push(
        `Object.defineProperty(exports, ${JSON.stringify(name).replace(/[\u2028\u2029]/g, '')}, ${field});`,
      );
    };
    if ('source' in node && node.source?.type === 'Literal') {
      this.#refuse(
        node,
        `A game in the page is one file, so it cannot export from ${quoted(String(node.source.value))}.`,
      );
    } else if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const id = /Declaration$/.test(declaration.type) && 'id' in declaration ? declaration.id : undefined;
      const [, word] = tokenizer(this.file.code.slice(start, declaration.start), { ecmaVersion: 'latest' });
      this.#edits.push({ start, end: start + (word?.end ?? 0), text: id ? ';' : `var ${defaultName}=` });
      give('default', id?.name ?? defaultName);
    } else if (node.type === 'ExportNamedDeclaration') {
      const { declaration, specifiers } = node;
      const parts = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      for (const name of parts.flatMap((part) => namesIn(part?.id))) give(name, name);
      for (const { local, exported } of specifiers) if (local.type === 'Identifier') give(nameOf(exported), local.name);
      this.#edits.push({ start, end: declaration?.start ?? node.end, text: ';' });
    }
  }
}

/** Throws a `Mistake` for what cannot be compiled. */
export function compileFile(path: string, text: string): Bundle {
  if (text.replace(/['"]data:image\/\w+;base64,[\w+/=]*/g, '').length > limits.codeCharacters) {
    const most = `${limits.codeCharacters / 1000} kB`;
    throw new Mistake({ path }, `A game in the page may have at most ${most} of code. Take something out.`);
  }
  const file = parseFile(path, text);
  const { code } = new Linker(file);
  const mappings = typeof file.mappings === 'string' ? `;${file.mappings}` : [[], ...file.mappings];
  const map = { version: 3, sources: [path], sourcesContent: [text], names: [], mappings };
  return { path, shownPath: path, code, sourceMap: JSON.stringify(map) };
}
