import { build, type BuildFailure, type BuildOptions, type Plugin, stop } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { messageOf } from '../../../core/errors.js';
import { decodeText } from '../../../core/text.js';
import { hashOf } from '../../../engine/program.js';
import { type Bundle, library, libraryName, spriteModule } from '../../../own-games/bundle.js';
import { inPlaceOf, noSuchImport, syntaxAdvice } from '../../../own-games/hints.js';
import { bytesOfPicture, inlinePicture } from '../../../own-games/inline-picture.js';
import { Mistake } from '../../../own-games/mistakes.js';
import { decodePicture, loadPicture } from '../picture-file.js';
import { userFolder } from '../storage.js';

/** From the user's folder if the file is under it, which is how editors and terminals link to it. */
export function shortPath(path: string): string {
  const short = relative(userFolder(), path);
  return short.startsWith('..') || isAbsolute(short) ? path : short;
}

/** Stands in for the package and lists its names, so that a misspelt import is found with its line. */
const ourLibrary: Plugin = {
  name: libraryName,
  setup(builder) {
    builder.onResolve({ filter: new RegExp(`^${libraryName}$`) }, ({ path, namespace }) =>
      namespace === libraryName ? { path, external: true } : { path: 'games', namespace: libraryName },
    );
    builder.onLoad({ filter: /./, namespace: libraryName }, () => ({
      contents: `export const { ${Object.keys(library).join(', ')} } = require('${libraryName}');`,
    }));
  },
};

const pictureFile = /\.(png|PNG|gif|GIF|jpe?g|JPE?G)$/;

/** `import ship from './ship.png'` gives a sprite, and so does a picture that is in the file itself. */
const pictures: Plugin = {
  name: 'pictures',
  setup(builder) {
    const namespace = `${libraryName}:picture`;
    builder.onResolve({ filter: inlinePicture }, ({ path }) => ({
      path: `${hashOf(path)}`,
      namespace,
      pluginData: path,
    }));
    builder.onLoad({ filter: /./, namespace }, async ({ pluginData }) => {
      try {
        const { frames } = await decodePicture(bytesOfPicture(pluginData), { firstFrameOnly: true });
        return { contents: spriteModule(frames[0]) };
      } catch (error) {
        return { errors: [{ text: `Cannot use this picture: ${messageOf(error)}` }] };
      }
    });
    builder.onLoad({ filter: pictureFile, namespace: 'file' }, async ({ path }) => {
      try {
        const { frames } = await loadPicture(basename(path), { firstFrameOnly: true }, dirname(path));
        return { contents: spriteModule(frames[0]) };
      } catch (error) {
        return { errors: [{ text: messageOf(error) }] };
      }
    });
  },
};

function plainer(message: string): string {
  if (message.startsWith('Top-level await')) return syntaxAdvice.topLevelAwait;
  const missing = /^Could not resolve "(.*)"$/.exec(message)?.[1];
  if (missing?.startsWith('.')) return `${message}. Check its name, and that it is in the same folder.`;
  if (missing && /\.\w{2,4}$/.test(missing)) return `${message}. For a file beside this one, write "./${missing}".`;
  if (missing)
    return `${message}. ${inPlaceOf(missing, [libraryName]) ?? 'Install it in that folder, with npm install.'}`;
  if (/^Unexpected "[“”‘’]"/.test(message)) return `${message}. ${syntaxAdvice.curlyQuotes}`;
  if (/^Unexpected (end of file|"export")/.test(message)) return `${message}. ${syntaxAdvice.unclosed}`;
  if (message.includes('because it is a constant')) return `${message}. Make it with "let", not "const".`;
  if (message.startsWith('No loader is configured'))
    return "A game can import code, JSON, and PNG, GIF or JPEG pictures. Write sounds as notes: tune('C5 E5 G5').";
  const name = new RegExp(`^No matching export in "${libraryName}:games" for import "(.*)"$`).exec(message)?.[1];
  return name === undefined ? message : noSuchImport(name);
}

function firstMistake(cause: unknown, path: string): Mistake {
  const [error] = (cause as Partial<BuildFailure>).errors ?? [];
  if (!error?.location) return new Mistake({ path: shortPath(path) }, error?.text ?? messageOf(cause), cause);
  const { file, line, column, lineText: text } = error.location;
  const place = { path: shortPath(resolve(dirname(path), file)), line, column: column + 1, text };
  return new Mistake(place, plainer(error.text), cause);
}

function withShortPaths(sourceMap: string, path: string): string {
  const map: { sources: string[] } = JSON.parse(sourceMap);
  const shown = (source: string): string =>
    source.startsWith(`${libraryName}:`) ? source : shortPath(resolve(dirname(path), decodeURIComponent(source)));
  return JSON.stringify({ ...map, sources: map.sources.map(shown) });
}

/** esbuild itself reads only UTF-8. */
const anyEncoding: Plugin = {
  name: 'any-encoding',
  setup: (builder) =>
    builder.onLoad({ filter: /\.([cm]?[jt]s|json)$/, namespace: 'file' }, async (file) => ({
      contents: decodeText(await readFile(file.path)),
      loader: 'default',
    })),
};

async function bundle(path: string, options: BuildOptions) {
  try {
    const { outputFiles, metafile } = await build({
      ...options,
      absWorkingDir: dirname(path),
      entryPoints: [path],
      outfile: `${basename(path)}.js`,
      write: false,
      metafile: true,
      bundle: true,
      platform: 'node',
      target: 'node20',
      logLevel: 'silent',
    });
    const textOf = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? '';
    return { code: textOf('.js'), map: textOf('.map'), fileCount: Object.keys(metafile.inputs).length };
  } catch (cause) {
    throw firstMistake(cause, path);
  } finally {
    // esbuild's own process would not outlive a Ctrl-C at the prompt, and no later build would start another.
    await stop();
  }
}

/** Joins a TypeScript or JavaScript file with all that it imports. `onRead` hears of each file just before it is read. */
export async function compile(path: string, onRead: (path: string) => void): Promise<Bundle> {
  const listener: Plugin = {
    name: 'listener',
    setup: (builder) => builder.onLoad({ filter: /./, namespace: 'file' }, (file) => void onRead(file.path)),
  };
  const plugins = [ourLibrary, listener, anyEncoding, pictures];
  const { code, map } = await bundle(path, { format: 'cjs', sourcemap: 'external', plugins });
  return { path, shownPath: shortPath(path), code, sourceMap: withShortPaths(map, path) };
}

/** Writes each picture's bytes into its import. */
const picturesInline: Plugin = {
  name: 'pictures-inline',
  setup(builder) {
    builder.onResolve({ filter: inlinePicture }, ({ path }) => ({ path, external: true }));
    builder.onLoad({ filter: pictureFile, namespace: 'file' }, async ({ path }) => {
      const address = `data:image/png;base64,${await readFile(path, 'base64')}`;
      try {
        bytesOfPicture(address);
        return { contents: `import picture from '${address}'; export default picture;` };
      } catch {
        return { errors: [{ text: `A game in the page takes only PNG pictures. Save ${basename(path)} as one.` }] };
      }
    });
  },
};

/** A game of several files as one JavaScript file, for the page. Undefined if it is one already. Nothing is run. */
export async function inOneFile(path: string): Promise<string | undefined> {
  const plugins = [anyEncoding, picturesInline];
  const { code, fileCount } = await bundle(path, { format: 'esm', charset: 'utf8', external: [libraryName], plugins });
  return fileCount > 1 ? code : undefined;
}
