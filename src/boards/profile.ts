import type { Bootloaders } from './bootloaders.js';

/** Firmata's number for a pin. A0 is 14 on an Uno. */
export type Pin = number;

/** A pin by Firmata's number, or as it is printed on the board: 'D6', 'A0', 'GP15', 'GPIO21', 'IO21'. */
export type PinName = Pin | `${'A' | 'D' | 'GP' | 'GPIO' | 'IO'}${number}`;

/** What to choose in the Arduino IDE. */
export interface IdeSettings {
  /** As the Boards Manager lists it. */
  readonly boardPackage: string;
  /** Where the Boards Manager must be told to look for it. */
  readonly packageUrl?: string;
  /** Its entry under Tools > Board. */
  readonly menuEntry: string;
  /** What to do about the upload itself. */
  readonly note?: string;
}

/** Either the bootloaders that `flash` tries in turn, or what it tells the user to give avrdude or the IDE instead. */
export type Upload =
  | { readonly bootloaders: Bootloaders }
  | { readonly avrdude: readonly string[]; readonly note?: string }
  | { readonly ide: IdeSettings };

/** One of the processor's timers that makes PWM. */
export interface Timer {
  readonly number: number;
  readonly pwmPins: readonly Pin[];
  /** What sets it to a pace of its own, which stops that PWM: the first twelve servos, or our sketch's notes. */
  readonly takenBy?: 'servo' | 'tone';
}

/** An example sketch of Firmata's, and the rate at which it talks. */
export interface Firmata {
  readonly name: 'StandardFirmata' | 'ConfigurableFirmata';
  readonly baudRate: number;
}

export const standardFirmata: Firmata = { name: 'StandardFirmata', baudRate: 57_600 };
export const configurableFirmata: Firmata = { name: 'ConfigurableFirmata', baudRate: 115_200 };

/** Pins that work, but may surprise. */
export interface Caution {
  readonly pins: readonly Pin[];
  /** The uses that it applies to. */
  readonly when: readonly ('input' | 'output' | 'analog')[];
  /** Follows the pin's name, and ends with the fix. */
  readonly warning: string;
}

/** The facts about one kind of board. What a connected board reports of itself outranks them. */
export interface BoardProfile<Name extends string = string> {
  /** What a rig file calls it. */
  readonly name: Name;
  /** Other spellings of that, separated by spaces. */
  readonly aliases: string;
  readonly title: string;
  /** Who makes it, as that reads before the title: "an Arduino". */
  readonly make: string;
  /** As avrdude spells it: "atmega328p". */
  readonly processor: string;
  /** Each product's name, with its "vendor:product" ids. Empty for a board that shows only its USB adapter's. */
  readonly usbIds: Readonly<Record<string, readonly string[]>>;
  /**
   * Whether the processor is the USB device itself, so that the baud rate means nothing and opening the port resets
   * nothing. Where the products differ it is false, and `nativeUsbIds` has those of which it is true.
   */
  readonly hasNativeUsb: boolean;
  readonly nativeUsbIds?: readonly string[];
  /** What its processor prints as it starts, whatever the sketch. */
  readonly bootText?: RegExp;
  /** What it usually runs over USB. */
  readonly usualFirmware: Firmata;
  /** What it runs to be played over Wi-Fi. */
  readonly wifiFirmware?: 'StandardFirmataWiFi' | 'ConfigurableFirmata';
  /** The .hex files, from the package's root. The build copies `stock` from node-pixel's folder for this board. */
  readonly firmware: { readonly stock?: string; readonly arcade?: string };
  readonly upload: Upload;
  /** Every pin on the headers, with the name that is printed beside it. */
  readonly pinNames: Readonly<Record<Pin, string>>;
  /** More names, in lower case. */
  readonly otherPinNames?: Readonly<Record<string, Pin>>;
  /** Letters that may stand before Firmata's own number, separated by spaces. Left out, that is D, as in D14 for A0. */
  readonly numberPrefixes?: string;
  readonly analogPins: readonly Pin[];
  /** Where Firmata lists more of them than the headers have. */
  readonly reportedAnalogPins?: readonly Pin[];
  /** Wired to the converter alone, so they can read a pot and nothing else. */
  readonly analogOnlyPins: readonly Pin[];
  readonly inputOnlyPins?: readonly Pin[];
  /** A button on one of these needs a resistor of its own. */
  readonly pinsWithoutPullUp?: readonly Pin[];
  readonly cautions?: readonly Caution[];
  /** Pins that no rig may use. `reason` follows "but", and ends with the fix. */
  readonly reserved: readonly { readonly pins: readonly Pin[]; readonly reason: string }[];
  /** Left out where only the board can tell. */
  readonly sda?: Pin;
  readonly scl?: Pin;
  /** The processor's own SPI, where our sketch can use it. */
  readonly spi?: Readonly<Record<'data' | 'clock' | 'miso' | 'ss', Pin>>;
  readonly timers: readonly Timer[];
  /** Those that can interrupt, which our sketch's remote needs. Left out, all can. */
  readonly remotePins?: readonly Pin[];
  /** The NeoPixels that its RAM has room for. Left out, as many as an Uno's. */
  readonly maxPixels?: number;
  /** What a pin gives when it is high, and the most that it may be given. Left out where nobody knows. */
  readonly volts?: 3.3 | 5;
  /** What one pin can safely give or take. */
  readonly pinMilliamps: number;
  /** What the board draws by itself. */
  readonly milliamps: number;
  /** The label of the pin that has USB's 5 V, where that is not 5V. */
  readonly fiveVoltPin?: string;
  /** For the diagram: the labels along each long edge, from the USB end. A dot is a place with no pin. */
  readonly edges: { readonly left: string; readonly right: string; readonly footer?: string };
}

export const pinRange = (first: Pin, last: Pin): Pin[] =>
  Array.from({ length: Math.abs(last - first) + 1 }, (_, step) => first + step * Math.sign(last - first));

/** Names these pins `prefix` 0, `prefix` 1 and so on. */
export const numbered = (prefix: string, pins: readonly Pin[]): Record<Pin, string> =>
  Object.fromEntries(pins.map((pin, index) => [pin, prefix + index]));

/** Names each pin `prefix` and its own number. */
export const prefixed = (prefix: string, pins: readonly Pin[]): Record<Pin, string> =>
  Object.fromEntries(pins.map((pin) => [pin, prefix + pin]));

/** "D13 D12 D11", for an edge. */
export const labels = (prefix: string, first: number, last: number): string =>
  pinRange(first, last)
    .map((number) => prefix + number)
    .join(' ');
