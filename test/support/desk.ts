// A rig's parts on a stepped virtual Uno, reached as the console reaches them, but with no game.
import type { PortProvider } from '../../src/core/port.js';
import type { VirtualUno, VirtualUnoOptions } from '../../src/emulator/virtual-uno.js';
import { Frame } from '../../src/graphics/frame.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { loadRig } from '../../src/hosts/node/rig-files.js';
import { startVirtualUno } from '../../src/hosts/node/virtual-uno.js';
import { Connection, type Loss } from '../../src/link/connection/connection.js';
import { openBoard } from '../../src/link/connection/find-board.js';
import { linkBoard, type LinkedBoard } from '../../src/link/firmata/linked-board.js';
import type { Link } from '../../src/link/link.js';
import type { Display } from '../../src/parts/common/display.js';
import { warnOfConflicts } from '../../src/rig/conflicts.js';
import { Parts } from '../../src/rig/parts.js';
import { parseRig } from '../../src/rig/read.js';
import type { Rig } from '../../src/rig/rig.js';

export interface DeskOptions extends Pick<VirtualUnoOptions, 'firmware' | 'adapter' | 'seed' | 'boot'> {
  /** What is really wired, where that is not what the host believes. */
  readonly wired?: string | Rig;
  /** Whether the port was named, so that the board may not come back under another name. */
  readonly isNamed?: boolean;
  /** Runs before the port is opened. It may return ports to use in place of the Uno's own. */
  prepare?(uno: VirtualUno): PortProvider | undefined;
}

/** A shipped rig's name, or the parts of a rig as YAML. */
export function rigOf(rig: string | Rig): Rig {
  if (typeof rig !== 'string') return rig;
  return rig.includes(':') ? parseRig(`version: 1\n${rig}`, 'test.yaml') : loadRig(rig, '.');
}

export class Desk {
  readonly parts: Parts;
  readonly link: Link;
  /** Such as "a down" and "a up". */
  readonly edges: string[] = [];
  readonly axes: Record<'x' | 'y', (number | undefined)[]> = { x: [], y: [] };
  readonly clicks: number[] = [];
  readonly news: (Loss | 'back')[] = [];

  private constructor(
    readonly rig: Rig,
    readonly uno: VirtualUno,
    readonly connection: Connection,
    readonly linked: LinkedBoard,
    readonly notices: string[],
  ) {
    this.link = connection.link;
    connection.on('lost', (loss) => this.news.push(loss)).on('back', () => this.news.push('back'));
    this.parts = new Parts(linked, rig, {
      button: (_source, name, isDown) => this.edges.push(`${name} ${isDown ? 'down' : 'up'}`),
      axis: (name, position) => this.axes[name].push(position),
      click: (turn) => this.clicks.push(turn),
      notify: (message) => notices.push(message),
    });
    warnOfConflicts(linked, rig, (message) => notices.push(message));
  }

  /** The parts have been made, and have yet to send anything. */
  static async start(rigOrText: string | Rig, options: DeskOptions = {}): Promise<Desk> {
    const rig = rigOf(rigOrText);
    const uno = await startVirtualUno({ ...options, rig: rigOf(options.wired ?? rig), pace: 'stepped' });
    const provider = options.prepare?.(uno) ?? uno;
    const { signal } = new AbortController();
    const board = await uno.runUntilSettled(openBoard(provider, 'virtual', signal));
    const source = { provider, isNamed: options.isNamed ?? false };
    const connection = await uno.runUntilSettled(Connection.to(source, board, signal));
    const notices: string[] = [];
    const linked = await linkBoard(connection, (message) => notices.push(message));
    return new Desk(rig, uno, connection, linked, notices);
  }

  async stop(): Promise<void> {
    this.parts.close();
    await this.connection.close();
    await this.uno.stop();
  }

  display(name: string): Display {
    const display = this.parts.displays.get(name);
    if (!display) throw new Error(`The rig has no ${name}.`);
    return display;
  }

  /** Draws a new frame and hands it to the display. */
  show(name: string, draw: (frame: Frame) => void): Frame {
    const frame = new Frame(this.display(name).chip.screen);
    draw(frame);
    this.display(name).show(frame);
    return frame;
  }

  /** Lets time pass until the board has confirmed every picture, and the chips have had a moment to show them. */
  async settle(): Promise<void> {
    await this.uno.runUntilSettled(this.parts.idle());
    await this.uno.run(1);
  }

  /** What the chip model shows, as text. */
  seen(name: string): string[] {
    return textPicture(this.uno.picture(name), 1);
  }

  /** Whether the chip model shows the game's frame with the pokes on top. Colours count by their initials. */
  showsItsPicture(name: string): boolean {
    return String(this.seen(name)) === String(textPicture(this.display(name).picture, 1));
  }

  /** Lets time pass until every display shows its picture. */
  async untilShown(limitMs: number): Promise<void> {
    const names = this.parts.workingDisplays.map(({ name }) => name);
    const endMs = this.uno.clock.now() + limitMs;
    const wrong = (): string[] => names.filter((name) => !this.showsItsPicture(name));
    while (wrong().length > 0) {
      const leftMs = endMs - this.uno.clock.now();
      if (leftMs <= 0) throw new Error(`After ${limitMs} ms, the picture is still wrong on: ${wrong()}`);
      await this.uno.run(Math.min(leftMs, 100));
    }
  }

  /** The bytes that a display, or another source, sends from now until all has settled. */
  async bytesFor(source: string, act: () => unknown): Promise<number> {
    const before = this.link.bytesBySource.get(source) ?? 0;
    act();
    await this.settle();
    return (this.link.bytesBySource.get(source) ?? 0) - before;
  }
}

// Benchmarks use this file too, and are checked without jest's types.
declare const afterEach: (cleanUp: () => unknown) => void;

/** Call it at the top of a test file. Each desk that the function it returns starts is stopped after its test. */
export function desks(): typeof Desk.start {
  const started: Desk[] = [];
  afterEach(() => Promise.all(started.splice(0).map((desk) => desk.stop())));
  return async (rig, options) => {
    const desk = await Desk.start(rig, options);
    started.push(desk);
    return desk;
  };
}
