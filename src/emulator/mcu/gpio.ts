// Joins avr8js's ports and SPI to the header pins.
import { AVRIOPort, type AVRPortConfig, AVRSPI, type CPU, spiConfig } from 'avr8js';
import type { Pin } from '../../boards/profile.js';
import { type EmulatedBoard, pinAt, wiredPin } from '../boards.js';
import type { Pins } from '../pins.js';
import { bitOf, legs, PORT_ADDRESSES, type PortName, portOf, type Processor } from '../processors/processor.js';
import { CPU_HERTZ } from '../timeline.js';

const SpiControl = { SPE: 0x40, DORD: 0x20, MSTR: 0x10, CPOL: 0x08, CPHA: 0x04 } as const;
const WCOL = 0x40;
const PinChange = { PCICR: 0x68, PCIFR: 0x3b, PCMSK0: 0x6b } as const;
const External = { EICRA: 0x69, EIMSK: 0x3d, EIFR: 0x3c } as const;
/** EICRA has two bits for each of INT0 to INT3, and EICRB for the rest. */
const INTERRUPTS_PER_EICR = 4;

function externalInterruptsOf(processor: Processor, port: PortName): AVRPortConfig['externalInterrupts'] {
  return legs(port).map((leg) => {
    const [number] = Object.entries(processor.externalInterrupts).find(([, other]) => other === leg) ?? [];
    if (number === undefined) return null;
    const index = Number(number);
    const EICR = External.EICRA + Math.floor(index / INTERRUPTS_PER_EICR);
    return { ...External, EICR, index, iscOffset: 2 * (index % INTERRUPTS_PER_EICR), interrupt: 2 * index + 2 };
  });
}

function pinChangeOf({ pinChanges }: Processor, port: PortName): AVRPortConfig['pinChange'] {
  for (const [PCIE, group] of pinChanges.entries()) {
    const watched = group.legs.filter((leg) => portOf(leg) === port);
    const [first] = watched;
    if (!first) continue;
    const mask = watched.reduce((bits, leg) => bits | (1 << bitOf(leg)), 0);
    const offset = group.legs.indexOf(first) - bitOf(first);
    return { ...PinChange, PCIE, PCMSK: PinChange.PCMSK0 + PCIE, pinChangeInterrupt: group.interrupt, mask, offset };
  }
  return undefined;
}

export function connectPorts(cpu: CPU, board: EmulatedBoard, pins: Pins): void {
  const { processor } = board;
  const inputs: ((level: boolean) => void)[] = [];
  for (const name of processor.ports) {
    const PIN = PORT_ADDRESSES[name];
    const DDR = PIN + 1;
    const interrupts = {
      externalInterrupts: externalInterruptsOf(processor, name),
      pinChange: pinChangeOf(processor, name),
    };
    const port = new AVRIOPort(cpu, { PIN, DDR, PORT: PIN + 2, ...interrupts });
    const portPins = legs(name).map((leg) => pinAt(board, leg));
    port.addListener((levels) => pins.setPort(portPins, cpu.dataView.getUint8(DDR), levels));
    portPins.forEach((pin, bit) => {
      if (pin !== undefined) inputs[pin] = (level) => port.setPin(bit, level);
    });
  }
  pins.connect((pin, level) => inputs[pin]?.(level));
  fixPinChangeEnables(cpu, processor);
}

/** avr8js takes a write to a pin-change mask for one to PCICR, which can drop an interrupt that is waiting. */
function fixPinChangeEnables(cpu: CPU, { pinChanges }: Processor): void {
  const interrupts = pinChanges.map(({ interrupt }, group) => {
    Reflect.deleteProperty(cpu.writeHooks, PinChange.PCMSK0 + group);
    const registers = { flagRegister: PinChange.PCIFR, enableRegister: PinChange.PCICR };
    return { ...registers, address: interrupt, flagMask: 1 << group, enableMask: 1 << group };
  });
  cpu.writeHooks[PinChange.PCICR] = (value) => interrupts.forEach((each) => cpu.updateInterruptEnable(each, value));
}

type SpiPins = Readonly<Record<'MOSI' | 'MISO' | 'SCK', Pin>>;

/** A byte takes its true time, and its sixteen clock edges reach the pins together at the end of it. */
export function connectSpi(cpu: CPU, board: EmulatedBoard, pins: Pins): void {
  const facts = board.processor.spi;
  const SS = wiredPin(board, facts.SS);
  const wires = {
    MOSI: wiredPin(board, facts.MOSI),
    MISO: wiredPin(board, facts.MISO),
    SCK: wiredPin(board, facts.SCK),
  };
  const spi = new AVRSPI(cpu, { ...spiConfig, spiInterrupt: facts.interrupt }, CPU_HERTZ);
  const writeControl = cpu.writeHooks[spiConfig.SPCR];
  cpu.writeHooks[spiConfig.SPCR] = (control, ...rest) => {
    const isMaster = (control & SpiControl.SPE) !== 0 && (control & SpiControl.MSTR) !== 0;
    pins.takeOver(wires.MOSI, isMaster ? pins.level(wires.MOSI) : undefined);
    pins.takeOver(wires.SCK, isMaster ? (control & SpiControl.CPOL) !== 0 : undefined);
    return writeControl?.(control, ...rest);
  };
  // The flag comes a cycle after the last bit, and a byte that is written before the cycle after that is lost.
  let freeAt = 0;
  const writeData = cpu.writeHooks[spiConfig.SPDR];
  cpu.writeHooks[spiConfig.SPDR] = (byte, ...rest) => {
    if (cpu.cycles >= freeAt) return writeData?.(byte, ...rest);
    cpu.data[spiConfig.SPSR] = cpu.dataView.getUint8(spiConfig.SPSR) | WCOL;
    return true;
  };
  spi.onByte = (byte) => {
    const control = cpu.dataView.getUint8(spiConfig.SPCR);
    if (!spi.isMaster) return;
    if (pins.mode(SS) === 'output' || pins.level(SS)) {
      freeAt = cpu.cycles + spi.transferCycles + 2;
      cpu.addClockEvent(() => spi.completeTransfer(exchange(pins, wires, byte, control)), spi.transferCycles);
    } else {
      // SS is an input and low, so the chip takes it that another master wants the bus.
      cpu.writeData(spiConfig.SPCR, control & ~SpiControl.MSTR);
      spi.completeTransfer(0);
    }
  };
}

function exchange(pins: Pins, wires: SpiPins, byte: number, control: number): number {
  const idle = (control & SpiControl.CPOL) !== 0;
  const samplesLate = (control & SpiControl.CPHA) !== 0;
  const isUsual = idle === samplesLate && !(control & SpiControl.DORD);
  if (isUsual && pins.clockByte(wires.MOSI, wires.SCK, byte)) return pins.level(wires.MISO) ? 0xff : 0;
  let received = 0;
  for (let count = 0; count < 8; count++) {
    const mask = control & SpiControl.DORD ? 1 << count : 0x80 >> count;
    if (samplesLate) pins.takeOver(wires.SCK, !idle);
    pins.takeOver(wires.MOSI, (byte & mask) !== 0);
    if (pins.level(wires.MISO)) received |= mask;
    if (!samplesLate) pins.takeOver(wires.SCK, !idle);
    pins.takeOver(wires.SCK, idle);
  }
  return received;
}
