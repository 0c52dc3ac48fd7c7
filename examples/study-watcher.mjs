// Study Watcher: one LED says that the room is too cold or too dark, and the other times study blocks and breaks.
//   node study-watcher.mjs [PORT] [--celsius 19] [--light 30] [--study 25] [--rest 5]
//
//   A0             a 10 k thermistor to 5 V, and a 10 k resistor to ground
//   A1             with --light: a photocell to 5 V, and a 10 k resistor to ground
//   D2             a button to ground, which starts and stops the stopwatch
//   D3, D5, D6     the room's RGB LED: blue when cold, yellow when dark, white when both
//   D9, D10, D11   the stopwatch's RGB LED: red for study, green for a break
// The LEDs are common-cathode, with 220 ohms in each colour's leg.
import { parseArgs } from 'node:util';
import { connect, disconnect, five } from 'j5-arcade';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    celsius: { type: 'string', default: '19' },
    light: { type: 'string' },
    study: { type: 'string', default: '25' },
    rest: { type: 'string', default: '5' },
  },
});

function setting(name, least, most) {
  const value = Number(values[name]);
  if (value >= least && value <= most) return value;
  console.error(`--${name} takes a number from ${least} to ${most}.`);
  process.exit(2);
}

const leastCelsius = setting('celsius', 1, 40);
const leastLightPercent = values.light && setting('light', 1, 90);
const study = { name: 'Study', colour: 'red', minutes: setting('study', 0.01, 600) };
const rest = { name: 'Break', colour: 'lime', minutes: setting('rest', 0.01, 600) };

const board = await connect({ port: positionals[0] });
const roomLed = new five.Led.RGB({ board, pins: [3, 5, 6] });
const stopwatchLed = new five.Led.RGB({ board, pins: [9, 10, 11] });
const room = { isCold: false, isDark: false };

/** A warning starts under the set point, and ends only a margin above it, so noise cannot make the LED flicker. */
function judge(warning, reading, setPoint, margin) {
  const isLow = reading < (room[warning] ? setPoint + margin : setPoint);
  if (isLow === room[warning]) return;
  room[warning] = isLow;
  if (room.isCold) roomLed.color(room.isDark ? 'white' : 'blue');
  else roomLed.color(room.isDark ? 'yellow' : 'black');
}

/** The beta equation, for a thermistor that equals its resistor at 25 degrees and has a beta of 3950 K. */
const toCelsius = (counts) => 1 / (1 / 298.15 + Math.log(1023 / counts - 1) / 3950) - 273.15;

const thermometer = new five.Thermometer({ board, pin: 'A0', toCelsius });
thermometer.on('data', ({ celsius }) => judge('isCold', celsius, leastCelsius, 1));
if (leastLightPercent) {
  const photocell = new five.Light({ board, pin: 'A1' });
  photocell.on('data', ({ level }) => judge('isDark', level * 100, leastLightPercent, 5));
}

let timer;
let startedAtMs;

function begin(block) {
  console.log(`${block.name}: ${block.minutes} min.`);
  stopwatchLed.color(block.colour);
  timer = setTimeout(() => begin(block === study ? rest : study), block.minutes * 60_000);
}

function startOrStop() {
  if (timer) {
    clearTimeout(timer);
    timer = undefined;
    stopwatchLed.color('black');
    console.log(`Stopped after ${((performance.now() - startedAtMs) / 60_000).toFixed(1)} min.`);
  } else {
    startedAtMs = performance.now();
    begin(study);
  }
}

for (const led of [roomLed, stopwatchLed]) led.color('black');
new five.Button({ board, pin: 2, isPullup: true }).on('press', startOrStop);
console.log('Press the button to start.');

process.once('SIGINT', async () => {
  for (const led of [roomLed, stopwatchLed]) led.off();
  await disconnect(board);
  // Johnny-Five's sensors keep timers, and Light has no way to stop its own.
  process.exit();
});
