import type { Screen } from '../../core/display.js';
import type { Picture } from '../../graphics/frame.js';
import type { Job } from '../../link/scheduling/wire.js';
import { type Chip, type Timing, unknown } from '../common/display.js';
import { Mount } from '../common/mount.js';
import type { Presence } from '../common/presence.js';
import type { ResetPin } from '../common/reset.js';
import { AddressPointer, bytesIn, changedRuns, columns, joinedAcrossPages, type Region } from './addressing.js';
import type { OledBus } from './buses.js';
import {
  addressingCommands,
  Command,
  type OledSettings,
  panelCommands,
  sameSettings,
  usesWindows,
} from './commands.js';
import type { OledPart } from './config.js';

/** One command, or one stretch of the picture. */
export type RefreshStep = { readonly command: readonly number[] } | { readonly region: Region };

/**
 * Every setting and every byte of the picture, in small steps. The addressing comes round with each page, since while it
 * is wrong every byte written spoils some other part of the picture.
 */
function refreshPlan(part: OledPart, settings: OledSettings, bytesInAStep: number): RefreshStep[] {
  const pages = part.height / 8;
  return Array.from({ length: pages }, (_, page) => [
    ...panelCommands(part, settings).flatMap((command, index) => (index % pages === page ? { command } : [])),
    ...addressingCommands(part).map((command) => ({ command })),
    ...Array.from({ length: columns / bytesInAStep }, (_, step) => ({
      region: { left: step * bytesInAStep, right: (step + 1) * bytesInAStep - 1, top: page, bottom: page },
    })),
  ]).flat();
}

// If the chip was left waiting for a command's arguments, these are taken in their place.
const flush = [Command.noOperation, Command.noOperation];

/** An SSD1306, or one of its near relations, the SSD1309 and the SH1106. */
export class Ssd1306 implements Chip {
  readonly screen: Screen;
  readonly settings: OledSettings = { contrast: 0x8f, isInverted: false, isOn: true };
  canDropRefresh = false;
  /** The picture's pixel behind each bit of the chip's memory. */
  readonly #pixelOfBit: Uint16Array;
  readonly #wanted: Uint8Array;
  readonly #held: Int16Array;
  readonly #pointer: AddressPointer;
  #heldSettings: OledSettings | undefined;
  #isPictureBehind = true;
  #bus: OledBus;
  #isBusSetUp = false;
  #refreshPlan: RefreshStep[];

