// The commands that the sketch keeps, to turn each display off if the host goes quiet.
import type { Dialect } from '../dialect.js';
import type { Wire } from '../scheduling/wire.js';
import { type Command, isShiftOut, onDisconnect } from './commands.js';
import { sendCommand } from './dialect.js';

const slotCount = 2;

/** Whose command each slot has, for as long as a session lasts. */
const ownersBySession = new WeakMap<Dialect, string[]>();

/** `command` is a `shiftOut` or an `i2cWrite`. It replaces any earlier one for the same pins or address. */
export function keepForDisconnect(wire: Wire, command: Command): void {
  const owners = ownersBySession.get(wire.dialect) ?? [];
  ownersBySession.set(wire.dialect, owners);
  const owner = String(command.data.slice(0, isShiftOut(command) ? 3 : 1));
  if (!owners.includes(owner)) owners.push(owner);
  if (owners.indexOf(owner) < slotCount) sendCommand(wire, onDisconnect(owners.indexOf(owner), command));
}
