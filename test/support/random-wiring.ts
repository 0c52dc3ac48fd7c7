// A rig that is wired by chance, and a trial of what `setup` makes of it.
import fc from 'fast-check';
import { isDeepStrictEqual } from 'node:util';
import { pinRange } from '../../src/boards/profile.js';
import type { Action } from '../../src/core/controls.js';
import type { VirtualUno } from '../../src/emulator/virtual-uno.js';
import { blue, green, red } from '../../src/graphics/colour.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { PinMode } from '../../src/link/firmata/protocol.js';
import type { ToolContext } from '../../src/parts/setup/context.js';
import { parseRig } from '../../src/rig/read.js';
import { pinUses, type Rig } from '../../src/rig/rig.js';
import { detectRig } from '../../src/tools/setup.js';
import { Desk } from './desk.js';
import { sitThrough } from './sitting.js';

const displays = ['matrix', 'pixels', 'oled', 'tft'] as const;

function diceFor(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 100 });
  const take = <Item>(items: Item[]): Item => items.splice((numbers.pop() ?? 0) % items.length, 1)[0] as Item;
  const pick = <Item>(...items: Item[]): Item => take(items);
  const mounting = (): object => ({ rotation: pick(0, 90, 180, 270), mirror: pick(false, false, true) });
  return { take, pick, mounting };
}

/** The parts that `randomRig` has no pins left for. Only our sketch can drive a TFT. */
export function randomDrawer(seed: number, { hasSketch = false } = {}): Rig {
  const { take, pick, mounting } = diceFor(seed);
  const free = pinRange(2, 17);
  const pins = (...keys: string[]): object => Object.fromEntries(keys.map((key) => [key, take(free)]));
  const screenPins = (): object => pins('data', 'clock', 'dc', ...pick(['cs', 'reset'], ['cs'], ['reset']));
  const button = (): object => ({ ...pins('pin'), pull: pick('internal', 'up', 'down') });
  const glass = pick({ driver: 'st7735', size: '160x128' }, { driver: 'st7735', size: '160x80' }, { driver: 'st7789' });
  const parts = {
    ...(hasSketch
      ? { tft: { ...glass, ...screenPins(), order: pick('RGB', 'BGR'), invert: pick(false, true), ...mounting() } }
      : { oled: { driver: pick('ssd1306', 'ssd1309', 'sh1106'), ...screenPins(), ...mounting() } }),
    matrix: pick(
      () => ({ driver: 'ht16k33', rotation: pick(0, 90, 180, 270) }),
      () => ({ ...pins('data', 'clock', 'cs'), modules: 4, rows: 2 }),
    )(),
    ...(hasSketch && { pixels: { pins: [take(free)], size: pick('16x16', '32x8'), layout: 'serpentine' } }),
    power: { maxMilliamps: hasSketch ? 2000 : 450 },
    buzzer: pins('pin'),
    encoder: { ...pins('a', 'b', 'press'), cycle: pick('whole', 'half') },
    tilt: mounting(),
    player2: { up: button(), down: button() },
  };
  return parseRig(JSON.stringify(parts), `drawer-${seed}.json`);
}

/** The pins that have a control or a chip's output on them, and that were driven since the first question. */
export function trespassesOn(uno: VirtualUno, wired: Rig): string[] {
  return pinUses(wired).flatMap(({ pin, part, direction }) => {
    const { wasDriven, wasFought } = uno.pin(pin);
    if (wasFought) return `a fight on ${part}`;
    return wasDriven && (direction === 'input' || direction === 'analog') ? `${part} was driven` : [];
  });
}

/** Every kind of display, and as many inputs as there are pins left for. An SPI OLED is too slow on stock firmware. */
export function randomRig(seed: number, { hasSketch = false } = {}): Rig {
  const { take, pick, mounting } = diceFor(seed);
  const digital = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
  const analog = [14, 15, 16, 17];
  const pins = (...keys: string[]): object => Object.fromEntries(keys.map((key) => [key, take(digital)]));
  const pot = (): object => ({ pin: take(analog), reversed: pick(false, true) });
  const isSpi = hasSketch && pick(false, true);
  const stick = pick('pots', 'joystick');
  const names = ['up', 'down', 'left', 'right', 'b', 'pause'];
  const inputs = [0, 1, 2, 3, 4, 5, 6, 7];

  const parts: Record<string, object> = {
    matrix: {
      ...pins('data', 'clock', 'cs'),
      modules: pick(1, 2, 4),
      wiring: pick('fc16', 'parola', 'icstation', 'generic'),
      input: pick('left', 'right'),
      ...mounting(),
    },
    pixels: {
      pins: Array.from({ length: pick(1, 2) }, () => take(digital)),
      size: pick('8x8', '12x6', '6x10'),
      layout: pick('rows', 'serpentine'),
      start: pick('top-left', 'top-right', 'bottom-left', 'bottom-right'),
      order: pick('GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'),
      ...mounting(),
    },
    oled: {
      driver: pick('ssd1306', 'ssd1309', 'sh1106'),
      height: pick(32, 64),
      ...(isSpi ? pins('data', 'clock', 'dc', 'cs', 'reset') : { address: pick('0x3C', '0x3D') }),
      ...mounting(),
    },
    [stick]: { x: pot(), y: pot(), ...(stick === 'joystick' && pins('press')) },
  };
  if (!isSpi && pick(false, true)) {
    const buttons = { [take(names)]: take(inputs), [take(names)]: take(inputs) };
    parts['shiftRegister'] = { ...pins('data', 'clock', 'load'), pull: pick('up', 'down'), buttons };
  }
  digital.push(...analog);
  if (hasSketch) parts['ir'] = { ...pins('pin'), keys: { a: '0x20DF10EF', up: '0x20DF02FD' } };
  const button = (): [string, object] => [take(names), { ...pins('pin'), pull: pick('internal', 'up', 'down') }];
  parts['buttons'] = Object.fromEntries([button(), button()]);
  return parseRig(JSON.stringify(parts), `seed-${seed}.json`);
}

