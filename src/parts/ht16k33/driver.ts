import type { Screen } from '../../core/display.js';
import type { Picture } from '../../graphics/frame.js';
import { runsSketch } from '../../link/dialect.js';
import { I2cMode, type Message, sysex, Sysex, toSevenBits } from '../../link/firmata/protocol.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import { i2cWrite } from '../../link/sketch/commands.js';
import { msToSend, sendCommand } from '../../link/sketch/dialect.js';
import { keepForDisconnect } from '../../link/sketch/kept.js';
import { type Chip, type Timing, unknown } from '../common/display.js';
import { Mount } from '../common/mount.js';
import type { Presence } from '../common/presence.js';
import { type BackpackPart, linesOf } from './config.js';

// HT16K33 datasheet, "Command Summary". A command is one byte, with its value in the low four bits.
export const Register = { system: 0x20, display: 0x80, rowOrInterrupt: 0xa0, dimming: 0xe0 } as const;
const on = 1;
const memoryBytes = 16;

const stockWrite = (address: number, bytes: readonly number[]): Message =>
  sysex(Sysex.i2cRequest, address, I2cMode.write, ...bytes.flatMap((byte) => toSevenBits(byte)));

/** An HT16K33. Whatever has changed goes in one transfer, so a picture never shows half drawn for long. */
export class Ht16k33 implements Chip {
  readonly screen: Screen;
  /** Each step writes all of it, which is little. So a chip that was upset is soon put right. */
  readonly refreshSteps = 4;
  /** The picture's pixel behind each bit of the chip's memory, where there is an LED. */
  readonly #pixelOfBit: number[] = [];
  readonly #wanted = new Uint8Array(memoryBytes);
  readonly #held = new Int16Array(memoryBytes).fill(unknown);
  readonly #wantedSettings: Map<number, number>;
  readonly #heldSettings = new Map<number, number>();
  #isBusSetUp = false;

  constructor(
    private readonly part: BackpackPart,
    private readonly wire: Wire,
    private readonly presence?: Presence,
  ) {
    const mount = new Mount(part, part);
    this.screen = { width: mount.width, height: mount.height, depth: 'mono' };
    for (let y = 0; y < part.height; y++) {
      for (let x = 0; x < part.width; x++) {
        const [com, row] = linesOf(part, x, y);
        this.#pixelOfBit[16 * com + row] = mount.indexOf(x, y);
      }
    }
    this.#wantedSettings = new Map([
      [Register.rowOrInterrupt, 0],
      [Register.dimming, part.brightness],
      [Register.display, on],
    ]);
  }

  get timing(): Timing {
    const { wire } = this;
    const msFor = (count: number): number => {
      const bytes = new Array<number>(1 + count).fill(0);
      return runsSketch(wire)
        ? msToSend(wire, [i2cWrite(0, bytes)])
        : stockWrite(0, bytes).length / wire.dialect.bytesPerMs;
    };
    return { stepMs: msFor(2), frameMs: msFor(memoryBytes) };
  }

  get isMissing(): boolean {
    return this.presence?.isMissing ?? false;
  }

  get isWaiting(): boolean {
    return this.presence?.isAsking ?? false;
  }

  get isBehind(): boolean {
    if (!this.#isThere) return this.presence?.isDue ?? false;
    return this.#wanted.some((byte, at) => byte !== this.#held[at]) || this.#dueSettings.length > 0;
  }

  get #isThere(): boolean {
    return this.presence?.hasAnswered ?? true;
  }

  get #dueSettings(): [register: number, value: number][] {
    return [...this.#wantedSettings].filter(([register, value]) => this.#heldSettings.get(register) !== value);
  }

  /** The picture's pixel where these two lines cross, if an LED is there. */
  pixelBehind(com: number, row: number): number | undefined {
    return this.#pixelOfBit[16 * com + row];
  }

  setting(register: number): number {
    return this.#wantedSettings.get(register) ?? 0;
  }

  set(register: typeof Register.display | typeof Register.dimming, value: number): void {
    this.#wantedSettings.set(register, value);
  }

  want({ pixels }: Picture): void {
    this.#wanted.fill(0);
    this.#pixelOfBit.forEach((pixel, bit) => {
      if (pixels[pixel]) this.#wanted[bit >> 3] = (this.#wanted[bit >> 3] ?? 0) | (1 << (bit & 7));
    });
  }

  *update(version: number): Job<number> {
    this.#setUpBus();
    if (!this.#isThere) {
      this.presence?.ask();
      return unknown;
    }
    const settings = this.#dueSettings;
    const picture = this.#wanted.slice();
    if (this.#heldSettings.size === 0) {
      // In standby it takes no other command, and its memory may be full of noise.
      this.#write([Register.system | on]);
      this.#write([Register.display]);
      yield;
    }
    const isChanged = (byte: number, at: number): boolean => byte !== this.#held[at];
    const first = picture.findIndex(isChanged);
    if (first >= 0) this.#write([first, ...picture.subarray(first, picture.findLastIndex(isChanged) + 1)]);
    this.#held.set(picture);
    for (const [register, value] of settings) {
      this.#write([register | value]);
      this.#heldSettings.set(register, value);
    }
    return version;
  }

  forget(): void {
    this.#isBusSetUp = false;
    this.#held.fill(unknown);
    this.#heldSettings.clear();
    this.presence?.forget();
  }

  *refresh(): Job {
    if (!this.#isThere || this.#heldSettings.size === 0) return;
    // This comes first, since a chip that has dropped into standby would pass over the rest.
    this.#write([Register.system | on]);
    this.#write([0, ...this.#held]);
    yield;
    for (const [register, value] of this.#heldSettings) this.#write([register | value]);
  }

  *darken(): Job {
    if (this.isMissing) return;
    this.#setUpBus();
    this.#write([Register.display]);
    this.#write([Register.system]);
    yield;
  }

  #setUpBus(): void {
    if (this.#isBusSetUp) return;
    this.#isBusSetUp = true;
    this.wire.send(sysex(Sysex.i2cConfig, 0, 0));
    if (runsSketch(this.wire)) keepForDisconnect(this.wire, i2cWrite(this.part.address, [Register.display]));
  }

  #write(bytes: readonly number[]): void {
    const { wire, part } = this;
    if (runsSketch(wire)) sendCommand(wire, i2cWrite(part.address, bytes));
    else wire.send(stockWrite(part.address, bytes));
  }
}
