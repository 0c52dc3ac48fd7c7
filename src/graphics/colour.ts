/** 0xRRGGBB. Black is off. */
export type Colour = number;

export const black: Colour = 0x000000;
export const white: Colour = 0xffffff;
export const red: Colour = 0xff0000;
export const orange: Colour = 0xff7000;
export const yellow: Colour = 0xffff00;
export const green: Colour = 0x00ff00;
export const cyan: Colour = 0x00ffff;
export const blue: Colour = 0x0000ff;
export const magenta: Colour = 0xff00ff;

export function rgb(r: number, g: number, b: number): Colour {
  return (r << 16) | (g << 8) | b;
}

export function channels(colour: Colour): [red: number, green: number, blue: number] {
  return [(colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff];
}

/** The colour at a fraction of its brightness. A lit channel stays lit, so a dim colour is never lost. */
export function dimmed(colour: Colour, fraction: number): Colour {
  const dim = (level: number): number => (level > 0 && fraction > 0 ? Math.max(1, Math.floor(level * fraction)) : 0);
  const [r, g, b] = channels(colour);
  return rgb(dim(r), dim(g), dim(b));
}
