import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute } from 'node:path';
import { compileFunction, constants, Script } from 'node:vm';
import { ArcadeError, codeOf, messageOf } from '../../core/errors.js';
import { decodeText, nearest, quoted } from '../../core/text.js';
import { asCommonJs, importName } from './module-syntax.js';
import type { Scope } from '../scope.js';

type Exports = Record<string, unknown>;

const isPath = (name: string): boolean => /^\.\.?([/\\]|$)/.test(name) || isAbsolute(name);
const notFound = 'MODULE_NOT_FOUND';
const onlyForImport = /^ERR_(REQUIRE_ESM|REQUIRE_ASYNC_MODULE|PACKAGE_PATH_NOT_EXPORTED)$/;

const isEsModule = (exports: Exports): boolean =>
  exports['__esModule'] === true || Reflect.get(exports, Symbol.toStringTag) === 'Module';

/** What `import * as` gives. A CommonJS module is its own default. */
const namespaceOf = (value: unknown): Exports =>
  isEsModule(Object(value)) ? Object(value) : { ...Object(value), default: value };

/** TypeScript has `./a.ts` imported as `./a` or as `./a.js`. */
function resolveFile(name: string, require: NodeJS.Require): string {
  const others = isPath(name) ? [`${name}.ts`, name.replace(/js$/, 'ts'), `${name}/index.ts`] : [];
  for (const spelling of [name, ...others]) {
    try {
      return require.resolve(spelling);
    } catch (error) {
      if (codeOf(error) !== notFound) throw error;
    }
  }
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: notFound });
}

/** Loads the user's own files, so that they too see the prompt's globals and its live libraries. Node loads packages. */
export class Modules {
  /** What these names give, in place of any installed copy. */
  live: Readonly<Record<string, unknown>> = {};
  readonly #cache: Record<string, { exports: unknown }> = {};

  /** Each of the user's files that is run is added to `files`. */
  constructor(
    private readonly scope: Scope,
    private readonly files: Set<string>,
  ) {}

  /** The variables that belong to a file. */
  globalsOf(file: string): Exports {
    const nodeRequire = createRequire(file);
    const load = (name: string): unknown => this.#require(name, nodeRequire);
    const require = Object.assign(load, nodeRequire, { cache: this.#cache });
    const importOne = async (name: string, bindings?: { names: Record<string, string> }): Promise<Exports> => {
      let value: unknown;
      try {
        value = load(name);
      } catch (error) {
        const code = codeOf(error) ?? '';
        // Node's own `import()` also takes URLs, and files that await.
        const isForNode = bindings?.names
          ? !isPath(name) && onlyForImport.test(code)
          : onlyForImport.test(code) || code === notFound;
        if (!isForNode) throw error;
        const options = { filename: file, importModuleDynamically: constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER };
        value = await new Script(`import(${JSON.stringify(name)})`, options).runInThisContext();
      }
      if (bindings?.names) this.#bind(name, value, bindings.names);
      return namespaceOf(value);
    };
    return { require, [importName]: importOne, __filename: file, __dirname: dirname(file) };
  }

  /** The same for the file that `--load` names, which may export things, and ask if it is the main one. */
  globalsOfMain(file: string): Exports {
    const module = { exports: {}, id: '.', filename: file, parent: null };
    const globals = this.globalsOf(file);
    Object.assign(Object(globals['require']), { main: module });
    return { ...globals, module, exports: module.exports };
  }

  /** As getters, since an import follows the variable that it names. */
  #bind(from: string, value: unknown, names: Record<string, string>): void {
    const namespace = namespaceOf(value);
    for (const [local, name] of Object.entries(names)) {
      const owner: Exports = name === 'default' ? namespace : Object(value);
      if (name !== '*' && !(name in owner)) {
        const meant = nearest(name, Object.keys(namespace));
        throw new ArcadeError(
          `${quoted(from)} has no export ${quoted(name)}.${meant ? ` Did you mean ${meant}?` : ''}`,
        );
      }
      const get = (): unknown => (name === '*' ? namespace : owner[name]);
      const set = (value: unknown): unknown => Object.defineProperty(this.scope, local, { value, writable: true });
      Object.defineProperty(this.scope, local, { get, set, configurable: true, enumerable: true });
    }
  }

  #require(name: string, nodeRequire: NodeJS.Require): unknown {
    if (Object.hasOwn(this.live, name)) return this.live[name];
    const path = resolveFile(name, nodeRequire);
    if (!isPath(name) || /[/\\]node_modules[/\\]|\.node$/.test(path)) return nodeRequire(path);
    return (this.#cache[path] ?? this.#run(path)).exports;
  }

  #run(path: string): { exports: unknown } {
    const text = decodeText(readFileSync(path));
    this.files.add(path);
    const module = { exports: {}, id: path, filename: path, parent: {} };
    // It is in the cache before it runs, for files that import each other.
    this.#cache[path] = module;
    try {
      if (path.endsWith('.json')) return Object.assign(module, { exports: parseJson(text, path) });
      const own = { ...this.globalsOf(path), module, exports: module.exports };
      const options = { filename: path, contextExtensions: [this.scope] };
      compileFunction(asCommonJs(text, path), Object.keys(own), options).apply(module.exports, Object.values(own));
      return module;
    } catch (error) {
      Reflect.deleteProperty(this.#cache, path);
      throw error;
    }
  }
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError(`${path}: ${messageOf(cause)}`, { cause });
  }
}
