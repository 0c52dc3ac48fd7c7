import type { AnyAction, Axis, Turn } from '../core/controls.js';
import { runsSketch } from '../link/dialect.js';
import type { LinkedBoard } from '../link/firmata/linked-board.js';
import { PinMode } from '../link/firmata/protocol.js';
import type { Link } from '../link/link.js';
import type { Adoption } from '../parts/common/adoption.js';
import { darken, type Display, type Timing } from '../parts/common/display.js';
import { shareWires } from '../parts/common/shared-wires.js';
import { partTypes } from '../parts/index.js';
import type { PartContext, RunningPart } from '../parts/part.js';
import { spareMilliamps, unusedMilliamps } from './power.js';
import { controlsOf, type Part, partsOf, pinUses, type Rig, titleOfPart } from './rig.js';

export interface PartsListener {
  /** `part` tells apart two parts that give the same button. */
  button(part: string, name: AnyAction, isDown: boolean): void;
  axis(name: Axis, position: number | undefined, part: string): void;
  click(turn: Turn): void;
  notify(message: string): void;
  /** Which displays or controls work, or how fast, is not as it was. */
  changed(): void;
}

/** What one of a rig's parts is started with. */
export function contextFor(id: string, rig: Rig, linked: LinkedBoard, listener: Partial<PartsListener>): PartContext {
  const part = partsOf(rig).find((other) => other.id === id);
  return {
    id,
    title: part ? titleOfPart(part) : id,
    linked,
    link: linked.transport.link,
    board: rig.board,
    spareMilliamps: spareMilliamps(rig),
    unusedMilliamps: unusedMilliamps(rig),
    isPinFree: (pin) => pinUses(rig).every((use) => use.pin !== pin),
    isAddressFree: (address) => partsOf(rig).every(({ type, config }) => type.i2c?.(config)?.address !== address),
    hold: (name, isDown) => listener.button?.(id, name, isDown),
    turn: (axis, position) => listener.axis?.(axis, position, id),
    click: (turn) => listener.click?.(turn),
    notify: (message) => listener.notify?.(message),
    changed: () => listener.changed?.(),
  };
}

export function startPart({ type, config }: Part, context: PartContext): RunningPart {
  const running = type.start(config, context);
  const spi = type.spi?.(config);
  if (spi && running.display) shareWires(context.link, running.display, spi);
  return running;
}

export function makeInputs(linked: LinkedBoard, rig: Rig): void {
  // Stock Firmata drives every pin low from boot, against whatever is wired to an input. And every mode goes before any
  // reporting: a port reports the pins that are not yet inputs as low, which reads as pressed.
  for (const { pin, direction, hasPullUp } of pinUses(rig)) {
    if (direction === 'input') linked.io.pinMode(pin, hasPullUp ? PinMode.pullUp : PinMode.input);
  }
}

/** A rig's parts, set up on a board. */
export class Parts {
  readonly running: ReadonlyMap<string, RunningPart>;
  readonly displays: ReadonlyMap<string, Display>;
  readonly speaker: RunningPart['speaker'];
  /** What the prompt calls each component. A kind of part that the rig lacks is there as undefined. */
  readonly globals: Readonly<Record<string, object | undefined>>;
  /** In the order that they are asked. */
  readonly adoptions: readonly Adoption[];
  readonly #link: Link;

  constructor(
    private readonly linked: LinkedBoard,
    private readonly rig: Rig,
    listener: Partial<PartsListener>,
    parts = partsOf(rig),
  ) {
    this.#link = linked.transport.link;
    makeInputs(linked, rig);
    this.running = new Map(parts.map((part) => [part.id, startPart(part, contextFor(part.id, rig, linked, listener))]));
    const all = [...this.running.values()];
    this.displays = new Map(all.flatMap(({ display }) => (display ? [[display.name, display]] : [])));
    this.speaker = all.find(({ speaker }) => speaker)?.speaker;
    this.adoptions = [
      ...all.flatMap(({ adoptions }) => adoptions ?? []),
      ...partTypes.flatMap((type) => type.watchOthers?.(contextFor(type.key, rig, linked, listener)) ?? []),
    ];
    this.globals = {
      ...Object.fromEntries(partTypes.flatMap(({ repl }) => (repl ? [[repl.global, undefined]] : []))),
      ...Object.fromEntries(
        parts.flatMap(({ id, type: { key, repl } }) =>
          repl ? [[id === key ? repl.global : id, this.running.get(id)?.component]] : [],
        ),
      ),
      // Of two parts with the same button, the first gives the component.
      buttons: all.reduce((found, { buttons }) => ({ ...found, ...buttons, ...found }), {}),
      pots: all.reduce((found, { pots }) => ({ ...found, ...pots, ...found }), {}),
    };
    let firmware = this.#firmware;
    this.#link.on('restored', () => {
      if (firmware !== this.#firmware) listener.changed?.();
      firmware = this.#firmware;
    });
  }

  /** As much of it as decides what the parts can do. */
  get #firmware(): string {
    const { dialect, boardInfo } = this.#link;
    return `${dialect.name} ${dialect.bytesPerMs} ${boardInfo?.hasPixels}`;
  }

  /** The displays that can show something: the firmware may be unable to drive one, or it may not be there. */
  get workingDisplays(): Display[] {
    return [...this.displays.values()].filter(({ chip }) => !chip.isMissing);
  }

  /** The controls that work on this firmware. */
  get controls(): ReturnType<typeof controlsOf> {
    return controlsOf(this.rig, runsSketch(this.#link));
  }

  /** How quickly a display changes, on what the other parts leave of the link. */
  timingOf({ chip: { timing } }: Display): Timing {
    const share = [...this.running.values()].reduce((left, part) => left - (part.linkShare?.() ?? 0), 1);
    return { stepMs: timing.stepMs / share, frameMs: timing.frameMs / share };
  }

  /** Waits until the board has confirmed every working display's picture. Rejects if the board is lost. */
  async idle(): Promise<void> {
    await Promise.all(this.workingDisplays.map((display) => display.idle()));
  }

  close(): void {
    for (const part of this.running.values()) part.close?.();
  }

  /** Turns everything off for good. It resolves when the board has confirmed that, or cannot be reached. */
  async darken(): Promise<void> {
    this.linked.transport.userWrites.close();
    this.close();
    await darken(this.#link, this.displays.values());
  }
}
