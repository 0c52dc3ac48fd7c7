// Addresses, bits and status codes are from the ATmega328P datasheet.
import { Max7219Chain } from '../../../src/emulator/models/max7219.js';
import { matrixPart, workbenchWithChip } from '../workbench.js';

describe('the UART', () => {
  const [UCSRA, UCSRB, UBRRL, UDR] = [0xc0, 0xc1, 0xc4, 0xc6];
  const [RXC, TXC, UDRE, DOR] = [0x80, 0x40, 0x20, 0x08];

  function receiveUnread(bytes) {
    const { mcu, write, read } = workbenchWithChip();
    write(UCSRB, 0x10);
    for (const byte of bytes) {
      mcu.usart.startBit();
      mcu.usart.stopBit(byte);
    }
    const hasOverrun = (read(UCSRA) & DOR) !== 0;
    const kept = [];
    while (read(UCSRA) & RXC) kept.push(read(UDR));
    return { kept, hasOverrun, lost: mcu.uartOverruns };
  }

  test('keeps two bytes in its buffer and one in its shift register', () => {
    expect(receiveUnread([1, 2, 3])).toEqual({ kept: [1, 2, 3], hasOverrun: false, lost: 0 });
  });

  test('overwrites the third with each byte after that', () => {
    expect(receiveUnread([1, 2, 3, 4, 5])).toEqual({ kept: [1, 2, 5], hasOverrun: true, lost: 2 });
  });

  test('takes a second byte while it sends the first, each in ten bit times', () => {
    const { write, read, wait, sent } = workbenchWithChip();
    write(UBRRL, 3); // 250,000 baud: 64 cycles a bit.
    write(UCSRB, 0x08);
    write(UDR, 1);
    expect(read(UCSRA)).toBe(UDRE);
    write(UDR, 2);
    expect(read(UCSRA)).toBe(0);
    write(UDR, 3);
    wait(200);
    expect(sent).toEqual([
      [1, 640],
      [2, 1280],
    ]);
    expect(read(UCSRA)).toBe(UDRE | TXC);
  });
});

describe('the TWI', () => {
  const [TWBR, TWSR, TWDR, TWCR] = [0xb8, 0xb9, 0xbb, 0xbc];
  const [GO, START, STOP] = [0x84, 0xa4, 0x94];

  function master() {
    const device = { select: (address) => address === 0x3c, write: jest.fn(), read: () => 0x42, release: jest.fn() };
    const bench = workbenchWithChip(device);
    bench.write(TWBR, 72); // 100 kHz.
    /** Returns the status, and the microseconds until TWINT, giving up at 5,000. */
    const step = (control, byte = 0) => {
      bench.write(TWDR, byte);
      bench.write(TWCR, control);
      let microseconds = 0;
      for (; !(bench.read(TWCR) & 0x80) && microseconds < 5000; microseconds++) bench.wait(1);
      return [bench.read(TWSR), microseconds];
    };
    return { ...bench, device, step };
  }

  test('writes and reads at nine clocks a byte, and a stop raises no flag', () => {
    const { step, device, read } = master();
    expect([step(START), step(GO, 0x78), step(GO, 0xae), step(START), step(GO, 0x79), step(GO)]).toEqual([
      [0x08, 10],
      [0x18, 90],
      [0x28, 90],
      [0x10, 10],
      [0x40, 90],
      [0x58, 90],
    ]);
    expect([device.write.mock.calls, read(TWDR)]).toEqual([[[0xae]], 0x42]);
    expect([step(STOP), read(TWCR)]).toEqual([[0xf8, 5000], 0x04]);
  });

  test('gets no acknowledgement from an address where there is nothing', () => {
    const { step } = master();
    expect([step(START), step(GO, 0x7a), step(START), step(GO, 0x7b)].map(([status]) => status)).toEqual([
      8, 0x20, 0x10, 0x48,
    ]);
  });

  test('waits for as long as the bus is stuck', () => {
    const { step, i2c, wait, read } = master();
    i2c.isStuck = true;
    expect(step(START)).toEqual([0xf8, 5000]);
    i2c.isStuck = false;
    wait(1000);
    expect(read(TWSR)).toBe(0x08);
  });
});

