import { ArcadeError, codeOf, messageOf } from '../base/errors.js';
import { printable } from '../base/text.js';

export type BoardProblem =
  'missing' | 'busy' | 'forbidden' | 'unopenable' | 'silent' | 'garbled' | 'noisy' | 'unplugged';

export class BoardError extends ArcadeError {
  override readonly name: string = 'BoardError';

  constructor(
    readonly problem: BoardProblem,
    readonly path: string,
    cause?: unknown,
  ) {
    super(advice(problem, printable(path), cause), { cause });
  }
}

function advice(problem: BoardProblem, path: string, cause: unknown): string {
  const flash = `"j5-arcade flash --port ${path}"`;
  switch (problem) {
    case 'missing':
      return `There is no port ${path}. Plug the board in, or run "j5-arcade doctor" to list the ports.`;
    case 'busy':
      return `${path} is busy. Close the program that has it open, such as the Arduino IDE's serial monitor or another j5-arcade.`;
    case 'forbidden':
      return `No permission to open ${path}. Run "sudo usermod -aG dialout $USER" (the group is uucp on Arch), then log out and in.`;
    case 'unopenable':
      return `${path} cannot be opened as a serial port (${printable(messageOf(cause))}). Run "j5-arcade doctor" to list the ports.`;
    case 'silent':
      return `No Firmata reply on ${path}: the board is silent. Run ${flash}, then try again.`;
    case 'garbled':
      return `${path} sends garbled data, not Firmata at 57600 baud: it has another sketch or baud rate. Run ${flash}, then try again.`;
    case 'noisy':
      return `${path} keeps losing or spoiling bytes. Try a shorter cable or another USB socket.`;
    case 'unplugged':
      return `${path} was unplugged before the board answered. Check the cable, then try again.`;
  }
}

/** Names what went wrong in opening a port. serialport gives only the system's words, which differ on each. */
export function openingError(path: string, cause: unknown): BoardError {
  const words = `${codeOf(cause)} ${messageOf(cause).replaceAll(path, '')}`;
  if (/ENOENT|no such (file|device)|file not found/i.test(words)) return new BoardError('missing', path, cause);
  // Windows says "Access denied" of a port that another program holds.
  if (/EBUSY|busy|cannot lock|access (is )?denied/i.test(words)) return new BoardError('busy', path, cause);
  if (/EACCES|EPERM|permission denied|not permitted/i.test(words)) return new BoardError('forbidden', path, cause);
  return new BoardError('unopenable', path, cause);
}