/** Plays on a board that has just been powered up, believing `found`. Gives whatever comes out wrong. */
export async function faultsOf(found: Rig, wired: Rig, firmware?: string): Promise<string[]> {
  const missing = [...displays, ...(['joystick', 'ir', 'encoder', 'tilt', 'player2', 'buzzer'] as const)].filter(
    (name) => wired[name] && !found[name],
  );
  if (missing.length > 0) return missing.map((name) => `no ${name}`);
  const desk = await Desk.start(found, { wired, firmware });
  const { uno } = desk;
  const faults: string[] = [];
  const check = (what: string, seen: unknown, meant: unknown): unknown =>
    isDeepStrictEqual(seen, meant) || faults.push(what);
  const edgesFrom = async (act: () => void, ms = 200): Promise<string[]> => {
    desk.edges.length = 0;
    act();
    await uno.run(ms);
    return desk.edges;
  };
  try {
    const frames = displays
      .filter((name) => wired[name])
      .map((name) => {
        const frame = desk.show(name, (drawn) => {
          // It has no symmetry, and covers every LED.
          for (let y = 0; y < 32; y++) {
            for (let x = 0; x < 32; x++)
              drawn.set(x, y, [0, red, 0, green, 0, blue, 0][(x * x + 3 * y + x * y * y + (x >> 2)) % 7]);
          }
        });
        return { name, frame };
      });
    await desk.settle();
    for (const { name, frame } of frames) check(name, desk.seen(name), textPicture(frame, 1));

    const buttons = Object.keys({ ...wired.buttons, ...wired.shiftRegister?.buttons }) as Action[];
    for (const name of wired.joystick?.press === undefined ? buttons : [...buttons, 'a' as const]) {
      check(`button ${name}`, await edgesFrom(() => uno.tapButton(name, 80)), [`${name} down`, `${name} up`]);
    }
    for (const [name, code] of Object.entries(wired.ir?.keys ?? {})) {
      check(`key ${name}`, await edgesFrom(() => uno.sendRemote(code), 260), [`${name} down`, `${name} up`]);
    }
    for (const [axis, end] of [
      ['x', 0],
      ['y', 1],
    ] as const) {
      if (!wired.pots?.[axis]) continue;
      await edgesFrom(() => uno.setPot(axis, end));
      check(`pot ${axis}`, desk.axes[axis].at(-1), end);
    }
    check('buzzer', found.buzzer, wired.buzzer);
    for (const name of Object.keys(wired.player2 ?? {}).map((button) => `player2.${button}` as Action)) {
      check(`button ${name}`, await edgesFrom(() => uno.tapButton(name, 80)), [`${name} down`, `${name} up`]);
    }
    for (const key of ['encoder', 'tilt'] as const) check(key, found[key], wired[key]);
    if (wired.joystick) {
      check('joystick left', (await edgesFrom(() => uno.setJoystick(0, 0.5))).at(-1), 'left down');
      check('joystick up', (await edgesFrom(() => uno.setJoystick(0.5, 0))).at(-1), 'up down');
    }
    return faults;
  } finally {
    await desk.stop();
  }
}

/** Has a person set up that rig, and gives all that went wrong, along with how long it took. */
export async function trialOf(wired: Rig, { firmware = undefined as string | undefined, knowsPins = true } = {}) {
  let [uno, trespasses] = [undefined as VirtualUno | undefined, [] as string[]];
  const talk = async (tool: ToolContext): Promise<Rig> => {
    // Stock Firmata drives its pins low from the moment that it starts, which nothing can prevent.
    await tool.bench.setModes(pinRange(2, 19), PinMode.input);
    uno?.clearPinHistory();
    return detectRig(tool).finally(() => (trespasses = uno ? trespassesOn(uno, wired) : []));
  };
  const sitting = await sitThrough(talk, wired, {
    firmware,
    prepare: (board, person) => ((uno = board), (person.knowsPins = knowsPins)),
  });
  return { ...sitting, trespasses, faults: await faultsOf(sitting.result, wired, firmware) };
}
