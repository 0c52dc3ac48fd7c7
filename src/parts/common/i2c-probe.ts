import { I2cMode, isSysex, type Message, Sysex, sysex, textOf } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';

const emptyReplyBytes = 7;

export const isReadComplaint = (message: Message): boolean =>
  isSysex(message, Sysex.string) && /too few bytes/i.test(textOf(message.slice(2, -1)));

/** Reads a byte from an I2C address, since a write to an absent part gives no error. Call it while writing a piece. */
export function probeI2c(link: Link, address: number, answer: (isThere: boolean) => void): void {
  let isOurTurn = false;
  let hasReplied = false;
  // Stock Firmata replies with a byte even when it has read none, and says so only in words.
  let hasComplained = false;
  const hear = (message: Message): void => {
    hasReplied ||= isSysex(message, Sysex.i2cReply) && message[2] === address && message.length > emptyReplyBytes;
    hasComplained ||= isOurTurn && isReadComplaint(message);
  };
  const stopListening = (): void => void link.off('message', hear).off('detached', stopListening);

  link.on('message', hear).on('detached', stopListening);
  link.wire.whenArrived(() => (link.isRiskingHang = isOurTurn = true));
  link.wire.send(sysex(Sysex.i2cRequest, address, I2cMode.read, 1, 0));
  link.wire.whenArrived(() => {
    link.isRiskingHang = false;
    stopListening();
    answer(hasReplied && !hasComplained);
  });
}
