// Runs bench/soak on an Uno with each firmware, side by side. Each other rig gets a sixth as much as they do.
// Then a board on TCP, which runs in real time and so needs the cores to itself, gets a sixth of all the faults.
//   --minutes N  of play on each (60)        --faults N  shared between them (200)
//   --seed N     (1)                         --realtime  by the wall's clock, not as fast as the emulator goes
// Name rigs, as in "npm run soak -- wall", to run only those.
import { build } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { forNode } from './bundling.mjs';

const number = (fallback) => ({ type: 'string', default: String(fallback) });
const options = { minutes: number(60), faults: number(200), seed: number(1), realtime: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [minutes, faults, seed] = [values.minutes, values.faults, values.seed].map(Number);
if (!(minutes > 0 && faults >= 16 && Number.isInteger(seed))) {
  console.error(
    'Give --minutes above 0, --faults of 16 or more (one of each kind on each firmware), and a whole --seed.',
  );
  process.exit(2);
}

const outdir = 'node_modules/.cache/bench/soak';
await build({ ...forNode, entryPoints: ['bench/soak/main.ts', 'bench/soak/network.ts'], outdir });
const pace = values.realtime ? 'realtime' : 'stepped';
const kindsOfFault = 8;
const kindsOfNetworkFault = 5;
const onUno = { minutes, faultCount: Math.ceil(faults / 2) };
const onMega = { minutes: minutes / 6, faultCount: Math.max(kindsOfFault, Math.ceil(onUno.faultCount / 6)) };
const controls = 'buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }\npots: { x: A0, y: A1 }';
const withControls = (rig, displays) => ({ rig, parts: `${displays}\n${controls}`, ...onMega });
const wall = '{ data: 11, clock: 13, cs: 10, size: 32x32, layout: serpentine }';
const twoOleds = 'oled: [{ address: 0x3C }, { address: 0x3D }]';
const tft = 'tft: { data: 11, clock: 13, cs: 10, dc: 9 }\noled: { data: 11, clock: 13, cs: 6, dc: 9 }';
const tftWithNoCs = 'tft: { driver: st7789, data: 11, clock: 13, dc: 9, reset: 6 }';
const plans = [
  { firmware: 'stock', ...onUno },
  { firmware: 'arcade', ...onUno },
  { firmware: 'arcade', ...withControls('tft', tft) },
  { firmware: 'arcade', ...withControls('square tft', tftWithNoCs) },
  { rig: 'mega', firmware: 'stock', ...onMega },
  {
    firmware: 'stock',
    ...withControls('backpacks', `matrix: [{ address: 0x70 }, { address: 0x71, size: 16x8 }]\n${twoOleds}`),
  },
  {
    firmware: 'arcade',
    ...withControls(
      'wall',
      `matrix: [${wall}, { data: 11, clock: 13, cs: 9, modules: 1 }, { address: 0x70, brightness: 0 }]`,
    ),
  },
  {
    firmware: 'arcade',
    ...withControls(
      'panel',
      'power: 2 A\npixels: { pins: 6, size: 16x16, layout: serpentine }\nmatrix: { data: 11, clock: 13, cs: 10 }\noled: yes\nbuzzer: 9\nir: 12',
    ),
  },
];

const isChosen = (name) => positionals.length === 0 || positionals.includes(name);
const names = [...new Set(plans.map(({ rig = 'console' }) => rig)), 'network'];
if (positionals.some((name) => !names.includes(name))) {
  console.error(`To run only some, choose from: ${names.join(', ')}.`);
  process.exit(2);
}

async function run(name, plan) {
  const args = ['--expose-gc', `${outdir}/${name}.js`, JSON.stringify({ ...plan, seed, pace })];
  const [code] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit');
  if (code !== 0) process.exitCode = 1;
}

await Promise.all(plans.filter(({ rig = 'console' }) => isChosen(rig)).map((plan) => run('main', plan)));
if (isChosen('network')) await run('network', { faultCount: Math.max(kindsOfNetworkFault, Math.ceil(faults / 6)) });
