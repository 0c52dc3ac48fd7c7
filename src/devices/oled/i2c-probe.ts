import { I2cMode, isSysex, Sysex, sysex, textOf, type Message } from '../../board/firmata.js';
import type { Link } from '../../board/link.js';

/** Reads a byte from an I2C address, since a write to an absent part gives no error. Call it while writing a piece. */
export function probeI2c(link: Link, address: number, answer: (isThere: boolean) => void): void {
  let isThere = true;
  const hear = (message: Message): void => {
    if (isSysex(message, Sysex.string) && /too few bytes/i.test(textOf(message.slice(2, -1)))) isThere = false;
  };
  const stopListening = (): void => void link.off('message', hear).off('detached', stopListening);

  link.on('detached', stopListening);
  link.wire.whenArrived(() => {
    link.isRiskingHang = true;
    link.on('message', hear);
  });
  link.wire.send(sysex(Sysex.i2cRequest, address, I2cMode.read, 1, 0));
  link.wire.whenArrived(() => {
    link.isRiskingHang = false;
    stopListening();
    answer(isThere);
  });
}
