import { AVRTimer, type AVRTimerConfig, type CPU, timer0Config } from 'avr8js';
import { bitOf, PORT_ADDRESSES, type PortLeg, portOf, type TimerFacts } from '../processors/processor.js';
import { CYCLES_PER_MS } from '../timeline.js';

/** The waveform generation modes that count up and then down, from the datasheet's tables for each size of timer. */
const DUAL_SLOPE_MODES = { 8: [1, 5], 16: [1, 2, 3, 8, 9, 10, 11] };
const FAST_PWM_MODES_16 = [5, 6, 7, 14, 15];

/** A mark that is not ahead does not count. */
const nearer = (counts: number, toMark: number): number => (toMark > 0 && toMark < counts ? toMark : counts);

/**
 * avr8js's timer, woken only when it reaches its top, its bottom or a compare value. Left to itself it wakes for every
 * count, which takes longer than running the firmware does. It already knows how to catch up; what it does not publish
 * is where it has got to, hence the private fields. A test holds the two to the same edges and interrupts.
 */
export class SkippingTimer extends AVRTimer {
  readonly #dualSlopeModes: readonly number[];

  constructor(cpu: CPU, config: AVRTimerConfig) {
    super(cpu, config);
    this.#dualSlopeModes = DUAL_SLOPE_MODES[config.bits];
    this.#keepOtherFlags(cpu, config);
    if (config.OCRC) this.#completeUnitC(cpu, config);
    const count = this.count;
    const catchUp = (isExternal = false): void => {
      this.#skipQuietCounts(cpu.cycles);
      count(false, isExternal);
    };
    const sleep = (): void => {
      cpu.clearClockEvent(this.count);
      const divider: number = this['divider'];
      if (divider > 0)
        cpu.addClockEvent(this.count, this['lastCycle'] + this.#countsToNextMark() * divider - cpu.cycles);
    };
    this.count = (isWaking = true, isExternal = false) => {
      catchUp(isExternal);
      if (isWaking) sleep();
    };
    const { TCCRA, TCCRB, TCNT, OCRA, OCRB, OCRC, ICR } = config;
    for (const register of [TCCRA, TCCRB, TCNT, OCRA, OCRB, OCRC, ICR]) {
      const write = cpu.writeHooks[register];
      if (!write) continue;
      cpu.writeHooks[register] = (...parameters) => {
        catchUp();
        cpu.updateClockEvent(this.count, 0);
        return write(...parameters);
      };
    }
  }

  /** Writing a 1 clears that flag and no other, where avr8js clears them all. */
  #keepOtherFlags(cpu: CPU, { TIFR }: AVRTimerConfig): void {
    const write = cpu.writeHooks[TIFR];
    cpu.writeHooks[TIFR] = (value, before, ...rest) => {
      write?.(value, before, ...rest);
      cpu.data[TIFR] = before & ~value;
      return true;
    };
  }

  /** avr8js forgets the third compare unit in TIMSK, in TIFR, and where fast PWM starts its pulse. */
  #completeUnitC(cpu: CPU, { TIMSK, TIFR }: AVRTimerConfig): void {
    const [writeMask, writeFlags, count] = [cpu.writeHooks[TIMSK], cpu.writeHooks[TIFR], this.count];
    cpu.writeHooks[TIMSK] = (value, ...rest) => {
      cpu.updateInterruptEnable(this['OCFC'], value);
      return writeMask?.(value, ...rest);
    };
    cpu.writeHooks[TIFR] = (value, ...rest) => {
      writeFlags?.(value, ...rest);
      cpu.clearInterruptByFlag(this['OCFC'], value);
      return true;
    };
    this.count = (...parameters) => {
      const wasAtTop = this.debugTCNT === this.TOP;
      count(...parameters);
      if (wasAtTop && this.debugTCNT < this.TOP && this['compC'] && FAST_PWM_MODES_16.includes(this.WGM))
        this['updateCompPin'](this['compC'], 'C', true);
    };
  }

  /** In the modes that count both ways, avr8js catches up one count at a time, though only the last can do anything. */
  #skipQuietCounts(cycle: number): void {
    const divider: number = this['divider'];
    if (divider === 0 || this['tcntUpdated'] || !this.#dualSlopeModes.includes(this.WGM)) return;
    const counts = Math.min(Math.floor((cycle - this['lastCycle']) / divider), this.#countsToNextMark()) - 1;
    if (counts <= 0) return;
    this['tcnt'] += this['countingUp'] ? counts : -counts;
    this['lastCycle'] += counts * divider;
  }

  #countsToNextMark(): number {
    const count = this.debugTCNT;
    const direction = !this['countingUp'] && this.#dualSlopeModes.includes(this.WGM) ? -1 : 1;
    let counts = direction > 0 ? this.TOP - count : count;
    counts = nearer(counts, (this['ocrA'] - count) * direction);
    counts = nearer(counts, (this['ocrB'] - count) * direction);
    return Math.max(1, nearer(counts, (this['ocrC'] - count) * direction));
  }
}

