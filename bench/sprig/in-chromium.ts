// Compares our picture with that of the unmodified `sprig/web` in Chromium, at the start and after every key.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { decodeText } from '../../src/core/text.js';
import { hashOf } from '../../src/engine/program.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { launchChromium } from '../../test/support/chromium.js';
import { webPictures } from '../../test/support/sprig-web.js';
import { report } from '../report.js';
import { Player, seededKeys, type SprigKey } from './gallery.js';

const keyCount = 50;
const timeOrChance = /\b(random|Date|performance|setTimeout|setInterval|requestAnimationFrame)\b/;

async function ourPictures(path: string, keys: readonly SprigKey[]): Promise<number[]> {
  const game = await new GameFile(path).load();
  const player = new Player(game);
  player.engine.play(game);
  const pictures = [undefined, ...keys].map((key) => (player.tick(key), player.tick(), hashOf(player.frame.pixels)));
  player.engine.menu();
  return player.failure ? [] : pictures;
}

/** Only a game that has come to an end here is let loose in the browser, where nothing would stop an endless loop. */
export async function compareWithWeb(paths: readonly string[], wanted: number): Promise<void> {
  const keys = seededKeys(keyCount);
  const browser = await launchChromium();
  const counts = { games: 0, pictures: 0, different: 0, unplayable: 0 };
  try {
    const context = await browser.newContext({ offline: true });
    const page = await context.newPage();
    for (const path of paths) {
      const code = decodeText(readFileSync(path));
      if (counts.games === wanted || timeOrChance.test(code)) continue;
      const ours = await ourPictures(path, keys).catch(() => []);
      const theirs = ours.length > 0 ? await webPictures(page, code, keys) : [];
      if (theirs.length === 0) {
        counts.unplayable++;
        continue;
      }
      const first = theirs.findIndex((picture, index) => picture !== ours[index]);
      counts.games++;
      counts.pictures += theirs.length;
      if (first < 0) continue;
      counts.different++;
      console.log(`  ${basename(path)} differs after ${first} keys.`);
    }
  } finally {
    await browser.close();
  }
  report(`differ from sprig/web in any pixel, of ${counts.games}`, counts.different, 'games', {
    atMost: 0,
    note: `${counts.pictures} pictures; ${counts.unplayable} more games did not run in one or the other`,
  });
}
