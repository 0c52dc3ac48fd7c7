// All that the rest of the program knows of a kind of part. Each folder here fills it in, and index.ts lists them.
import type five from 'johnny-five';
import type { BoardName } from '../boards/index.js';
import type { BoardProfile, Pin } from '../boards/profile.js';
import type { Action, AnyAction, Axis, Turn } from '../core/controls.js';
import type { DisplayKind } from '../core/display.js';
import type { Note } from '../core/note.js';
import type { LinkedBoard } from '../link/firmata/linked-board.js';
import type { Link } from '../link/link.js';
import type { Feature } from '../link/sketch/features.js';
import type { Adoption } from './common/adoption.js';
import type { Chip, Display } from './common/display.js';
import type { Field } from './common/field.js';
import type { Mount } from './common/mount.js';
import type { PinReader } from './common/pin-reader.js';
import type { Component, Rail } from './common/wires.js';
import type { DoctorContext, SetupStep } from './setup/context.js';
import type { Workbench } from './setup/workbench.js';

export interface PartType<Key extends string = string, Config = unknown, Library extends object = object> {
  /** Its key in a rig file. */
  readonly key: Key;
  /** Other spellings of the key, separated by spaces. */
  readonly aliases: string;
  /** What its `driver` may be, so that one which is written in the wrong place can be shown the right one. */
  readonly chips?: readonly string[];
  /**
   * For another chip under the key of an earlier part in the list. `driver: NAME` in the rig chooses it, and so does any
   * of `ownKeys`. Its config has that `driver`, and its model goes by that name.
   */
  readonly variant?: { readonly driver: string; readonly aliases: string; readonly ownKeys: string };
  /** A rig may list several displays of a kind, unless this says why these do not fit, and the fix, to follow its key. */
  problemTogether?(configs: readonly Config[], board: BoardName): string | undefined;
  /** As it reads in a message, after "the" or "no". */
  readonly title: string;
  /** Left out, any Firmata can drive it. */
  readonly needs?: 'node-pixel' | 'sketch';
  /** What it needs, or gains by, that an older version of our sketch lacks. */
  sketchFeatures?(config: Config): Feature[];
  /** Why it cannot work as it is wired on the connected board, even with what it `needs`, and the fix. */
  problem?(config: Config, link: Link, board: BoardName, allOfKind?: readonly Config[]): string | undefined;

  /** Checks its keys, and fills in the defaults. */
  read(field: Field, pins: PinReader): Config;
  /** Lines that `read` turns into the same config. */
  write(config: Config, pin: PinWriter): Line[];

  pins(config: Config, board: BoardProfile): PinUse[];
  i2c?(config: Config): I2cUse | undefined;
  spi?(config: Config): SpiUse | undefined;
  /** What it needs of the board's timers: PWM on its pin, or our sketch's notes. */
  timer?(config: Config, hasSketch: boolean): { readonly kind: 'pwm' | 'tone'; readonly pin: Pin };
  current(config: Config): Draw;
  /** Whether it can draw enough to be given a supply of its own. */
  readonly mayNeedSupply?: boolean;
  components(config: Config, context: WiringContext): Component[];
  /** What can go wrong on this board although it is wired as drawn. Each ends with its fix. */
  warnings?(config: Config, board: BoardProfile, allOfKind: readonly Config[]): string[];

  /** Only a display has this. */
  readonly display?: DisplayType<Config>;
  /** Only a part that the player works has this. */
  inputs?(config: Config, board: BoardName): PartInput[];
  /** Sets it up on a board. Its input pins already have their modes. */
  start(config: Config, context: PartContext): RunningPart<Library>;
  /** Its component at the prompt, and lines for `arcade.help()` that use it. */
  readonly repl?: { readonly global: string; readonly examples: readonly (readonly [code: string, comment: string])[] };
  /** Packages that the prompt offers for it on any rig: the global, the name for `require`, and what both give. */
  readonly packages?: readonly (readonly [global: string, name: string, value: unknown])[];
  /** Hears of a user's own object of its library's class, when none of the rig's parts has adopted that. */
  watchOthers?(context: UserContext): Adoption;

  readonly setup: SetupStep<Config>;
  /** Its check in `doctor`. Left out, a display shows the test picture. Inputs are always watched. */
  doctor?(config: Config, context: DoctorContext<Config>): Promise<void>;
}

export interface WiringContext {
  readonly board: BoardProfile;
  /** 5 V, from the board or from outside, for a part that needs it. */
  readonly ledRail: Rail;
  /** At the voltage of the board's pins, for everything else. */
  readonly rail: Rail;
}

/** In a rig file: a key, its value (left out if undefined) and a comment. */
export type Line = readonly [key: string, value: string | number | boolean | undefined, comment?: string];
export type PinWriter = (pin: Pin | undefined) => string | number | undefined;

