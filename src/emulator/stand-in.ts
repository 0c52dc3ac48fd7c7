// A rig for a board that the emulator does not have, moved to one that it has.
import {
  type BoardName,
  boards,
  emulatedBoard,
  isEmulated,
  pinName,
  plainPins,
  virtualTitle,
} from '../boards/index.js';
import type { Pin } from '../boards/profile.js';
import { UsageError } from '../core/errors.js';
import { listed, printable } from '../core/text.js';
import { Field } from '../parts/common/field.js';
import { PinReader } from '../parts/common/pin-reader.js';
import { type Part, partsOf, pinUses, type Rig } from '../rig/rig.js';
import { parseTree } from '../rig/tree.js';

/** node-pixel's firmware keeps five bits of a strip's pin. */
const LAST_PIXEL_PIN = 31;

/** One wire of a part, and the stand-in's pins that would do for it. */
interface Wire {
  readonly pin: Pin;
  readonly choices: readonly Pin[];
}

function wiresOf({ type, config }: Part, from: BoardName, to: BoardName): Wire[] {
  const pwmPins = boards[to].timers.flatMap((timer) => timer.pwmPins);
  const timer = type.timer?.(config, false);
  // The I2C bus is wherever the board has it.
  const uses = type.pins(config, boards[from]).filter(({ direction }) => direction !== 'i2c');
  return uses.map(({ pin, direction }) => ({
    pin,
    choices: plainPins(to, direction === 'analog' ? 'analog' : 'digital')
      .filter((choice) => timer?.pin !== pin || pwmPins.includes(choice))
      .filter((choice) => type.needs !== 'node-pixel' || choice <= LAST_PIXEL_PIN),
  }));
}

/** Where each wire goes. It keeps its pin's number where it can, and the fussiest wires choose first. */
function placesFor(rig: Rig, board: BoardName): Map<Pin, Pin> {
  const wires = partsOf(rig).flatMap((part) => wiresOf(part, rig.board, board));
  const taken = new Set(pinUses({ ...rig, board }).flatMap(({ pin, direction }) => (direction === 'i2c' ? pin : [])));
  const places = new Map<Pin, Pin>();
  for (const { pin, choices } of wires.toSorted((a, b) => a.choices.length - b.choices.length)) {
    // Displays may share a wire.
    if (places.has(pin)) continue;
    const free = choices.filter((choice) => !taken.has(choice));
    const isUnwanted = (choice: Pin): boolean => !wires.some((wire) => wire.pin === choice);
    const place = free.includes(pin) ? pin : (free.find(isUnwanted) ?? free[0]);
    if (place === undefined) {
      throw new UsageError(
        `The rig "${printable(rig.name)}" needs more pins than the ${virtualTitle(board)} has. ` +
          'Leave a part out, or plug the real board in.',
      );
    }
    taken.add(place);
    places.set(pin, place);
  }
  return places;
}

/** Only a part knows which of its settings are pins, so it writes itself down and reads itself back. */
function moved({ id, type, config }: Part, places: ReadonlyMap<Pin, Pin>, reader: PinReader): unknown {
  const lines = type.write(config, (pin) => (pin === undefined ? undefined : places.get(pin)));
  const yaml = lines.flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`)).join('\n');
  return yaml ? type.read(new Field(id, 1, parseTree(yaml)), reader) : config;
}

/** The rig as the emulator runs it. If that is not on its own board, `notify` is told so, once. */
export function rigToEmulate(rig: Rig, notify: (notice: string) => void): Rig {
  if (isEmulated(rig.board)) return rig;
  const board = emulatedBoard(rig.board);
  const places = placesFor(rig, board);
  const moves = pinUses(rig).flatMap(({ pin, part, direction }) => {
    const place = places.get(pin) ?? pin;
    return place === pin || direction === 'i2c' ? [] : `${part} to ${pinName(board, place)}`;
  });
  const wiring = moves.length > 0 ? `These wires have moved: ${listed(moves, 'and')}.` : '';
  notify(
    `The rig's ${boards[rig.board].title} is not emulated, so the ${virtualTitle(board)} stands in. ${wiring}`.trim(),
  );
  const reader = new PinReader(board);
  return {
    ...rig,
    board,
    // The parts are left as much current as they had.
    power: { maxMilliamps: rig.power.maxMilliamps + boards[board].milliamps - boards[rig.board].milliamps },
    ...Object.fromEntries(partsOf(rig).map((part) => [part.id, moved(part, places, reader)])),
  };
}
