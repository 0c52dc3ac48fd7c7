import type { Command } from '../../board/arcade/commands.js';
import { sendCommand } from '../../board/arcade/dialect.js';
import type { Job, Wire } from '../../board/wire.js';

/** Writes each list of commands as one piece, which nothing else can come into. */
export function* sendPieces(wire: Wire, ...pieces: (readonly Command[])[]): Job {
  for (const [index, piece] of pieces.entries()) {
    if (index > 0) yield;
    for (const command of piece) sendCommand(wire, command);
  }
}
