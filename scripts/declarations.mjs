// Writes dist/types: the declarations that src/index.ts reaches. They lean on no other package, not even on Node's
// types, so the libraries that travel inside dist/ bring copies of theirs.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const { dirname, join, relative } = posix;
const outDir = 'dist/types';
const copied = {
  'johnny-five': 'node_modules/@types/johnny-five/index.d.ts',
  'oled-js': 'node_modules/oled-js/build/oled.d.ts',
};

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
const emitting = { noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true };
const program = ts.createProgram(['src/index.ts'], { ...options, ...emitting, noCheck: true, stripInternal: true });

function declarationOf(name) {
  if (copied[name]) {
    const text = readFileSync(copied[name], 'utf8');
    return text.replace(/^\/\/\/ <reference types="node" ?\/>/, '').replace(/\bBuffer\b/g, 'Uint8Array');
  }
  let declaration;
  const { diagnostics } = program.emit(program.getSourceFile(`src/${name}.ts`), (_, text) => (declaration = text));
  if (declaration !== undefined) return declaration;
  throw new Error(`src/${name}.ts: ${ts.flattenDiagnosticMessageText(diagnostics[0]?.messageText, '\n')}`);
}

// A set that grows while it is walked.
const names = new Set(['index']);
for (const name of names) {
  const text = declarationOf(name).replace(/(?<=(?:from |import\()['"])[^'"\s]+(?=['"][;)])/g, (specifier) => {
    const isOurs = specifier.startsWith('.');
    if (!isOurs && !copied[specifier]) {
      throw new Error(`The public types reach "${specifier}" through src/${name}.ts, and users may not have it.`);
    }
    const target = isOurs ? join(dirname(name), specifier).replace(/\.js$/, '') : specifier;
    names.add(target);
    return isOurs ? specifier : `./${relative(dirname(name), target)}.js`;
  });
  mkdirSync(join(outDir, dirname(name)), { recursive: true });
  writeFileSync(join(outDir, `${name}.d.ts`), text);
}
copyFileSync('node_modules/@types/johnny-five/LICENSE', join(outDir, 'johnny-five.LICENCE.txt'));
