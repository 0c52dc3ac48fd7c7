// The console and its tools must run wherever there is a Host, so nothing in or below them may need Node.
import { build, type Plugin } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';

const sourcesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(^|[/\\])[^.][^/\\]*\.ts$/.test(file))
    .map((file) => `./${folder}/${file}`);

/** Johnny-Five's own serial ports and prompt, which we never use, and one helper that node-pixel takes from Node. */
const librariesOwnNeeds: Plugin = {
  name: "the libraries' own needs",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^(firmata|serialport|browser-serialport|repl|util)$/ }, ({ importer }) =>
      importer.includes('node_modules') ? { external: true } : undefined,
    ),
};

async function bundledForBrowser(files: string[]): Promise<string[]> {
  const { metafile } = await build({
    stdin: { contents: files.map((file) => `import ${JSON.stringify(file)};`).join('\n'), resolveDir: '.' },
    bundle: true,
    platform: 'browser',
    plugins: [librariesOwnNeeds],
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  return Object.keys(metafile.inputs);
}

test('app and tools bundle for a browser, with all that is below them', async () => {
  const inputs = await bundledForBrowser([...sourcesIn('src/app'), ...sourcesIn('src/tools')]);
  expect(inputs).toEqual(expect.arrayContaining(['src/link/link.ts', 'node_modules/johnny-five/lib/board.js']));
  expect(inputs.filter((file) => /^src\/(hosts|cli|ui|repl|peer|library)\//.test(file))).toEqual([]);
});

test("so does all that runs a user's own game", async () => {
  expect(await bundledForBrowser(sourcesIn('src/own-games'))).toContain('src/own-games/instance.ts');
});

test('so does the whole emulator, which a host starts', async () => {
  expect(await bundledForBrowser(sourcesIn('src/emulator'))).toContain('src/emulator/mcu/execute.ts');
});

test('so do the picture decoders, which the console leaves to a worker', async () => {
  expect(await bundledForBrowser(sourcesIn('src/pictures'))).toContain('node_modules/jpeg-js/lib/decoder.js');
  expect(readFileSync('dist/cli.js', 'utf8')).not.toMatch(/node_modules\/(jpeg-js|fast-png)/);
});

test('a file that needs Node does not', async () => {
  await expect(bundledForBrowser(['./src/hosts/node/read-limited.ts'])).rejects.toThrow('Could not resolve "node:');
});
