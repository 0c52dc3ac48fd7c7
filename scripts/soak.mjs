// Runs bench/soak on each firmware, side by side.
//   --minutes N  of play on each (60)        --faults N  shared between them (200)
//   --seed N     (1)                         --realtime  by the wall's clock, not as fast as the emulator goes
import { build } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { forNode } from './bundling.mjs';

const number = (fallback) => ({ type: 'string', default: String(fallback) });
const options = { minutes: number(60), faults: number(200), seed: number(1), realtime: { type: 'boolean' } };
const { values } = parseArgs({ options });
const [minutes, faults, seed] = [values.minutes, values.faults, values.seed].map(Number);
if (!(minutes > 0 && faults >= 16 && Number.isInteger(seed))) {
  console.error(
    'Give --minutes above 0, --faults of 16 or more (one of each kind on each firmware), and a whole --seed.',
  );
  process.exit(2);
}

const outfile = 'node_modules/.cache/bench/soak.js';
await build({ ...forNode, entryPoints: ['bench/soak/main.ts'], outfile });
const pace = values.realtime ? 'realtime' : 'stepped';
const runs = ['stock', 'arcade'].map((firmware) => {
  const plan = JSON.stringify({ firmware, minutes, faultCount: Math.ceil(faults / 2), seed, pace });
  return once(spawn(process.execPath, ['--expose-gc', outfile, plan], { stdio: 'inherit' }), 'exit');
});
process.exitCode = (await Promise.all(runs)).every(([code]) => code === 0) ? 0 : 1;