  /** `presence` is left out for SPI, where a chip cannot be asked whether it is there. */
  constructor(
    private readonly part: OledPart,
    private readonly makeBus: () => OledBus,
    private readonly resetPin: ResetPin,
    private readonly presence?: Presence,
  ) {
    const mount = new Mount(part, part);
    this.screen = { width: mount.width, height: mount.height, depth: 'mono' };
    this.#pixelOfBit = Uint16Array.from({ length: columns * part.height }, (_, bit) =>
      mount.indexOf((bit >> 3) % columns, 8 * Math.floor((bit >> 3) / columns) + (bit & 7)),
    );
    this.#wanted = new Uint8Array(this.#pixelOfBit.length / 8);
    this.#held = new Int16Array(this.#wanted.length).fill(unknown);
    this.#pointer = new AddressPointer(part);
    this.#bus = makeBus();
    this.#refreshPlan = refreshPlan(part, this.settings, this.#bus.refreshBytes);
  }

  get timing(): Timing {
    return this.#bus.timing;
  }

  get isMissing(): boolean {
    return this.presence?.isMissing ?? false;
  }

  get isWaiting(): boolean {
    return this.resetPin.isWaiting || (this.presence?.isAsking ?? false);
  }

  get isBehind(): boolean {
    if (!this.#isThere) return this.presence?.isDue ?? false;
    // The datasheet forbids writing to the memory while the chip scrolls it.
    return !sameSettings(this.#heldSettings, this.settings) || (this.#isPictureBehind && !this.settings.scroll);
  }

  get refreshSteps(): number {
    return this.#refreshPlan.length;
  }

  get #isThere(): boolean {
    return this.presence?.hasAnswered ?? true;
  }

  want({ pixels }: Picture): void {
    const pixelOfBit = this.#pixelOfBit;
    this.#isPictureBehind = false;
    for (let index = 0; index < this.#wanted.length; index++) {
      let byte = 0;
      for (let bit = 0; bit < 8; bit++) if (pixels[pixelOfBit[index * 8 + bit] ?? 0]) byte |= 1 << bit;
      this.#wanted[index] = byte;
      if (byte !== this.#held[index]) this.#isPictureBehind = true;
    }
  }

  *update(version: number): Job<number> {
    yield* this.#setUpBus();
    if (!this.#isThere) {
      this.presence?.ask();
      return unknown;
    }
    const before = this.#heldSettings;
    const after = (this.#heldSettings = { ...this.settings });
    const mustStopScrolling = before?.scroll !== undefined && before.scroll !== after.scroll;
    if (!before || mustStopScrolling) {
      this.#forgetPicture();
      // An earlier program may have left the panel on, and its supply is to be set only while it is off.
      const off = before ? [] : [Command.off];
      yield* this.#bus.command([...flush, ...off, ...addressingCommands(this.part).flat()]);
    }
    if (!before?.scroll || mustStopScrolling) yield* this.#writePicture();
    // After the picture, so that the panel is not turned on while it is full of noise.
    if (!sameSettings(before, after)) yield* this.#writeSettings(before, after);
    return version;
  }

  *#writeSettings(before: OledSettings | undefined, after: OledSettings): Job {
    this.#refreshPlan = refreshPlan(this.part, after, this.#bus.refreshBytes);
    const held = before ? panelCommands(this.part, before).map(String) : [];
    const changed = panelCommands(this.part, after).filter((command) => !held.includes(String(command)));
    if (after.scroll && after.scroll !== before?.scroll) changed.push([...after.scroll]);
    if (changed.length > 0) yield* this.#bus.command(changed.flat());
  }

  forget(): void {
    this.#bus = this.makeBus();
    this.#isBusSetUp = false;
    this.#heldSettings = undefined;
    this.resetPin.forget();
    this.presence?.forget();
  }

  *refresh(index: number): Job {
    const step = this.#refreshPlan[index];
    if (!step || !this.#isThere || !this.#heldSettings || this.#heldSettings.scroll) return;
    // Half a command would swallow what came next, and on I2C it is quicker to finish a step than to start it again.
    this.canDropRefresh = 'region' in step && this.part.bus === 'spi';
    if ('region' in step) return yield* this.#write(step.region, this.#held);
    this.#pointer.forget();
    yield* this.#bus.command(step.command);
  }

  *darken(): Job {
    if (this.isMissing) return;
    yield* this.#setUpBus();
    yield* this.#bus.command([...flush, Command.off]);
  }

  *#setUpBus(): Job {
    if (this.#isBusSetUp) return;
    this.#isBusSetUp = true;
    yield* this.#bus.setUp();
    yield* this.resetPin.pulse();
  }

  #forgetPicture(): void {
    this.#held.fill(unknown);
    this.#pointer.forget();
  }

  /** Writes the picture as it is now, whatever comes meanwhile, so that every frame that arrives is a whole one. */
  *#writePicture(): Job {
    const { addressCost } = this.#bus;
    const picture = this.#wanted.slice();
    const runs = changedRuns(picture, this.#held, addressCost);
    this.#held.set(picture);
    this.#isPictureBehind = false;
    if (this.#bus.allData) {
      const addressed = runs.map((run) => ({ address: this.#pointer.moveTo(run), bytes: bytesIn(picture, run) }));
      return yield* this.#bus.allData(addressed);
    }
    const regions = usesWindows(this.part) ? this.#pointer.inOrder(joinedAcrossPages(runs, addressCost)) : runs;
    for (const region of regions) yield* this.#write(this.#pointer.cheapest(region), picture);
  }

  *#write(region: Region, memory: Uint8Array | Int16Array): Job {
    const address = this.#pointer.moveTo(region);
    if (this.#bus.dataAt) {
      yield* this.#bus.dataAt(address, bytesIn(memory, region));
    } else {
      if (address.length > 0) yield* this.#bus.command(address);
      yield* this.#bus.data(bytesIn(memory, region));
    }
    this.#pointer.wrote(region);
  }
}