const FIRST_REGISTERS = { TIFR: 0x35, TIMSK: 0x6e } as const;
const USUAL_PRESCALERS = [1, 8, 64, 256, 1024];
const UNIT_C_BIT = 0x08;

/** avr8js knows a leg by its PORTx and its bit. */
const placeOf = (leg: PortLeg | undefined): [port: number, bit: number] =>
  leg ? [PORT_ADDRESSES[portOf(leg)] + 2, bitOf(leg)] : [0, 0];

function configFor(facts: TimerFacts): AVRTimerConfig {
  const { number, bits, address, firstInterrupt, outputs, prescalers = USUAL_PRESCALERS } = facts;
  const hasUnitC = outputs.length > 2;
  const [compPortA, compPinA] = placeOf(outputs[0]);
  const [compPortB, compPinB] = placeOf(outputs[1]);
  const [compPortC, compPinC] = placeOf(outputs[2]);
  const [externalClockPort, externalClockPin] = placeOf(facts.clockInput);
  const registers =
    bits === 8
      ? { TCNT: address + 2, OCRA: address + 3, OCRB: address + 4 }
      : { TCCRC: address + 2, TCNT: address + 4, ICR: address + 6, OCRA: address + 8, OCRB: address + 10 };
  return {
    ...timer0Config,
    bits,
    dividers: { ...timer0Config.dividers, ...[0, ...prescalers] },
    TCCRA: address,
    TCCRB: address + 1,
    ...registers,
    TIFR: FIRST_REGISTERS.TIFR + number,
    TIMSK: FIRST_REGISTERS.TIMSK + number,
    compAInterrupt: firstInterrupt,
    compBInterrupt: firstInterrupt + 2,
    ovfInterrupt: firstInterrupt + 2 * outputs.length,
    ...(hasUnitC && { OCRC: address + 12, compCInterrupt: firstInterrupt + 4, OCFC: UNIT_C_BIT, OCIEC: UNIT_C_BIT }),
    ...{ compPortA, compPinA, compPortB, compPinB, compPortC, compPinC, externalClockPort, externalClockPin },
  };
}

/** The clock select value, and the prescaler, with which the Arduino core runs Timer 0 for millis() and delay(). */
const ARDUINO_CLOCK = { select: 3, prescaler: 64 } as const;
/** By the firmware's own reckoning. Firmata's version blink takes about three seconds. */
const LONGEST_FAST_FORWARD_MS = 4000;

export class Timers {
  readonly #timer0Dividers = { ...timer0Config.dividers };

  constructor(
    private readonly cpu: CPU,
    timers: readonly TimerFacts[],
  ) {
    for (const facts of timers) {
      const config = configFor(facts);
      new SkippingTimer(cpu, facts.number === 0 ? { ...config, dividers: this.#timer0Dividers } : config);
    }
  }

  /** Runs Timer 0 with no prescaler for a while. Every instruction is still executed, but delay() is 64 times as quick. */
  fastForward(): void {
    this.#setPrescaler(1);
    this.cpu.addClockEvent(this.endFastForward, (LONGEST_FAST_FORWARD_MS * CYCLES_PER_MS) / ARDUINO_CLOCK.prescaler);
  }

  readonly endFastForward = (): void => this.#setPrescaler(ARDUINO_CLOCK.prescaler);

  #setPrescaler(prescaler: number): void {
    if (this.#timer0Dividers[ARDUINO_CLOCK.select] === prescaler) return;
    this.#timer0Dividers[ARDUINO_CLOCK.select] = prescaler;
    // avr8js looks its divider up when this register is written.
    this.cpu.writeData(timer0Config.TCCRB, this.cpu.dataView.getUint8(timer0Config.TCCRB));
  }
}
