// How a button or a pot is found: watch every pin where it could be, while the user works it.
import { boards, pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { sleep } from '../../core/clock.js';
import { axes, type Axis } from '../../core/controls.js';
import { remembered } from '../../core/dialogue.js';
import { PinMode } from '../../link/firmata/protocol.js';
import type { ButtonPart } from '../common/button.js';
import { fullCounts } from '../common/pot-filter.js';
import type { PotPart } from '../common/pot.js';
import type { PartToolContext, ToolContext } from './context.js';
import { freePins, waitFor } from './questions.js';

/** Looks in a row that must agree, so that neither chatter nor a passing glitch counts. */
const steadyLooks = 3;
const restLooks = 40;
// Out of step with mains hum at 50 Hz and at 60.
const restLookMs = 7;

export interface Contact {
  readonly place: 'pin' | 'register';
  /** The pin, or the 74HC165's input. */
  readonly number: number;
  readonly name: string;
  /** Whether the board's own pull-up can hold it. */
  readonly hasPullUp?: boolean;
  readonly isHighAtRest: boolean;
  isHigh(): boolean;
}

/** Those of the pins that keep their level for a while. One with no pull-up and no resistor of its own does not. */
async function steadyPins({ bench }: ToolContext, pins: readonly Pin[]): Promise<Pin[]> {
  const levels = pins.map((pin) => bench.isHigh(pin));
  const moved = new Set<Pin>();
  for (let look = 0; look < restLooks && pins.length > 0; look++) {
    await sleep(bench.clock, restLookMs);
    pins.forEach((pin, index) => bench.isHigh(pin) === levels[index] || moved.add(pin));
  }
  return pins.filter((pin) => !moved.has(pin));
}

export async function contactsOnPins(context: PartToolContext, free: readonly Pin[]): Promise<Contact[]> {
  const { bench, board } = context;
  const { pinsWithoutPullUp = [] } = boards[board];
  const bare = free.filter((pin) => pinsWithoutPullUp.includes(pin) && bench.can(pin, PinMode.input));
  const pins = free.filter((pin) => !pinsWithoutPullUp.includes(pin) && bench.can(pin, PinMode.pullUp));
  await bench.setModes(pins, PinMode.pullUp);
  if (bare.length > 0) await bench.setModes(bare, PinMode.input);
  await bench.watchLevels([...pins, ...bare]);
  const contacts = [...pins, ...(await steadyPins(context, bare))].map((pin): Contact => {
    const isHigh = (): boolean => bench.isHigh(pin);
    const hasPullUp = pins.includes(pin);
    return { place: 'pin', number: pin, name: pinName(board, pin), hasPullUp, isHighAtRest: isHigh(), isHigh };
  });
  // A pin that is low against its pull-up has a pull-down. With both on, its level would be too near the threshold.
  await bench.setModes(
    pins.filter((pin) => !bench.isHigh(pin)),
    PinMode.input,
  );
  return contacts;
}

/** How the button on this pin is wired, to judge by where it rests. */
export function buttonAt({ number, isHighAtRest, hasPullUp }: Contact): ButtonPart {
  const whenHigh = hasPullUp ? 'internal' : 'up';
  return { pin: number, pull: isHighAtRest ? whenHigh : 'down' };
}

/** Gives a function that looks at a contact, and says whether it has by now been at rest, pressed, and let go. */
function pressFinder({ isHigh, isHighAtRest }: Contact): () => boolean {
  let stages = 0;
  let looks = 0;
  return () => {
    const shouldBeDown = stages % 2 === 1;
    looks = (isHigh() !== isHighAtRest) === shouldBeDown ? looks + 1 : 0;
    if (looks === steadyLooks) [stages, looks] = [stages + 1, 0];
    return stages >= 3;
  };
}

/** The contact that is pressed and let go, or undefined if the user passes. */
export async function waitForPress(
  tool: ToolContext,
  request: string,
  contacts: readonly Contact[],
): Promise<Contact | undefined> {
  const finders = contacts.map(pressFinder);
  const name = await waitFor(tool, request, () => contacts[finders.findIndex((look) => look())]?.name);
  const pressed = contacts.find((contact) => contact.name === name);
  if (pressed) tool.dialogue.say(`That is on ${pressed.name}.`);
  return pressed;
}

/** An unconnected pin wanders, and even follows its neighbour, but not from one end of the range to the other. */
const leastSweepCounts = 0.85 * fullCounts;
const freshReadingMs = 60;

/** Gives a function that looks at the pins, and names the one that has swept furthest once any has swept far enough. */
function sweepFinder({ bench }: ToolContext, pins: readonly Pin[]): () => Pin | undefined {
  const ranges = pins.map((pin) => ({ pin, least: Infinity, most: -Infinity }));
  return () => {
    for (const range of ranges) {
      range.least = Math.min(range.least, bench.counts(range.pin) ?? Infinity);
      range.most = Math.max(range.most, bench.counts(range.pin) ?? -Infinity);
    }
    const [widest] = ranges.toSorted((a, b) => b.most - b.least - (a.most - a.least));
    return widest && widest.most - widest.least >= leastSweepCounts ? widest.pin : undefined;
  };
}

/** Asks until the pot is near one end, since the middle says nothing of which way round it is. */
async function isAtHighEnd({ bench, dialogue }: ToolContext, pin: Pin, request: string): Promise<boolean> {
  for (;;) {
    await dialogue.watch(() => `${request}, and press Enter. `);
    const position = (bench.counts(pin) ?? 0) / fullCounts;
    if (Math.abs(position - 0.5) > 0.25) return position > 0.5;
    dialogue.say('It is still near the middle.');
  }
}

/** `requests` has what to ask for each axis: a sweep from end to end, and then its low end. */
export async function learnAxes(
  context: PartToolContext,
  kind: 'knob' | 'stick',
  requests: Readonly<Record<Axis, readonly [sweep: string, hold: string]>>,
): Promise<Partial<Record<Axis, PotPart>>> {
  const { bench, dialogue, virtual, board } = context;
  const analogPins = freePins(context).filter((pin) => bench.can(pin, PinMode.analog));
  const found: Partial<Record<Axis, PotPart>> = {};
  await bench.setModes(analogPins, PinMode.analog);
  await sleep(bench.clock, freshReadingMs);
  for (const axis of axes) {
    const [sweep, hold] = requests[axis];
    const candidates = analogPins.filter((free) => free !== found.x?.pin);
    virtual?.move(kind, axis, 0.5, 1, 0);
    const pin = await waitFor(context, sweep, sweepFinder(context, candidates));
    if (pin === undefined) continue;
    dialogue.say(`That is on ${pinName(board, pin)}.`);
    found[axis] = { pin, reversed: await remembered(dialogue, () => isAtHighEnd(context, pin, hold)) };
  }
  await bench.setModes(analogPins, PinMode.input);
  return found;
}
