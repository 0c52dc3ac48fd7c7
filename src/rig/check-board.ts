import { type BoardName, boards, boardWithAnalogPins, pinName } from '../boards/index.js';
import type { BoardProfile, Pin } from '../boards/profile.js';
import { UsageError } from '../core/errors.js';
import { listed, quoted } from '../core/text.js';
import { PinMode } from '../link/firmata/protocol.js';
import { partsOf, pinUses, type Rig, titleOfPart } from './rig.js';

/** One entry of Firmata's capability report, as firmata-io's `pins` holds it. */
export interface ReportedPin {
  readonly supportedModes: readonly number[];
}

const roles = { input: 'an input', output: 'an output', analog: 'an analog input', i2c: 'an I2C pin' } as const;

export const boardReporting = (pins: readonly ReportedPin[]): BoardName | undefined =>
  boardWithAnalogPins([...pins.keys()].filter((pin) => pins[pin]?.supportedModes.includes(PinMode.analog)));

const features = { input: 'digital inputs', output: 'digital outputs', analog: 'analog inputs', i2c: 'I2C' } as const;

/**
 * The rig without the parts that need something which the firmware has on no pin at all, as a build of
 * ConfigurableFirmata may not. `news` says which those are.
 */
export function fitToFirmware(rig: Rig, reportedPins: readonly ReportedPin[]): { rig: Rig; news?: string } {
  const offered = new Set(reportedPins.flatMap(({ supportedModes }) => supportedModes));
  const unmet = pinUses(rig).filter(({ direction }) => !offered.has(PinMode[direction]));
  const lost = partsOf(rig).filter(({ id }) => unmet.some(({ part }) => part.startsWith(`${id}.`)));
  if (lost.length === 0) return { rig };
  const lacking = listed([...new Set(unmet.map(({ direction }) => features[direction]))]);
  const titles = listed([...new Set(lost.map((part) => titleOfPart(part)))], 'and');
  return {
    rig: { ...rig, ...Object.fromEntries(lost.map(({ id }) => [id, undefined])) },
    news: `The board's firmware has no ${lacking}, so we carry on without the ${titles}. To get that back, upload a build that has it.`,
  };
}

/** The rig's own board, unless the report is that of another. An Uno R4 reports the pins of an Uno. */
function boardFound(rig: Rig, reportedPins: readonly ReportedPin[]): BoardProfile {
  const named = boards[rig.board];
  const found = boards[boardReporting(reportedPins) ?? rig.board];
  const analogPinsOf = (board: BoardProfile): string => String(board.reportedAnalogPins ?? board.analogPins);
  return rig.board === 'other' || analogPinsOf(found) === analogPinsOf(named) ? named : found;
}

/** Throws if the connected board cannot do what the rig asks of one of its pins. */
export function checkAgainstBoard(rig: Rig, reportedPins: readonly ReportedPin[]): void {
  const named = boards[rig.board];
  const found = boardFound(rig, reportedPins);
  const isNumberedAlike = found.analogPins[0] === named.analogPins[0];
  // A0 is 14 on an Uno, but a Mega's 14 is another pin that would take the same modes without complaint.
  const hasMoved = (pin: Pin): boolean => named.analogPins.includes(pin) && !isNumberedAlike;
  const isReserved = (pin: Pin): boolean => found.reserved.some(({ pins }) => pins.includes(pin));
  const can = (pin: Pin, mode: number): boolean => reportedPins[pin]?.supportedModes.includes(mode) === true;
  // Firmata before 2.5 lists a pull-up for no pin.
  const listsPullUps = reportedPins.some((_, pin) => can(pin, PinMode.pullUp));
  const unmet = pinUses(rig).find(
    ({ pin, direction, hasPullUp }) =>
      hasMoved(pin) || isReserved(pin) || !can(pin, hasPullUp && listsPullUps ? PinMode.pullUp : PinMode[direction]),
  );
  if (!unmet) return;
  const { pin, direction, hasPullUp, part } = unmet;
  const role = hasPullUp && found === named && can(pin, PinMode.input) ? 'an input with a pull-up' : roles[direction];
  const need = `The rig ${quoted(rig.name)} needs the ${named.title}'s ${pinName(rig.board, pin)} as ${role} (${part})`;
  const canFlash = 'bootloaders' in named.upload;
  if (found === named) {
    const otherFix = canFlash ? ', or run "j5-arcade flash"' : '';
    throw new UsageError(`${need}, which this board's firmware does not offer. Choose another pin${otherFix}.`);
  }
  // An Uno's firmware runs on a Nano too, and then leaves its extra pins out.
  const otherFix =
    isNumberedAlike && canFlash ? ` If it is a ${named.title}, run "j5-arcade flash" with this rig.` : '';
  throw new UsageError(
    `${need}, but the board reports the pins of the ${found.title}. Write "board: ${found.name}" in the rig file.${otherFix}`,
  );
}
