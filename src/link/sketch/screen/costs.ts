// How many of the board's cycles a screen's commands take: timed on the virtual Uno, and rounded up.

type Painting = 'shortRun' | 'longRun' | 'indices' | 'bits' | 'raw';

/** Once for the step, and again for each of its pixels. */
export type StepCost = readonly [step: number, pixel: number];

export interface ScreenCosts extends Readonly<Record<Painting, StepCost>> {
  readonly colour: number;
  readonly window: number;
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

export const onSpi: ScreenCosts = {
  shortRun: stepOf(38, 36),
  // The sketch reads the serial port itself during these.
  longRun: [130, 37],
  indices: stepOf(36, 56),
  bits: stepOf(80, 45),
  raw: stepOf(42, 41),
  colour: interrupted(45),
  window: interrupted(690),
  repeat: interrupted(143),
  turn: interrupted(20),
  commandByte: interrupted(107),
};

export function onOtherPins(bytesPerPixel: number): ScreenCosts {
  const pixel = 12 + 65 * bytesPerPixel;
  return {
    shortRun: stepOf(57, pixel),
    longRun: stepOf(57, pixel),
    indices: stepOf(40, pixel + 33),
    bits: stepOf(90, pixel + 25),
    raw: stepOf(46, pixel + 22),
    colour: interrupted(62),
    window: interrupted(1250),
    repeat: interrupted(173),
    turn: interrupted(30),
    commandByte: interrupted(155),
  };
}
