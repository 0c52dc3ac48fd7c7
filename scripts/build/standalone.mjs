import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { editorTexts } from '../editor-texts.mjs';
import { embedding } from '../embedding.mjs';
import { licencesOf } from '../licences.mjs';
import { filesIn } from '../listing.mjs';
import { notice, stockFirmware } from './firmware.mjs';

const read = (path) => readFileSync(path, 'utf8');

/** By their paths in the package. */
async function carriedFiles() {
  const inFolder = (folder, ending) =>
    filesIn(folder, ending).map((file) => [`${folder}/${file}`, `${folder}/${file}`]);
  const files = [...inFolder('hardware', '.yaml'), ...inFolder('sketches', '.hex'), ...(await stockFirmware())];
  return Object.fromEntries(files.map(([path, source]) => [path, read(source)]));
}

/** Each `embedded:NAME` has one of these values as its default export. */
const embedded = (values) => ({
  name: 'embedded',
  setup(builder) {
    builder.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'embedded' }));
    builder.onLoad({ filter: /./, namespace: 'embedded' }, ({ path }) => ({
      contents: `export default ${JSON.stringify(values[path])};`,
    }));
  },
});

/** Johnny-Five's own serial ports and prompt, which we never use. */
const leftEmpty = {
  name: 'left-empty',
  setup(builder) {
    builder.onResolve({ filter: /^(firmata|serialport|browser-serialport|repl)$/ }, () => ({
      path: 'nothing',
      namespace: 'empty',
    }));
    builder.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** Joins the page, the console's worker and all that they need as dist/standalone.html. */
export default async function bundleStandalone() {
  const inputs = {};
  async function bundle(entry, values, options = {}) {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      outdir: 'dist',
      bundle: true,
      minify: true,
      target: 'es2022',
      legalComments: 'none',
      logLevel: 'error',
      loader: { '.svg': 'dataurl' },
      plugins: [embedding, embedded(values), leftEmpty],
      write: false,
      metafile: true,
      ...options,
    });
    Object.assign(inputs, metafile.inputs);
    const textOf = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text;
    return { script: textOf('.js'), style: textOf('.css') };
  }

  const [files, slowWork] = await Promise.all([carriedFiles(), bundle('src/hosts/browser/slow-work.ts')]);
  const worker = await bundle(
    'src/standalone/worker/main.ts',
    { files, 'slow-work': slowWork.script },
    // Johnny-Five and the prompt both go by the names of classes.
    { keepNames: true, inject: ['src/hosts/browser/node-globals.ts'], define: { global: 'globalThis' } },
  );
  const page = await bundle('src/standalone/page/main.ts', {
    console: gzipSync(worker.script).toString('base64'),
    'editor-texts': editorTexts(),
  });
  // After "<!--", HTML can overlook the end of a script. esbuild has seen to "</script".
  const script = page.script.replaceAll('<!--', '\\x3C!--');
  const policy = [
    "default-src 'none'",
    // The prompt and QuickJS both compile code.
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}' 'unsafe-eval'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const licences = [read('LICENSE'), notice, licencesOf(Object.keys(inputs))].join('\n');
  const parts = {
    policy: policy.join('; '),
    icon: `data:image/svg+xml,${encodeURIComponent(read('src/ui/web/page/icon.svg'))}`,
    style: `<style>${page.style}</style>`,
    licences: `<script type="text/plain" id="licences">${licences.replaceAll('<', '(').replaceAll('>', ')')}</script>`,
    script: `<script>${script}</script>`,
  };
  const html = read('src/standalone/page/index.html').replace(/%(\w+)%/g, (_, name) => parts[name]);
  writeFileSync('dist/standalone.html', html);
  return { inputs };
}
