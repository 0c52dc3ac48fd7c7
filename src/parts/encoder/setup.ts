// One click shows which two pins an encoder is on, which way round they are, and how much of its cycle a click takes.
import { boards, pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import type { Turn } from '../../core/controls.js';
import { ArcadeError } from '../../core/errors.js';
import { PinMode } from '../../link/firmata/protocol.js';
import type { DoctorContext, PartToolContext, SetupContext } from '../setup/context.js';
import { contactsOnPins, waitForPress } from '../setup/inputs.js';
import { freePins, waitFor } from '../setup/questions.js';
import type { EncoderPart } from './encoder.js';
import { type Cycle, phaseOf, quartersBetween, quartersOf } from './quadrature.js';

const stillMs = 300;

interface Movement {
  readonly pins: readonly [Pin, Pin];
  /** Positive if the first of them led. */
  readonly quarters: number;
}

/** How two of these pins have moved, in every report so far. Undefined until two have. */
function movementIn(pins: readonly Pin[], reports: readonly (readonly boolean[])[]): Movement | undefined {
  const changesOf = (pin: Pin): number => {
    const levels = reports.map((report) => report[pins.indexOf(pin)]);
    return levels.filter((level, at) => at > 0 && level !== levels[at - 1]).length;
  };
  const [a, b, third] = pins.filter((pin) => changesOf(pin) > 0);
  if (a === undefined || b === undefined) return undefined;
  if (third !== undefined) return { pins: [a, b], quarters: NaN };
  const phases = reports.map((report) => phaseOf(report[pins.indexOf(a)] === true, report[pins.indexOf(b)] === true));
  const moves = phases.map((phase, at) => quartersBetween(phases[at - 1] ?? phase, phase));
  return { pins: [a, b], quarters: moves.includes(2) ? NaN : moves.reduce((sum, move) => sum + move) };
}

const cycleOf = ({ quarters }: Movement): Cycle | undefined =>
  (['whole', 'half'] as const).find((cycle) => quartersOf[cycle] === Math.abs(quarters));

/** Asks until the pins have moved as one click moves them. Undefined if the user passes. */
async function waitForClick(context: PartToolContext, pins: readonly Pin[], turn: Turn): Promise<Movement | undefined> {
  const { bench, dialogue, virtual } = context;
  await bench.setModes(pins, PinMode.pullUp);
  await bench.watchLevels(pins);
  for (;;) {
    const reports = [pins.map((pin) => bench.isHigh(pin))];
    let movedMs = bench.clock.now();
    // A click is over in a few milliseconds, so no report may be passed by.
    const hear = (): void => {
      const levels = pins.map((pin) => bench.isHigh(pin));
      if (String(levels) === String(reports.at(-1))) return;
      reports.push(levels);
      movedMs = bench.clock.now();
    };
    bench.link.on('message', hear);
    virtual?.turn(turn);
    const request = `Turn the encoder one click ${turn > 0 ? 'clockwise' : 'anticlockwise'}.`;
    const look = (): Movement | undefined =>
      bench.clock.now() - movedMs < stillMs ? undefined : movementIn(pins, reports);
    const movement = await waitFor(context, request, look).finally(() => bench.link.off('message', hear));
    if (!movement || cycleOf(movement)) return movement;
    dialogue.say('That was not just one click. Turn it slowly, and do not press it.');
  }
}

const canPullUp = ({ bench, board }: PartToolContext, pin: Pin): boolean =>
  bench.can(pin, PinMode.pullUp) && !boards[board].pinsWithoutPullUp?.includes(pin);

export async function findEncoder(context: SetupContext<EncoderPart>): Promise<EncoderPart> {
  const { bench, board, dialogue, virtual } = context;
  const free = freePins(context).filter((pin) => canPullUp(context, pin));
  const forward = await waitForClick(context, free, 1);
  const back = forward && (await waitForClick(context, forward.pins, -1));
  const cycle = forward && cycleOf(forward);
  if (!back || !cycle)
    throw new ArcadeError('No encoder was found. CLK and DT each go to a pin of their own, and GND goes to GND.');
  if (back.quarters !== -forward.quarters)
    throw new ArcadeError('The click back was not like the first. Turn it by exactly one click each time.');
  const [a, b] = forward.quarters > 0 ? forward.pins : ([forward.pins[1], forward.pins[0]] as const);
  dialogue.say(`That is on ${pinName(board, a)} and ${pinName(board, b)}.`);

  const others = free.filter((pin) => pin !== a && pin !== b);
  const toGround = (await contactsOnPins(context, others)).filter(({ isHighAtRest }) => isHighAtRest);
  virtual?.press('a');
  const press = await waitForPress(context, "Press the encoder's knob in, and let go.", toGround);
  await bench.setModes(others, PinMode.input);
  return { a, b, ...(press && { press: press.number }), cycle };
}

export async function checkEncoder({ a, b, cycle }: EncoderPart, context: DoctorContext<EncoderPart>): Promise<void> {
  const { dialogue, findings, title } = context;
  if (!dialogue.isInteractive) return;
  const movement = await waitForClick(context, [a, b], 1);
  if (!movement) return findings.note(title, 'no click was seen, so its direction and its cycle were not checked.');
  const seen = cycleOf(movement);
  if (movement.quarters < 0) findings.fail(title, 'it turns the wrong way. Swap a and b in the rig.');
  if (seen !== cycle)
    findings.fail(title, `a click is a ${seen} cycle of its contacts. Write "cycle: ${seen}" in the rig.`);
  if (movement.quarters === quartersOf[cycle]) findings.pass(title, 'one click clockwise is one step right.');
}
