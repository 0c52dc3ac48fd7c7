import type { Rig } from './rig.js';

/** What a USB 2 socket promises. */
export const usbMilliamps = 500;
/** A little under what USB gives. */
export const defaultMaxMilliamps = 450;
/** One colour of one WS2812 at full power. */
export const pixelChannelMilliamps = 20;

const darkPixelMilliamps = 1;
const boardMilliamps = { uno: 50, nano: 30, mega: 80, leonardo: 40 } as const;
const oledMilliamps = 20;
const buzzerMilliamps = 10;
const receiverMilliamps = 2;
/** 5 V across a 10 k pot, or across the resistor of a held button. */
const tenKilohmMilliamps = 0.5;

/** MAX7219 datasheet: 8 mA with every segment off; eight segments of 40 mA, on for 1/32 to 31/32 of the time. */
function moduleMilliamps(intensity: number): number {
  return 8 + (8 * 40 * (2 * intensity + 1)) / 32;
}

export interface Draw {
  readonly what: string;
  readonly milliamps: number;
}

export function pixelCount({ pixels }: Rig): number {
  return pixels ? pixels.width * pixels.height : 0;
}

/** The most that each part can draw, leaving out the NeoPixels' colours, which get what remains. */
export function fixedDraws(rig: Rig): Draw[] {
  const { matrix } = rig;
  const inputs = [rig.buttons, rig.pots, rig.joystick ?? {}, rig.shiftRegister?.buttons ?? {}].flatMap(Object.keys);
  const draws: Draw[] = [
    { what: 'board', milliamps: boardMilliamps[rig.board] },
    {
      what: `matrix, fully lit at brightness ${matrix?.brightness}`,
      milliamps: matrix ? matrix.modules * moduleMilliamps(matrix.brightness) : 0,
    },
    { what: 'NeoPixels, dark', milliamps: pixelCount(rig) * darkPixelMilliamps },
    { what: 'OLED', milliamps: rig.oled ? oledMilliamps : 0 },
    { what: 'buzzer', milliamps: rig.buzzer ? buzzerMilliamps : 0 },
    { what: 'inputs', milliamps: Math.ceil(inputs.length * tenKilohmMilliamps) + (rig.ir ? receiverMilliamps : 0) },
  ];
  return draws.filter(({ milliamps }) => milliamps > 0);
}

export function fixedMilliamps(rig: Rig): number {
  return fixedDraws(rig).reduce((sum, { milliamps }) => sum + milliamps, 0);
}

/** What the budget leaves for the NeoPixels' colours. Their dark current is already taken off. */
export function pixelBudgetMilliamps(rig: Rig): number {
  return Math.max(0, rig.power.maxMilliamps - fixedMilliamps(rig));
}

/** Whether the rig allows its LEDs more than USB gives. Nothing else draws enough to need a supply. */
export function needsOutsideSupply({ power, matrix, pixels }: Rig): boolean {
  return power.maxMilliamps > usbMilliamps && (matrix ?? pixels) !== undefined;
}
