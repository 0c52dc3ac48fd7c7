// Buttons are found by pressing them, whether they are on the board's pins or behind a 74HC165.
import { sleep } from '../../core/clock.js';
import type { Action } from '../../core/controls.js';
import { ArcadeError } from '../../core/errors.js';
import type { ButtonPart } from '../common/button.js';
import { logicRail } from '../common/wires.js';
import { hc165, registerInputName, type ShiftRegisterPart } from '../hc165/index.js';
import { scanMs, scanShiftRegister } from '../hc165/scan.js';
import type { SetupContext } from '../setup/context.js';
import { buttonAt, type Contact, contactsOnPins, waitForPress } from '../setup/inputs.js';
import { askButtonNames, freePins } from '../setup/questions.js';
import type { Workbench } from '../setup/workbench.js';
import type { ButtonsPart } from './index.js';

const registerInputs = [0, 1, 2, 3, 4, 5, 6, 7];
const firstScanMs = 200;
const restLooks = 8;

async function contactsOnRegister(bench: Workbench, part: ShiftRegisterPart, stopped: AbortSignal): Promise<Contact[]> {
  const scan: { levels?: number } = {};
  scanShiftRegister(bench.link, part, registerInputs, (levels) => (scan.levels = levels), stopped);
  await sleep(bench.clock, firstScanMs);
  if (scan.levels === undefined) throw new ArcadeError('The board has not read the 74HC165. Check its cable.');

  const contacts = registerInputs.map((input): Contact => {
    const isHigh = (): boolean => (((scan.levels ?? 0) >> input) & 1) === 1;
    const name = `the 74HC165's input ${registerInputName(input)}`;
    return { place: 'register', number: input, name, isHighAtRest: isHigh(), isHigh };
  });
  for (let look = 0; look < restLooks; look++) {
    await sleep(bench.clock, scanMs);
    const loose = contacts.find(({ isHigh, isHighAtRest }) => isHigh() !== isHighAtRest);
    if (!loose) continue;
    throw new ArcadeError(
      `With no button pressed, ${loose.name} keeps changing. Check the chip's power and QH, give each button a resistor, and ground the spare inputs.`,
    );
  }
  return contacts;
}

async function learnButtons(context: SetupContext<ButtonsPart>, stopped: AbortSignal): Promise<ButtonsPart> {
  const names = await askButtonNames(context, 'Which buttons are there?');
  const register = context.foundEarlier(hc165);
  let contacts = [
    ...(await contactsOnPins(context, freePins(context))),
    ...(register ? await contactsOnRegister(context.bench, register, stopped) : []),
  ];
  const buttons: Partial<Record<Action, ButtonPart>> = {};
  const inputs: Partial<Record<Action, number>> = {};
  let pull: 'up' | 'down' | undefined;
  for (const name of names) {
    context.virtual?.press(name);
    const found = await waitForPress(context, `Press button ${name}, and let go.`, contacts);
    if (!found) continue;
    contacts = contacts.filter((other) => other !== found);
    if (found.place === 'pin') {
      buttons[name] = buttonAt(found);
      continue;
    }
    const itsPull = found.isHighAtRest ? 'up' : 'down';
    if (itsPull !== (pull ??= itsPull)) {
      throw new ArcadeError(
        `The 74HC165's buttons must all switch to ${logicRail(context.board)}, or all to GND. Wire this one as the others.`,
      );
    }
    inputs[name] = found.number;
  }
  if (Object.keys({ ...buttons, ...inputs }).length === 0) {
    throw new ArcadeError('No button was found. One leg goes to a pin, and the one at the opposite corner to GND.');
  }
  if (register && pull) context.amend(hc165, { ...register, pull, buttons: inputs });
  return buttons;
}

/** The user may go back and give the 74HC165 other pins, so its scan lasts no longer than this. */
export function findButtons(context: SetupContext<ButtonsPart>): Promise<ButtonsPart> {
  const scanning = new AbortController();
  return learnButtons(context, scanning.signal).finally(() => scanning.abort());
}
