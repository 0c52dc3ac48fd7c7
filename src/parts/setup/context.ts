// What a part's steps in `setup` and `doctor` are given.
import type { BoardName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import type { Action, AnyAction, Axis, Turn } from '../../core/controls.js';
import type { Dialogue } from '../../core/dialogue.js';
import type { Screen } from '../../core/display.js';
import { ArcadeError } from '../../core/errors.js';
import type { Frame, Picture } from '../../graphics/frame.js';
import type { PartType, PinUse } from '../part.js';
import type { RollCall } from './search/roll-call.js';
import type { TrialDisplay, Workbench } from './workbench.js';

/** Eyes and hands for the virtual Uno, which the user can neither see nor touch. A part that it lacks is left alone. */
export interface SimulatedUser {
  /** How it is really wired. */
  readonly pinTable: readonly string[];
  /** Shows the user what that display shows, and gives the picture. */
  look(display: string): (Picture & Screen) | undefined;
  /** Tells the user how often that part flashes or beeps meanwhile. */
  count(id: string, sign: 'flash' | 'beep', during: Promise<void>): Promise<void>;
  /** Whether the buzzer sounds meanwhile. */
  listen(during: Promise<void>): Promise<boolean>;
  press(button: AnyAction): void;
  pressKey(button: Action): void;
  /** Moves a knob or the stick to each of these positions in turn. */
  move(kind: 'knob' | 'stick', axis: Axis, ...positions: number[]): void;
  /** Turns the encoder by one click. */
  turn(turn: Turn): void;
  /** Tips the tilt sensor to the right and towards the player, in degrees. */
  tilt(right: number, towards: number): void;
  /** Works each input in turn. */
  workEverything(): void;
}

/** A user and a board. */
export interface ToolContext {
  readonly bench: Workbench;
  readonly dialogue: Dialogue;
  /** Every board that it may be, the likeliest first. */
  readonly possibleBoards: readonly BoardName[];
  /** Where buttons and pots may be looked for. Left out, on any pin that the board's profile allows. */
  readonly searchedPins?: readonly Pin[];
  /** The parts of the ready-made rig for a board, by their ids. */
  shippedParts?(board: BoardName): object | undefined;
  /** Only with the virtual Uno. */
  readonly virtual?: SimulatedUser;
}

export interface PartToolContext<Config = unknown> extends ToolContext {
  readonly id: string;
  readonly board: BoardName;
  /** The pins of the rig's other parts. */
  readonly takenPins: readonly PinUse[];
  /** Their I2C addresses. */
  readonly takenAddresses: readonly number[];
  /** Shows the user what the display should show. */
  show(title: string, frame: Frame): void;
  /** Starts to drive the display as if it were wired so, in place of any other. */
  drive(config: Config): Promise<TrialDisplay>;
}

export interface SetupContext<Config = unknown> extends PartToolContext<Config> {
  /** This part as the board's ready-made rig has it, if it does. */
  readonly shipped?: unknown;
  /** What one search for pins leaves for the next. */
  readonly searching: { rollCall?: RollCall };
  foundEarlier<Other>(type: PartType<string, Other>): Other | undefined;
  /** Changes what was found of another part, if this step succeeds. */
  amend<Other>(type: PartType<string, Other>, config: Other): void;
}

export interface SetupStep<Config> {
  /** In the list of parts to tick. */
  readonly title: string;
  /**
   * First come parts that a search must keep off, then those that another's search could light by mistake, then the
   * other outputs. The controls are looked for last, on the pins that are left.
   */
  readonly order: number;
  /** The key of a later part, whose step completes this one. */
  readonly finishedBy?: string;
  /** An ArcadeError says why the part was not found, and may be tried again. */
  find(context: SetupContext<Config>): Promise<Config>;
}

/** What the doctor has found, printed as it is found. */
export class Findings {
  failures = 0;

  constructor(private readonly dialogue: Dialogue) {}

  pass(subject: string, detail: string): void {
    this.dialogue.say(`${subject}: ${detail}`, 'ok    ');
  }

  /** Worth knowing, but nothing is broken. */
  note(subject: string, detail: string): void {
    this.dialogue.say(`${subject}: ${detail}`, 'note  ');
  }

  /** `detail` ends with the fix. */
  fail(subject: string, detail: string): void {
    this.failures++;
    this.dialogue.say(`${subject}: ${detail}`, 'FAIL  ');
  }

  /** Runs a check in which an ArcadeError is a failure, and gives undefined if there was one. */
  async attempt<Result>(subject: string, check: () => Promise<Result> | Result): Promise<Result | undefined> {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof ArcadeError)) throw error;
      this.fail(subject, error.message);
      return undefined;
    }
  }
}

export interface DoctorContext<Config = unknown> extends PartToolContext<Config> {
  readonly findings: Findings;
  /** What its findings are headed. */
  readonly title: string;
  readonly ownPins: readonly PinUse[];
}
