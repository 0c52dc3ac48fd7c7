// What a display can do. Games, the engine and the views choose by this, and never ask which chip it is.

/** A mono display shows any colour but black as lit. */
export type Depth = 'mono' | 'colour';

export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly depth: Depth;
}

/** How fast a display can change, in ticks. 1 means that it keeps up with every tick. */
export interface DisplaySpeed {
  /** The shortest step: one flat row of a matrix, a few NeoPixels, or a few neighbouring bytes of an OLED. */
  readonly stepTicks: number;
  /** Every pixel changing. */
  readonly frameTicks: number;
}

/** What all the displays of one kind have in common. Their part gives it. */
export interface DisplayTraits {
  /** The part's key in a rig file, such as `oled`. */
  readonly kind: string;
  /** As it reads in a message, after "the". */
  readonly title: string;
  /** As it reads alone, under its picture. */
  readonly caption: string;
  readonly depth: Depth;
  /** Separate dots of light, or pixels that join up. */
  readonly look: 'leds' | 'screen';
  /** The player may be asked to turn it upright for a portrait game. */
  readonly canStandOnEnd: boolean;
  /** It is stood on end only if it is at least so many times as wide as it is high, and at most so many pixels high. */
  readonly onlyOnEndIf?: { readonly leastRatio: number; readonly mostHeight: number };
}

/** A kind of display that a rig could have. */
export interface DisplayKind extends DisplayTraits {
  /** To suggest to somebody whose rig cannot show a game, smallest first. A label reads like "a 128x64 OLED". */
  readonly commonSizes: readonly { readonly width: number; readonly height: number; readonly label: string }[];
}

const ordinals = ['', '', 'second', 'third', 'fourth'];
/** The most displays of one kind in a rig. */
export const mostOfAKind = ordinals.length - 1;

/** Which of its kind an id names: 1 for `oled`, and 2 for `oled2`. */
export const numberIn = (id: string): number => Number(/\d+$/.exec(id)?.[0] ?? 1);
export const idFor = (kind: string, number: number): string => (number > 1 ? `${kind}${number}` : kind);

/** "OLED" for `oled`, and "second OLED" for `oled2`. */
export function titleFor(id: string, title: string): string {
  return `${ordinals[numberIn(id)] ?? `number ${numberIn(id)}`} ${title}`.trimStart();
}

/** "OLED" for `oled`, and "OLED 2" for `oled2`. */
export const captionFor = (id: string, caption: string): string =>
  numberIn(id) > 1 ? `${caption} ${numberIn(id)}` : caption;

/** One display, with its size as mounted. */
export interface DisplayInfo extends DisplayTraits, Screen {
  /** What the user calls it: its kind, with a number after that from the second on, as in `oled2`. */
  readonly id: string;
  readonly speed: DisplaySpeed;
}