describe('the SPI', () => {
  const [DDRB, PORTB, SPCR, SPSR, SPDR] = [0x24, 0x25, 0x4c, 0x4d, 0x4e];

  test('clocks a chip on D11 and D13', () => {
    const { write, read, wait, breadboard } = workbenchWithChip();
    const chain = new Max7219Chain(breadboard, matrixPart);
    write(DDRB, 0x2c);
    write(SPCR, 0x50); // Master at 4 MHz: 2 us a byte.
    for (const byte of [0x0a, 0x05]) {
      write(SPDR, byte);
      wait(1);
      expect(read(SPSR)).toBe(0);
      wait(1);
      expect(read(SPSR)).toBe(0x80);
      wait(1);
    }
    write(PORTB, 0x04);
    expect(chain.registers[0].intensity).toBe(5);
  });

  test('loses a byte that is written in the very cycle that the last one ends', () => {
    const { write, read, wait } = workbenchWithChip();
    write(DDRB, 0x2c);
    write(SPCR, 0x50);
    write(SPDR, 1);
    wait(2);
    write(SPDR, 2);
    expect(read(SPSR)).toBe(0xc0);
  });

  test('stops being master if SS is an input and low', () => {
    const { write, read } = workbenchWithChip();
    write(DDRB, 0x28);
    write(SPCR, 0x50);
    write(SPDR, 1);
    expect(read(SPCR)).toBe(0x40);
  });
});

describe('a pin', () => {
  const [PIND, PORTD, PCICR, PCMSK2, EIMSK, EICRA] = [0x29, 0x2b, 0x68, 0x6d, 0x3d, 0x69];

  function readingsOfD2(prepare) {
    const bench = workbenchWithChip();
    prepare(bench);
    return new Set(Array.from({ length: 50 }, () => (bench.wait(10_000), (bench.read(PIND) >> 2) & 1)));
  }

  test('floats when nothing holds it, and obeys the strongest thing that does', () => {
    expect(readingsOfD2(() => undefined)).toEqual(new Set([0, 1]));
    expect(readingsOfD2(({ write }) => write(PORTD, 0x04))).toEqual(new Set([1]));
    expect(readingsOfD2(({ write, pins }) => (write(PORTD, 0x04), pins.pull(2, false)))).toEqual(new Set([0]));
    expect(readingsOfD2(({ pins }) => (pins.pull(2, false), pins.drive(2, true)))).toEqual(new Set([1]));
  });

  test('raises a pin-change interrupt, which outlasts a write to the mask, and an external one', () => {
    const { write, pins, core } = workbenchWithChip();
    for (const pin of [2, 4]) pins.drive(pin, false);
    write(PCICR, 0x04);
    write(PCMSK2, 0x10);
    pins.drive(4, true);
    write(PCMSK2, 0x30);
    expect(core.nextInterrupt).toBe(0x0a);
    write(EICRA, 0x03);
    write(EIMSK, 0x01);
    pins.drive(2, true);
    expect(core.nextInterrupt).toBe(0x02);
  });
});

test('the watchdog resets the registers and says so in MCUSR, and the EEPROM and SRAM keep their bytes', () => {
  const [DDRB, EECR, EEDR, MCUSR, WDTCSR] = [0x24, 0x3f, 0x40, 0x54, 0x60];
  const { write, read, wait, pins, core, mcu } = workbenchWithChip();
  core.writeFlash(0, Uint8Array.of(0xff, 0xcf));
  for (const [address, value] of [
    [DDRB, 1],
    [0x8ff, 7],
    [EEDR, 42],
    [EECR, 4],
    [EECR, 6],
    [WDTCSR, 0x18],
    [WDTCSR, 0x08],
  ]) {
    write(address, value);
  }
  wait(15_900);
  expect([mcu.resets, pins.mode(8)]).toEqual([0, 'output']);
  wait(200);
  expect([mcu.resets, pins.mode(8), read(MCUSR)]).toEqual([1, 'input', 0x09]);
  write(EECR, 1);
  expect([read(EEDR), read(0x8ff), core.data.length]).toEqual([42, 7, 0x900]);
});
