// How many of the board's cycles a screen's commands take: timed on the virtual Uno, and rounded up.

type Painting = 'shortRun' | 'longRun' | 'indices' | 'bits' | 'raw';

/** Once for the step, and again for each of its pixels. */
export type StepCost = readonly [step: number, pixel: number];

export interface ScreenCosts extends Readonly<Record<Painting, StepCost>> {
  readonly colour: number;
  readonly place: number;
  readonly repeat: number;
  /** Each time that a repeat goes round again. */
  readonly turn: number;
  /** A byte of one of the screen's own commands. */
  readonly commandByte: number;
}

export const cyclesPerUs = 16;
/** Taking the frame, and then taking the pins and giving them back. */
export const cyclesPerCommand = 2600;
/** Taking each of its bytes from the wire. */
export const cyclesPerByte = 140;

/** While the wire is full, the serial port's interrupt takes a fifth as long again. */
const interrupted = (cycles: number): number => Math.ceil(cycles * 1.21);
const stepOf = (step: number, pixel: number): StepCost => [interrupted(step), interrupted(pixel)];

export function costsFor(bytesPerPixel: 1 | 2, isOnSpi: boolean): ScreenCosts {
  const isWide = bytesPerPixel === 2;
  const pixel = isOnSpi ? (isWide ? 36 : 21) : 12 + 66 * bytesPerPixel;
  // What is worked out between pixels partly overlaps the SPI's last byte.
  const more = isOnSpi
    ? { run: 39, index: 20, bit: 9, raw: 5, repeat: 150, turn: 20, commandByte: 122 }
    : { run: 57, index: 32, bit: 24, raw: 23, repeat: 173, turn: 30, commandByte: 170 };
  return {
    shortRun: stepOf(more.run, pixel),
    // The sketch reads the serial port itself during a TFT's long runs.
    longRun: isOnSpi && isWide ? [130, 37] : stepOf(more.run, pixel),
    indices: stepOf(40, pixel + more.index),
    bits: stepOf(85, pixel + more.bit),
    raw: stepOf(52, pixel + more.raw),
    colour: interrupted(56),
    place: interrupted(more.commandByte * (isWide ? 7.5 : 4)),
    repeat: interrupted(more.repeat),
    turn: interrupted(more.turn),
    commandByte: interrupted(more.commandByte),
  };
}