export interface PinUse {
  readonly pin: Pin;
  /** Where the rig file names it: "data" in a part's own list, and "matrix.data" in a rig's. */
  readonly part: string;
  /** As the board sees it. */
  readonly direction: 'input' | 'output' | 'analog' | 'i2c';
  readonly hasPullUp?: boolean;
  /** Other displays may have the same pin as their own wire of this name. */
  readonly shares?: SharedWire;
}

export type SharedWire = 'data' | 'clock' | 'dc';

/** A display whose bits are clocked in. If it has a `cs`, it can share its other wires. */
export interface SpiUse {
  readonly data: Pin;
  readonly clock: Pin;
  readonly dc?: Pin;
  readonly cs?: Pin;
  /** It loads whatever it holds when `cs` rises, so nothing else may use the clock while that is low. */
  readonly latches?: boolean;
}

/** Those of the pins that are there, by their keys. */
export function pinsUsedAs(
  use: PinUse['direction'] | 'pulled-up input',
  pins: Readonly<Record<string, Pin | undefined>>,
): PinUse[] {
  const how = use === 'pulled-up input' ? ({ direction: 'input', hasPullUp: true } as const) : { direction: use };
  return Object.entries(pins).flatMap(([part, pin]) => (pin === undefined ? [] : { pin, part, ...how }));
}

export interface I2cUse {
  readonly address: number;
  /** Every address that such a part can be set to. */
  readonly choices: readonly number[];
  /** Such as "an OLED". */
  readonly what: string;
  /** What must be done before it answers. */
  wake?(bench: Workbench): Promise<void>;
}

/** The most current that something can take. */
export interface Draw {
  readonly what: string;
  readonly milliamps: number;
  /** How to make it less, such as "Lower matrix.brightness". */
  readonly saving?: string;
  /** Light that comes on top, and is dimmed to fit what the budget leaves. */
  readonly dimmed?: DimmedDraw;
}

export interface DimmedDraw {
  readonly what: string;
  readonly leastMilliamps: number;
  /** What its colours need to look right, if that is more than USB has to spare. */
  readonly goodMilliamps?: number;
  readonly whiteMilliamps: number;
}

export interface DisplayType<Config> {
  readonly traits: Omit<DisplayKind, 'kind'>;
  /** One like it that plain Firmata drives at full speed, such as "an HT16K33 backpack". */
  readonly quickerPart?: string;
  mount(config: Config): Mount;
  driver(config: Config, context: DriverContext): Chip;
}

/** Something that the player works. A `stick` springs back, and counts as two of the direction buttons. */
export type PartInput = { readonly title: string; readonly where: string } & (
  | ({ readonly kind: 'button' | 'stick switch' } & Pressed)
  | { readonly kind: 'encoder'; readonly control: 'encoder' }
  | { readonly kind: 'tilt'; readonly control: Axis }
  | ({ readonly kind: 'remote'; readonly code: number } & Pressed)
  | { readonly kind: 'knob' | 'stick'; readonly control: Axis; readonly pin: Pin }
);

interface Pressed {
  readonly control: AnyAction;
  /** What to check if it presses itself, or is stuck. */
  readonly fix: string;
}

export interface DriverContext {
  readonly link: Link;
  readonly board: BoardName;
  isPinFree(pin: Pin): boolean;
  /** What the rig's current budget leaves for light that is dimmed to fit. */
  readonly spareMilliamps: number;
}

export interface UserContext {
  readonly linked: LinkedBoard;
  /** What the budget leaves when every part draws its most. */
  readonly unusedMilliamps: number;
  notify(message: string): void;
}

export interface PartContext extends DriverContext, UserContext {
  readonly id: string;
  /** Such as "second OLED". */
  readonly title: string;
  isAddressFree(i2cAddress: number): boolean;
  hold(button: AnyAction, isDown: boolean): void;
  turn(axis: Axis, position: number | undefined): void;
  /** One click of an encoder. */
  click(turn: Turn): void;
  /** Says that the part has gone missing, or has come back. */
  changed(): void;
}

export interface Speaker {
  /** Plays a sound once, over any tune. */
  play(tones: readonly Note[]): void;
  /** Plays a tune round and round, or stops it. */
  loop(tones: readonly Note[] | undefined): void;
}

export interface RunningPart<Library extends object = object> {
  /** The object that its library would give, such as a node-pixel `Strip`. */
  readonly component?: Library;
  /** How it answers a user's own `new` for its pins or its address. */
  readonly adoptions?: readonly Adoption[];
  readonly display?: Display;
  readonly buttons?: Partial<Record<Action, five.Button>>;
  readonly pots?: Partial<Record<Axis, five.Sensor>>;
  readonly speaker?: Speaker;
  /** How much of the link it takes by itself just now, from 0 to 1. */
  linkShare?(): number;
  /** Stops its timers, and whatever must not outlast the port. */
  close?(): void;
}
