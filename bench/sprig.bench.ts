// Sprig's gallery, which is not ours to ship: `npm run bench -- sprig FOLDER`. See docs/sprig.md for where to get it.
// SPRIG_SAMPLE=50 takes only that many games, and SPRIG_ONLY=play, web or glass takes only that measurement.
import { benchmark } from './report.js';
import { gamesIn } from './sprig/gallery.js';
import { timeToGlass } from './sprig/glass.js';
import { compareWithWeb } from './sprig/in-chromium.js';
import { playAll } from './sprig/play-all.js';

const [folder] = process.argv.slice(2);
const { SPRIG_SAMPLE, SPRIG_ONLY } = process.env;

benchmark(async () => {
  if (!folder) return console.log('Not measured. Give the folder of games: npm run bench -- sprig ../sprig/games');
  const paths = gamesIn(folder);
  if (paths.length === 0) throw new Error(`There are no .js files in ${folder}.`);
  const sample = Number(SPRIG_SAMPLE) || undefined;
  const measurements = {
    play: () => playAll(paths.slice(0, sample)),
    web: () => compareWithWeb(paths, sample ?? 100),
    glass: () => timeToGlass(paths, sample ?? 40),
  };
  for (const [name, measure] of Object.entries(measurements)) if ((SPRIG_ONLY ?? name) === name) await measure();
});
