// Prints the path of a serial port, behind which is a virtual Uno with a bootloader and no sketch. With nothing to
// start, the bootloader comes round again, so it needs no reset line.
import { writeFileSync } from 'node:fs';
import { startPtyUno } from '../../test/support/pty.js';

const bootloader = '/usr/share/arduino/hardware/arduino/avr/bootloaders/atmega/ATmegaBOOT_168_atmega328.hex';

writeFileSync('blank.hex', ':00000001FF\n');
void startPtyUno({ firmware: 'blank.hex', bootloader }).then(({ path, stop }) => {
  process.once('SIGTERM', stop);
  console.log(path);
});
