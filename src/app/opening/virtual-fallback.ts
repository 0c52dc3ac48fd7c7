import { virtualTitle } from '../../boards/index.js';
import { sleep } from '../../core/clock.js';
import { ArcadeError, messageOf } from '../../core/errors.js';
import type { PortInfo } from '../../core/port.js';
import { printable } from '../../core/text.js';
import { likelyBoards, PortWatch, skippedAdvice, skippedPorts } from '../../link/connection/port-list.js';
import { usbDevice } from '../../link/connection/usb-ids.js';
import { checkAgainstBoard } from '../../rig/check-board.js';
import type { ArcadeConsole } from '../console.js';
import { openOrFlash } from './choose-board.js';
import { confirmWiring, isUnoOrNano, rememberRig } from './choose-rig.js';
import type { OpeningContext, NoBoard, OpenedBoard } from './open-board.js';
import { boardsOn, rigOnBoard } from './which-board.js';

const lookEveryMs = 1500;
const mostPortsNamed = 4;

export interface FallbackContext extends OpeningContext {
  readonly arcade: ArcadeConsole;
  readonly frontEnd: {
    /** A question for yes or no, while play goes on. */
    offer(question: string, withdrawn: AbortSignal): Promise<boolean>;
    /** Takes the game off the screen while the dialogue is in use. */
    suspend(ask: () => Promise<boolean>): Promise<boolean>;
  };
  /** Whether the user has said how a real board is wired. */
  readonly isRigKnown: boolean;
  /** The console's rig then has a stand-in's pins, which must never be driven on a real board. */
  readonly isStandIn?: boolean;
  /** `--wait`, in seconds. */
  readonly wait?: number;
  readonly baud?: number;
  notify(message: string): void;
}

export function noBoardBanner({ ports, problem }: NoBoard, title = virtualTitle()): string[] {
  const paths = ports.slice(0, mostPortsNamed).map(({ path }) => printable(path));
  if (ports.length > mostPortsNamed) paths.push(`${ports.length - mostPortsNamed} more`);
  const causes = [problem?.message, skippedAdvice(ports)].filter((line) => line !== undefined);
  return [
    `No board found, so this is the ${title}. Ports seen: ${paths.join(', ') || 'none'}.`,
    ...(causes.length > 0 ? causes : ['Likely causes: not plugged in, a charge-only cable, or no CH340 driver.']),
  ];
}

const startAgainOn = (path: string): string => `Start again with --resume --port ${printable(path)} to play on it.`;

/** The virtual board in place of one that was not found: its banner, and the offer of one that is plugged in. */
export class VirtualFallback {
  readonly #context: FallbackContext;
  readonly #over = new AbortController();
  #isMoving = false;

  constructor(noBoard: NoBoard, context: FallbackContext) {
    this.#context = context;
    context.arcade.banner = noBoardBanner(noBoard, context.arcade.uno?.title);
    context.lifetime.atEnd(() => this.#over.abort());
    void this.#watch(noBoard.ports);
  }

  /** Looks at the list of ports, and opens none. Those that were there at the start have had their turn. */
  async #watch(atStart: readonly PortInfo[]): Promise<void> {
    const { host, notify } = this.#context;
    const { signal } = this.#over;
    const watch = new PortWatch();
    const usable = (ports: readonly PortInfo[]): PortInfo[] => [...likelyBoards(ports), ...skippedPorts(ports)];
    watch.update(usable(atStart));
    while (!signal.aborted) {
      await sleep(host.ports.clock, lookEveryMs);
      const ports = signal.aborted ? [] : await host.ports.list();
      for (const { port, gone } of watch.update(signal.aborted ? [] : usable(ports))) {
        const advice = skippedAdvice([port]);
        if (advice) notify(advice);
        else void this.#offer(port, gone);
      }
    }
  }

  async #offer(port: PortInfo, gone: AbortSignal): Promise<void> {
    const { arcade, frontEnd, dialogue, notify, lifetime, wait, baud, isStandIn } = this.#context;
    const { path } = port;
    const news = `A board is now on ${printable(path)}.`;
    const named = usbDevice(port)?.board;
    const needsOwnRig = !this.#context.isRigKnown && named !== undefined && !isUnoOrNano([named]);
    if (!dialogue.isInteractive || isStandIn || needsOwnRig) return notify(`${news} ${startAgainOn(path)}`);
    if (this.#isMoving || !(await frontEnd.offer(`${news} Play on it?`, gone))) return;
    this.#isMoving = true;
    arcade.engine.hold(`opening ${printable(path)}`);
    try {
      if (!(await this.#isWiredRight())) return;
      // The yes was for that board, and not for whatever has its path now.
      if (gone.aborted) throw new ArcadeError(`The board on ${printable(path)} has been unplugged.`);
      const found = await openOrFlash({ port: path, wait, baud }, arcade.setup.rig, this.#context, (ask) =>
        frontEnd.suspend(ask),
      );
      if (!('board' in found)) throw found.problem;
      await this.#moveTo(found);
    } catch (error) {
      if (!lifetime.signal.aborted) notify(`${messageOf(error)} Still on the ${virtualTitle(arcade.setup.rig.board)}.`);
    } finally {
      this.#isMoving = false;
      if (arcade.setup.connection.link.isUp) arcade.engine.release();
    }
  }

  async #isWiredRight(): Promise<boolean> {
    const { arcade, frontEnd, dialogue, notify } = this.#context;
    if (this.#context.isRigKnown || (await frontEnd.suspend(() => confirmWiring(dialogue, arcade.setup.rig))))
      return true;
    notify('Quit and start again with --resume, and you will be asked how it is wired.');
    return false;
  }

  async #moveTo({ source, board }: OpenedBoard): Promise<void> {
    const { arcade, host, notify } = this.#context;
    const { rig, connection } = arcade.setup;
    try {
      const possible = await boardsOn({ source, board });
      if (!this.#context.isRigKnown && !isUnoOrNano(possible)) {
        throw new ArcadeError(`That board needs a rig of its own. ${startAgainOn(board.port.path)}`);
      }
      checkAgainstBoard(rigOnBoard(rig, possible), board.boardInfo.pins);
    } catch (error) {
      await board.port.close();
      throw error;
    }
    this.#over.abort();
    if (!this.#context.isRigKnown) await rememberRig(host, rig.name, notify);
    await connection.moveTo({ ...source, isNamed: false }, board);
    const { uno } = arcade;
    arcade.uno = arcade.banner = undefined;
    await uno?.stop();
    notify(`Now playing on ${printable(connection.path)}.`);
  }
}
