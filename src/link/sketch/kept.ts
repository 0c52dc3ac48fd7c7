// The commands that the sketch keeps, to turn each display off if the host goes quiet.
import type { Dialect } from '../dialect.js';
import type { Wire } from '../scheduling/wire.js';
import { type Command, isShiftOut, onDisconnect } from './commands.js';
import { sendCommand } from './dialect.js';
import { hasFeature } from './features.js';

/** How many bytes of arguments each slot holds. */
const slotBytes = { before: [22, 22], withMore: [22, 10, 10, 10] };

interface Kept {
  /** Whose command each slot has. */
  readonly owners: string[];
  isShort: boolean;
}

const keptBySession = new WeakMap<Dialect, Kept>();

/** `command` is a `shiftOut` or an `i2cWrite`. It replaces any earlier one for the same pins or address. */
export function keepForDisconnect(wire: Wire, command: Command): void {
  const kept = keptBySession.get(wire.dialect) ?? { owners: [], isShort: false };
  keptBySession.set(wire.dialect, kept);
  const owner = String(command.data.slice(0, isShiftOut(command) ? 3 : 1));
  const slot = kept.owners.includes(owner) ? kept.owners.indexOf(owner) : kept.owners.length;
  const room = slotBytes[hasFeature(wire, 'moreKept') ? 'withMore' : 'before'][slot] ?? 0;
  if (command.data.length > room) {
    kept.isShort = true;
    return;
  }
  kept.owners[slot] = owner;
  sendCommand(wire, onDisconnect(slot, command));
}

/** What to tell the user, if the sketch has had no room for some display's command. */
export function unkeptWarning(link: { readonly dialect: Dialect }): string | undefined {
  if (!keptBySession.get(link.dialect)?.isShort) return undefined;
  const fix = hasFeature(link, 'moreKept') ? 'It has room for four, besides NeoPixels.' : 'The newer sketch has more.';
  return `If this program is killed, a display will stay lit: the sketch has no room to remember how to turn it off. ${fix}`;
}
