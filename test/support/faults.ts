// Faults at seeded moments, and what must hold after each. The tests run a handful, and the soak hundreds.
import assert from 'node:assert/strict';
import type { Random } from '../../src/emulator/random.js';
import { channels } from '../../src/graphics/colour.js';
import { partsOf } from '../../src/rig/rig.js';
import type { startConsole } from './console.js';
import { isSameIn565 } from './tft.js';

type Running = Awaited<ReturnType<typeof startConsole>>;

const noticeMs = 2000;
const mendMs = 30_000;
const displayNames = ({ arcade }: Running): string[] => [...arcade.parts.displays.keys()];
const isOnI2c = ({ arcade }: Running, name: string): boolean =>
  partsOf(arcade.setup.rig).some(({ id, type, config }) => id === name && type.i2c?.(config));

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random.below(items.length)];

/** Random presses and turns, on the board's pins. */
export async function playAtRandom({ uno }: Running, random: Random, durationMs: number) {
  for (const endMs = uno.clock.now() + durationMs; uno.clock.now() < endMs;) {
    if (random.happens(0.2)) uno.setPot(pick(random, ['x', 'y']), random.fraction());
    else uno.tapButton(pick(random, ['up', 'down', 'left', 'right', 'a', 'a', 'b']), 5 + random.below(150));
    await uno.run(Math.min(endMs - uno.clock.now() + 1, 20 + random.below(300)));
  }
}

/** Takes the board away. That must be noticed in time, and the game must be just as it was when the board is back. */
async function outage({ uno, arcade, connection }: Running, random: Random, begin: () => void, end = () => {}) {
  const state = () => JSON.stringify([arcade.engine.game?.name, arcade.engine.state]);
  let before: string | undefined;
  let after: string | undefined;
  connection.once('lost', () => {
    before = state();
    connection.once('back', () => (after = state()));
  });
  begin();
  await uno.until(() => before, noticeMs);
  assert.equal(arcade.engine.phase, 'held');
  await uno.run(random.below(3000));
  end();
  await uno.until(() => after, 15_000);
  assert.equal(after, before, 'the game has changed while the board was away');
}

async function whilePlaying(running: Running, random: Random, begin: () => void, end = () => {}) {
  begin();
  await playAtRandom(running, random, 500 + random.below(2500));
  end();
}

export const faults: Record<string, (running: Running, random: Random) => Promise<void>> = {
  unplug(running, random) {
    const { faults } = running.uno;
    const plug = () => faults.plug(pick(random, ['virtual', 'virtual2']));
    return outage(running, random, () => faults.unplug(), plug);
  },
  reset: (running, random) => outage(running, random, () => running.uno.faults.reset()),
  silence(running, random) {
    const { faults } = running.uno;
    return outage(
      running,
      random,
      () => faults.silence(true),
      () => faults.silence(false),
    );
  },
  async noise(running, random) {
    const { faults } = running.uno;
    const noise = { toBoard: pick(random, [0, 0.002, 0.02]), fromBoard: pick(random, [0.002, 0.02]) };
    await whilePlaying(
      running,
      random,
      () => faults.noise(noise),
      () => faults.noise({}),
    );
    await playAtRandom(running, random, mendMs);
  },
  async 'upset chip'(running, random) {
    running.uno.faults.upsetChip(pick(random, displayNames(running)));
    await playAtRandom(running, random, mendMs);
  },
  bounce(running, random) {
    const { faults } = running.uno;
    return whilePlaying(
      running,
      random,
      () => faults.bounce(1 + random.below(20)),
      () => faults.bounce(0),
    );
  },
  'USB delay'(running, random) {
    const { faults } = running.uno;
    return whilePlaying(
      running,
      random,
      () => faults.usbDelay(1 + random.below(100)),
      () => faults.usbDelay(0),
    );
  },
  async 'stuck I2C'(running, random) {
    const { uno, connection } = running;
    uno.faults.stuckI2c(true);
    // An I2C display may not be written to until it is next mended. The rest of the rig must then carry on without it.
    await playAtRandom(running, random, mendMs);
    await uno.until(() => connection.link.isUp, 15_000);
    await expectRightPictures(
      running,
      displayNames(running).filter((name) => !isOnI2c(running, name)),
    );
    uno.faults.stuckI2c(false);
    await faults.unplug(running, random);
  },
};

/** Whether a chip shows this colour, dimmed to that level. A lit channel must be lit, and a dark one dark. */
function isShownAs(wanted: number, shown: number, level: number) {
  return channels(wanted).every((full, channel) => {
    const dimmed = channels(shown)[channel];
    return full === 0 ? dimmed === 0 : dimmed > 0 && Math.abs(dimmed - (full * level) / 255) <= 1.5;
  });
}

/** Holds the picture still, lets the wire catch up, and compares each chip model with the frame and its pokes. */
export async function expectRightPictures(running: Running, names: readonly string[] = displayNames(running)) {
  const { uno, arcade } = running;
  arcade.stop();
  await uno.runUntilSettled(Promise.all(names.map((name) => arcade.parts.displays.get(name).idle())));
  // A WS2812 shows its colour once the line has rested.
  await uno.run(1);
  for (const name of names) {
    const { picture, fullLevel } = arcade.shown(name);
    const { pixels } = arcade.parts.displays.get(name).picture;
    const isRight = (colour: number, shown: number): boolean => {
      if (name.startsWith('tft')) return isSameIn565(colour, shown);
      return name === 'pixels' ? isShownAs(colour, shown, fullLevel) : !colour === !shown;
    };
    const wrong = pixels.filter((colour, at) => !isRight(colour, picture.pixels[at]));
    assert.equal(wrong.length, 0, `${wrong.length} pixels are wrong on the ${name}`);
  }
  arcade.start();
}

/** Plays for a seeded while, causes the fault, and throws unless all is well after it. */
export async function survive(running: Running, fault: string, random: Random) {
  const { uno, arcade, connection, failures } = running;
  await playAtRandom(running, random, random.below(4000));
  await faults[fault](running, random);
  await uno.run(300);
  assert.ok(connection.link.isUp, 'the board is not back');
  await expectRightPictures(running);
  const held = Object.entries(arcade.parts.globals.buttons).flatMap(([name, button]) => (button.isDown ? name : []));
  assert.deepEqual(held, [], 'buttons are left held');
  assert.deepEqual(failures, []);
}
