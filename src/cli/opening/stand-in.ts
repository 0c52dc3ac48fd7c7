import { messageOf } from '../../base/errors.js';
import { printable } from '../../base/text.js';
import { openBoard, type OpenBoard } from '../../board/find-board.js';
import { checkAgainstBoard } from '../../rig/pins.js';
import type { ArcadeConsole } from '../console/console.js';
import type { FrontEnd } from '../front-end.js';
import { noBoardBanner, type NoBoard } from './reach-board.js';
import { flashOffer, rememberRig, type OpeningContext } from './board-and-rig.js';
import { watchForBoards } from './new-boards.js';

export interface StandInContext extends OpeningContext {
  readonly arcade: ArcadeConsole;
  readonly frontEnd: Pick<FrontEnd, 'offer' | 'suspend'>;
  /** Whether the user has said how a real board is wired. */
  readonly isRigKnown: boolean;
}

/** The virtual Uno standing in for a board that was not found: its banner, and the offer of one that is plugged in. */
export class StandIn {
  readonly #context: StandInContext;
  readonly #over = new AbortController();
  #banner: readonly string[] | undefined;
  #isRigKnown: boolean;
  #isMoving = false;

  constructor(noBoard: NoBoard, context: StandInContext) {
    this.#context = context;
    this.#banner = noBoardBanner(noBoard);
    this.#isRigKnown = context.isRigKnown;
    const { provider, lifetime } = context;
    lifetime.atEnd(() => this.#over.abort());
    const onBoard = (path: string, gone: AbortSignal): void => void this.#offer(path, gone);
    void watchForBoards({ provider, ports: noBoard.ports, signal: this.#over.signal, onBoard });
  }

  /** Undefined once a real board has taken over. */
  get banner(): readonly string[] | undefined {
    return this.#banner;
  }

  async #offer(path: string, gone: AbortSignal): Promise<void> {
    const { arcade, frontEnd, questions, notify, lifetime } = this.#context;
    const news = `A board is now on ${printable(path)}.`;
    if (!questions) return notify(`${news} Start again with --resume to play on it.`);
    if (this.#isMoving || !(await frontEnd.offer(`${news} Play on it?`, gone))) return;
    this.#isMoving = true;
    arcade.engine.hold(`opening ${printable(path)}`);
    try {
      if (await this.#isWiredRight()) await this.#moveTo(await this.#open(path));
    } catch (error) {
      if (!lifetime.signal.aborted) notify(`${messageOf(error)} Still on the virtual Uno.`);
    } finally {
      this.#isMoving = false;
      if (arcade.setup.connection.link.isUp) arcade.engine.release();
    }
  }

  async #isWiredRight(): Promise<boolean> {
    const { arcade, frontEnd, questions, notify } = this.#context;
    const { rig, dataDir } = arcade.setup;
    if (this.#isRigKnown || !questions) return this.#isRigKnown;
    this.#isRigKnown = await frontEnd.suspend(() => questions.isWiredAs(rig));
    if (this.#isRigKnown) rememberRig(rig.name, dataDir, notify);
    else notify('Quit and start again with --resume, and you will be asked how it is wired.');
    return this.#isRigKnown;
  }

  async #open(path: string): Promise<OpenBoard> {
    const { arcade, frontEnd, provider, questions, lifetime } = this.#context;
    const open = (): Promise<OpenBoard> => openBoard(provider, path, lifetime.signal);
    return open().catch(async (error: unknown) => {
      const offer = flashOffer(error, provider, arcade.setup.rig);
      if (offer && questions && (await frontEnd.suspend(() => questions.offerFlash(offer)))) return open();
      throw error;
    });
  }

  async #moveTo(board: OpenBoard): Promise<void> {
    const { arcade, provider, notify } = this.#context;
    const { rig, connection } = arcade.setup;
    try {
      checkAgainstBoard(
        rig,
        board.greeting.pins.map(({ modes }) => ({ supportedModes: modes })),
      );
    } catch (error) {
      await board.port.close();
      throw error;
    }
    this.#over.abort();
    await connection.moveTo({ provider, isNamed: false }, board);
    const { uno } = arcade;
    arcade.uno = this.#banner = undefined;
    await uno?.stop();
    notify(`Now playing on ${printable(connection.path)}.`);
  }
}
