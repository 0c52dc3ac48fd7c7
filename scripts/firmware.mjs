// Builds each board's image in sketches/ArcadeFirmata with Debian's AVR tools.
//   --check             only compares the committed images with fresh builds
//   --standard OUT.hex  builds plain StandardFirmata instead, for tests
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const root = fileURLToPath(new URL('..', import.meta.url));
const arduino = '/usr/share/arduino/hardware/arduino/avr';
const core = join(arduino, 'cores/arduino');
const firmata = join(root, 'node_modules/node-pixel/firmware/src/libs/firmata/arduino');
const sketch = join(root, 'sketches/ArcadeFirmata');
const atmega328p = { mcu: 'atmega328p', ramBytes: 2048 };
const atmega2560 = { mcu: 'atmega2560', ramBytes: 8192 };
// As in the core's boards.txt. The Nano's variant adds A6 and A7.
const uno = { ...atmega328p, image: 'ArcadeFirmata.hex', define: 'ARDUINO_AVR_UNO', variant: 'standard' };
const nano = { ...uno, image: 'ArcadeFirmata-nano.hex', define: 'ARDUINO_AVR_NANO', variant: 'eightanaloginputs' };
const mega = { ...atmega2560, image: 'ArcadeFirmata-mega.hex', define: 'ARDUINO_AVR_MEGA2560', variant: 'mega' };
const install = 'On Debian or Ubuntu: sudo apt-get install gcc-avr avr-libc arduino-core-avr';

const mallocHeaderBytes = 2;
const leastStackBytes = 300;

// The Arduino IDE's options. Debian's compiler lacks DECIMAL_DIG, which the core needs.
const ideOptions = ['-Os', '-flto', '-ffunction-sections', '-fdata-sections'];
const defines = ['F_CPU=16000000L', 'ARDUINO=10807', 'DECIMAL_DIG=__DECIMAL_DIG__'];
const asC = ['-std=gnu11'];
const asCpp = ['-x', 'c++', '-std=gnu++11', '-fno-exceptions', '-fno-threadsafe-statics', '-include', 'Arduino.h'];
const coreFiles = ['main.cpp', 'abi.cpp', 'Print.cpp', 'WMath.cpp', 'HardwareSerial.cpp', 'HardwareSerial0.cpp'];
coreFiles.push('hooks.c', 'wiring.c', 'wiring_analog.c', 'wiring_digital.c');

// Debian does not package the Servo library, so StandardFirmata is built with servos that never move.
const inertServo = `#define MAX_SERVOS 12
struct Servo { void attach(int, int = 0, int = 0) {} void detach() {} void write(int) {} bool attached() { return false; } };
`;

const sourcesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /^\w.*\.(c|cpp|ino)$/.test(name))
    .sort()
    .map((name) => join(folder, name));

function run(tool, args, cwd) {
  const { error, status, stdout } = spawnSync(tool, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (error) throw new Error(`Could not run ${tool}. ${install}`);
  if (status !== 0) throw new Error(`${tool} failed.`);
  return stdout;
}

/** Compiles a sketch's folder with some libraries' folders, and returns the image and its sizes. */
function build(board, folder, libraries, headers = {}) {
  if (!existsSync(core)) throw new Error(`There is no Arduino core in ${arduino}. ${install}`);
  const options = [`-mmcu=${board.mcu}`, ...ideOptions];
  const work = mkdtempSync(join(tmpdir(), 'j5-arcade-firmware-'));
  try {
    for (const [name, text] of Object.entries(headers)) writeFileSync(join(work, name), text);
    const includes = [core, join(arduino, 'variants', board.variant), ...libraries, work].map((path) => `-I${path}`);
    const macros = [...defines, board.define].map((define) => `-D${define}`);
    const compile = (source) => {
      const name = basename(source);
      const language = name.endsWith('.c') ? asC : asCpp;
      const warnings = source.startsWith(sketch) ? ['-Wall', '-Wextra', '-Werror'] : ['-w'];
      const flags = [...options, ...macros, ...includes, ...language, ...warnings];
      run('avr-gcc', [...flags, `-frandom-seed=${name}`, '-c', source, '-o', `${name}.o`], work);
      return `${name}.o`;
    };
    // An archive, as in the IDE: the linker takes only the parts of the core that are needed.
    run('avr-gcc-ar', ['rcs', 'core.a', ...coreFiles.map((name) => compile(join(core, name)))], work);
    const objects = [folder, ...libraries].flatMap(sourcesIn).map(compile);
    run('avr-gcc', [...options, '-w', '-Wl,--gc-sections', '-o', 'image.elf', ...objects, 'core.a', '-lm'], work);
    run('avr-objcopy', ['-O', 'ihex', '-R', '.eeprom', 'image.elf', 'image.hex'], work);
    const [text, data, bss] = run('avr-size', ['image.elf'], work).match(/\d+/g).map(Number);
    const hex = readFileSync(join(work, 'image.hex'), 'utf8').replaceAll('\r\n', '\n');
    // Only our sketch has this, which it works out from the limits that it enforces.
    const heapBytes = parseInt(/^(\w+) A mostHeapBytes$/m.exec(run('avr-nm', ['image.elf'], work))?.[1], 16);
    return { hex, flashBytes: text + data, staticBytes: data + bss, heapBytes };
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function buildStandard() {
  if (!existsSync(firmata)) throw new Error('The Firmata library comes with node-pixel. Run "npm ci" first.');
  const wire = join(arduino, 'libraries/Wire/src');
  const libraries = [firmata, wire, join(wire, 'utility')];
  return build(uno, join(firmata, 'examples/StandardFirmata'), libraries, { 'Servo.h': inertServo });
}

/** No rig takes more of the heap than the most NeoPixels do, since only servos use it besides. */
function buildArcade(board) {
  const image = build(board, sketch, []);
  const stackBytes = board.ramBytes - image.staticBytes - mallocHeaderBytes - image.heapBytes;
  const stack = `${stackBytes} B for the stack beside ${image.heapBytes} B of NeoPixels`;
  if (stackBytes >= leastStackBytes) return { ...image, stack };
  throw new Error(`${board.image} leaves ${stack}, and ${leastStackBytes} are needed.`);
}

function writeOrCheck(path, { hex, flashBytes, staticBytes, stack }, check) {
  const sizes = `${flashBytes} B of flash, ${staticBytes} B of static RAM${stack ? `, leaving ${stack}` : ''}`;
  if (!check) {
    writeFileSync(path, hex);
    console.log(`Wrote ${path}: ${sizes}.`);
  } else if (existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === hex) {
    console.log(`${basename(path)} matches its source: ${sizes}.`);
  } else {
    throw new Error(`${path} does not match its source. Run "npm run firmware" and commit the result.`);
  }
}

function main({ check, standard }) {
  if (standard) return writeOrCheck(resolve(standard), buildStandard(), check);
  for (const board of [uno, nano, mega]) writeOrCheck(join(sketch, board.image), buildArcade(board), check);
}

try {
  main(parseArgs({ options: { check: { type: 'boolean' }, standard: { type: 'string' } } }).values);
} catch (error) {
  console.error(error.message);
  process.exitCode = error.code?.startsWith('ERR_PARSE_ARGS') ? 2 : 1;
}
