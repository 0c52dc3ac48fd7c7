import { readFileSync, writeFileSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import { ArcadeError, codeOf, reasonFor, UsageError } from '../../core/errors.js';
import { printable, quoted } from '../../core/text.js';
import { games } from '../../games/index.js';
import { packageFile } from '../../hosts/node/package-files.js';
import { userFolder } from '../../hosts/node/storage.js';
import { userPath } from '../options.js';

const goodName = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,39}$/u;
const windowsDevice = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

function checkName(name: string): void {
  if (!goodName.test(name) || windowsDevice.test(name)) {
    const rule = 'Use up to 40 letters, digits and dashes, as in "j5-arcade new my-game.js" or "my-game.ts".';
    throw new UsageError(`A game cannot be called ${quoted(name)}. ${rule}`);
  }
  if (games.some((game) => game.name === name.toLowerCase())) {
    throw new UsageError(`There is a game called ${quoted(name)} already. Try ${quoted(`my-${name}`)}.`);
  }
}

/** Writes a small working game to NAME.js or NAME.ts, which may be in another folder. It never overwrites. */
export function newGame(nameOrPath: string): void {
  const language = nameOrPath.endsWith('.js') ? 'js' : 'ts';
  const stem = nameOrPath.replace(/\.[jt]s$/, '');
  const name = stem.split(/[/\\]/).at(-1) ?? '';
  checkName(name);
  const path = userPath(`${stem}.${language}`);
  const template = readFileSync(packageFile('examples', `catch.${language}`), 'utf8');
  try {
    writeFileSync(path, template.replace("name: 'catch'", `name: '${name}'`), { flag: 'wx' });
  } catch (cause) {
    if (codeOf(cause) === 'EEXIST') {
      throw new UsageError(printable(`${path} is there already, and is left as it is. Choose another name.`), {
        cause,
      });
    }
    const reason = codeOf(cause) === 'ENOENT' ? 'there is no such folder' : reasonFor(cause);
    throw new ArcadeError(printable(`Cannot write ${path}: ${reason}. Try in another folder.`), { cause });
  }
  const short = relative(userFolder(), path).replaceAll(sep, '/');
  const typed = short === basename(path) ? `./${short}` : JSON.stringify(short);
  console.log(printable(`Wrote ${short}. Play it with: j5-arcade ${typed}`));
  console.log('Edit it while it runs: each save starts it again.');
}
