import type { Link } from '../../board/link.js';
import { probeI2c } from './i2c-probe.js';

const hex = (address: number): string => `0x${address.toString(16).toUpperCase()}`;

/** Whether an I2C OLED can be written to. One that is absent, or that hangs the bus, is reported once. */
export class Presence {
  state: 'unasked' | 'asked' | 'there' | 'absent' | 'hangs' = 'unasked';
  #hasReportedAbsence = false;

  constructor(
    private readonly link: Link,
    private readonly address: number,
    private readonly notify: (message: string) => void,
  ) {
    link.on('detached', () => {
      // Pulling the cable may have been to mend the wiring, so the OLED then gets another chance.
      if (!link.isRiskingHang) return void (this.state = 'unasked');
      if (this.state !== 'asked') return;
      this.state = 'hangs';
      notify(
        'The OLED hangs the I2C bus, so we carry on without it. Check its power and its SDA and SCL wires, then plug the board in again.',
      );
    });
  }

  forget(): void {
    if (this.state !== 'hangs') this.state = 'unasked';
  }

  /** Call it while writing a piece. */
  ask(): void {
    this.state = 'asked';
    probeI2c(this.link, this.address, (isThere) => {
      if (this.state !== 'asked') return;
      this.state = isThere ? 'there' : 'absent';
      if (isThere || this.#hasReportedAbsence) return;
      this.#hasReportedAbsence = true;
      const other = hex(this.address ^ 1);
      this.notify(
        `No OLED answers at ${hex(this.address)}, so we carry on without it. Check its wires, or try address ${other} in the rig.`,
      );
    });
  }
}
