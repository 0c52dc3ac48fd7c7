// Which pins a search may drive. No reading can tell an empty pin from one with a button that nobody is pressing, so the
// user works every control first, with nothing but the pull-ups on.
import { boards, pinName, pinsInWords } from '../../../boards/index.js';
import type { Pin } from '../../../boards/profile.js';
import { sleep } from '../../../core/clock.js';
import { remembered } from '../../../core/dialogue.js';
import { ArcadeError } from '../../../core/errors.js';
import { PinMode } from '../../../link/firmata/protocol.js';
import { PinReader } from '../../common/pin-reader.js';
import type { PartToolContext } from '../context.js';
import { askValue, canDrive, freePins } from '../questions.js';
import type { Workbench } from '../workbench.js';

export interface RollCall {
  /** Seen to float, and moved by no control. */
  readonly loose: readonly Pin[];
  /** Held high or low by something, which the user has seen is not a control. */
  readonly vouched: readonly Pin[];
}

/** For a pull-up to charge a piezo or a long wire, and for the board to report it. */
export const settleMs = 30;
const floatingMs = 500;

/** Notes each level that these pins report during `work`, however briefly. */
class Levels {
  readonly high = new Set<Pin>();
  readonly low = new Set<Pin>();

  constructor(
    private readonly bench: Workbench,
    private readonly pins: readonly Pin[],
  ) {}

  get moved(): Pin[] {
    return this.pins.filter((pin) => this.high.has(pin) && this.low.has(pin));
  }

  async during(work: () => Promise<void>): Promise<this> {
    const { bench, pins } = this;
    const note = (): void => pins.forEach((pin) => (bench.isHigh(pin) ? this.high : this.low).add(pin));
    await sleep(bench.clock, settleMs);
    await bench.watchLevels(pins);
    note();
    bench.link.on('message', note);
    await work().finally(() => bench.link.off('message', note));
    return this;
  }
}

export const hasPullUp = ({ bench, board }: PartToolContext, pin: Pin): boolean =>
  bench.can(pin, PinMode.pullUp) && !boards[board].pinsWithoutPullUp?.includes(pin);

/** Sorts the pins that no control has moved. */
async function takeRollCall(
  context: PartToolContext,
  pins: readonly Pin[],
): Promise<Record<'moved' | 'loose' | 'held', Pin[]>> {
  const { bench, board, dialogue, virtual } = context;
  await bench.setModes(pins, PinMode.input);
  const bare = await new Levels(bench, pins).during(() => sleep(bench.clock, floatingMs));
  const watched = pins.filter((pin) => hasPullUp(context, pin));
  const pulled = new Levels(bench, watched);
  await bench.setModes(watched, PinMode.pullUp);
  try {
    await pulled.during(() => {
      virtual?.workEverything();
      return dialogue.watch(
        () => `Controls seen: ${pinsInWords(board, pulled.moved) || 'none yet'}. Press Enter when done. `,
      );
    });
  } finally {
    await bench.release(pins);
  }
  const { moved } = pulled;
  // Anything that holds a pin, whether high or low, fails one of these.
  const loose = watched.filter((pin) => bare.low.has(pin) && !pulled.low.has(pin));
  return { moved, loose, held: pins.filter((pin) => !moved.includes(pin) && !loose.includes(pin)) };
}

async function askVouched({ board, dialogue }: PartToolContext, held: readonly Pin[]): Promise<Pin[]> {
  if (held.length === 0) return [];
  dialogue.say(
    `Something may be holding ${pinsInWords(board, held)} high or low. It could be a resistor on a display, or it could be a switch. ` +
      'Follow the wire from each, if it has one. A pin that you do not tick is left alone.',
  );
  const choices = held.map((pin) => ({ name: pinName(board, pin), value: pin }));
  return dialogue.chooseMany('Which of these go to a display or to the buzzer?', choices);
}

/** A board with no profile may have pins that stop it, so only the user can say which to touch. */
function askPins(context: PartToolContext): Promise<Pin[]> {
  const question = 'Which pins may be searched? List their numbers, as in 2-13.';
  return askValue(context, question, undefined, (field) => new PinReader('other').several(field));
}

export async function callRoll(context: PartToolContext): Promise<RollCall> {
  const { bench, board, dialogue } = context;
  const pins = freePins(board === 'other' ? { ...context, searchedPins: await askPins(context) } : context);
  const drivable = pins.filter((pin) => canDrive(context, pin));
  const unseen = pins.filter((pin) => !drivable.includes(pin));
  dialogue.say(
    'A search sends signals, and must keep off every pin that has a control on it. So first press each button and switch, ' +
      'turn each knob from end to end, and push each stick every way and in. Watch for each one to be seen.',
  );
  if (unseen.length > 0) dialogue.say(`Controls on ${pinsInWords(board, unseen)} are safe, and will not be seen.`);
  if (context.takenPins.some(({ direction }) => direction === 'input'))
    dialogue.say('You can leave out a remote or a 74HC165 that is already set up.');
  const { moved, loose, held } = await remembered(dialogue, () => takeRollCall(context, drivable));
  const question = moved.length > 0 ? 'Was every one of them seen?' : 'Is it right that there are none on its pins?';
  if (!(await dialogue.confirm(question))) {
    throw new ArcadeError(
      'Then a search is not safe. Take out the wire of any control that was not seen, or give it a resistor to GND if it switches to the supply.',
    );
  }
  // Two I2C pins that are both held have a bus on them.
  const isBus = bench.i2cPins.every((pin) => held.includes(pin));
  const doubtful = held.filter((pin) => !(isBus && bench.i2cPins.includes(pin)));
  const vouched = await askVouched(context, doubtful);
  dialogue.say('Now leave the controls alone until the search is over.');
  return { loose, vouched };
}
