import { type AnyAction, type Axis, type Button, buttons, ofPlayer2, type Turn } from '../core/controls.js';
import type { Command, ControlSink, Input, PlayerInput } from './input.js';

export type ButtonsSample = Omit<PlayerInput, 'released'>;

export const noButtons: ButtonsSample = { held: new Set(), pressed: new Set(), repeated: new Set() };

/** What the players did in one tick. */
export interface Sample extends ButtonsSample, Pick<Input, 'x' | 'y' | 'turn' | 'commands'> {
  /** Left out while the second player holds nothing. */
  readonly player2?: ButtonsSample;
}

type Edge = { readonly action: AnyAction; readonly isDown: boolean } | { readonly turn: Turn };

export interface ControlsSample extends Sample {
  readonly pause: boolean;
  readonly restart: boolean;
  /** Set once each time that input starts to be turned away. */
  readonly refusal?: string;
}

/** The most taps, edges or commands that may wait. */
export const queueLimit = 1000;
/** A pot that has moved this far has really been turned. */
export const potTurn = 0.03;
const repeatDelayTicks = 15;
const repeatEveryTicks = 5;

const isButton = (action: AnyAction): action is Button => buttons.some((button) => button === action);
const firstPlayers = (actions: ReadonlySet<AnyAction>): Set<Button> => new Set([...actions].filter(isButton));
const secondPlayers = (actions: ReadonlySet<AnyAction>): Set<Button> =>
  new Set(buttons.filter((button) => actions.has(ofPlayer2(button))));

export const hasPress = ({ pressed, player2 }: Sample): boolean => pressed.size + (player2?.pressed.size ?? 0) > 0;

/** For the screens where it does not matter who presses: both players' buttons as the first's. */
export function asOnePlayer<Both extends Sample>(sample: Both): Both {
  const { player2 } = sample;
  if (!player2) return sample;
  const both = (kind: keyof ButtonsSample): Set<Button> => new Set([...sample[kind], ...player2[kind]]);
  return { ...sample, held: both('held'), pressed: both('pressed'), repeated: both('repeated'), player2: undefined };
}

/** Gathers input from every source between ticks, and hands it over a tick at a time with no edge lost. */
export class Controls implements ControlSink {
  /** Hears that something has come in, so that a press need not wait for the next tick. */
  onInput = (): void => {};
  /** Whether the player last used the keyboard, or else buttons. The screens say what to press by this. */
  usesKeyboard = true;
  readonly #holders = new Map<AnyAction, Set<string>>();
  readonly #edges: Edge[] = [];
  /** What is down by the edges handed over so far, and by all of them. */
  readonly #down = new Set<AnyAction>();
  readonly #downAfterEdges = new Set<AnyAction>();
  #taps: { readonly actions: readonly AnyAction[]; readonly isScripted?: boolean }[] = [];
  #tapping: readonly AnyAction[] = [];
  readonly #commands: Command[] = [];
  readonly #axes: Partial<Record<Axis, number>> = {};
  #heldTicks = new Map<AnyAction, number>();
  #overflow: 'none' | 'new' | 'reported' = 'none';

  hold(source: string, action: AnyAction, isDown: boolean): void {
    const holders = this.#holders.get(action) ?? new Set();
    this.#holders.set(action, holders);
    if (isDown) holders.add(source);
    else holders.delete(source);

    const isHeld = holders.size > 0;
    if (isHeld === this.#downAfterEdges.has(action)) return;
    // A release is never refused, or the button would stick.
    if (isHeld && !this.#hasRoom(this.#edges)) return;
    this.#edges.push({ action, isDown: isHeld });
    setMember(this.#downAfterEdges, action, isHeld);
    this.onInput();
  }

  /** One click of an encoder. It waits among the edges, so a press that follows a quick spin lands where that ends. */
  turn(turn: Turn): void {
    this.#enqueue(this.#edges, { turn });
  }

  /** False when too many taps are waiting. */
  tap(...actions: AnyAction[]): boolean {
    return this.#enqueue(this.#taps, { actions });
  }

  /** A tap from a script, which lands on whichever screen is up when its turn comes. */
  scriptTap(...actions: AnyAction[]): boolean {
    return this.#enqueue(this.#taps, { actions, isScripted: true });
  }

  /** For a new screen: forgets the input that was meant for the last one, and gives the buttons that are still down. */
  dropWaiting(): AnyAction[] {
    for (const edge of this.#edges.splice(0)) if ('action' in edge) setMember(this.#down, edge.action, edge.isDown);
    this.#taps = this.#taps.filter(({ isScripted }) => isScripted);
    this.#commands.length = 0;
    return [...this.#down, ...this.#tapping];
  }

  /** False when too many commands are waiting. */
  command(command: Command): boolean {
    return this.#enqueue(this.#commands, command);
  }

  /** From 0 to 1, or undefined for a pot that is gone or not trusted. */
  setAxis(axis: Axis, value: number | undefined): void {
    this.#axes[axis] = value === undefined || Number.isNaN(value) ? undefined : Math.min(1, Math.max(0, value));
  }

  /** Lets go of all that one source holds, or that any does. */
  releaseAll(source?: string): void {
    for (const [action, holders] of this.#holders) {
      for (const holder of holders) if (source === undefined || holder === source) this.hold(holder, action, false);
    }
  }

  /** What is held as of the last tick. */
  get down(): ReadonlySet<AnyAction> {
    return this.#down;
  }

  get axes(): Readonly<Partial<Record<Axis, number>>> {
    return this.#axes;
  }

  /** Until the last tap has been released. */
  get hasQueuedTaps(): boolean {
    return this.#taps.length > 0 || this.#tapping.length > 0;
  }

  /** A press, a tap or a command waits, so the next tick is worth taking early. A release alone can wait. */
  get hasWaitingEdge(): boolean {
    return (
      this.#edges.some((edge) => 'turn' in edge || edge.isDown) || this.#taps.length > 0 || this.#commands.length > 0
    );
  }

  /** One tick's input. The engine calls this. */
  sample(): ControlsSample {
    const turn = this.#takeTurn();
    const pressed = turn ? new Set<AnyAction>([turn > 0 ? 'right' : 'left']) : this.#takeEdges();
    this.#takeTap(pressed);
    const held = new Set([...this.#down, ...this.#tapping, ...pressed]);
    const repeated = this.#repeats(held, pressed);
    const sampleOf = (own: typeof firstPlayers): ButtonsSample => ({
      held: own(held),
      pressed: own(pressed),
      repeated: own(repeated),
    });
    return {
      ...sampleOf(firstPlayers),
      player2: secondPlayers(held).size > 0 ? sampleOf(secondPlayers) : undefined,
      turn,
      ...this.#axes,
      commands: this.#commands.splice(0),
      pause: pressed.has('pause'),
      restart: pressed.has('restart'),
      refusal: this.#takeRefusal(),
    };
  }

  /** A click has a tick to itself. */
  #takeTurn(): Turn | undefined {
    const [edge] = this.#edges;
    if (!edge || !('turn' in edge)) return undefined;
    this.#edges.shift();
    return edge.turn;
  }

  /** Edges in their order, up to a click or the first that would change a button again. Gives the presses. */
  #takeEdges(): Set<AnyAction> {
    const changed = new Set<AnyAction>();
    const pressed = new Set<AnyAction>();
    for (let edge = this.#edges[0]; edge && 'action' in edge && !changed.has(edge.action); edge = this.#edges[0]) {
      this.#edges.shift();
      changed.add(edge.action);
      setMember(this.#down, edge.action, edge.isDown);
      if (edge.isDown) pressed.add(edge.action);
    }
    return pressed;
  }

  /** A tap starts as the one before it ends, unless they share a button, which must be seen to come up first. */
  #takeTap(pressed: Set<AnyAction>): void {
    const mustWait = this.#taps[0]?.actions.some((action) => this.#tapping.includes(action) || pressed.has(action));
    this.#tapping = mustWait ? [] : (this.#taps.shift()?.actions ?? []);
    for (const action of this.#tapping) pressed.add(action);
  }

  #repeats(held: ReadonlySet<AnyAction>, pressed: ReadonlySet<AnyAction>): Set<AnyAction> {
    const heldTicks = new Map<AnyAction, number>();
    const repeated = new Set(pressed);
    for (const button of held) {
      const ticks = pressed.has(button) ? 0 : (this.#heldTicks.get(button) ?? 0) + 1;
      heldTicks.set(button, ticks);
      if (ticks >= repeatDelayTicks && (ticks - repeatDelayTicks) % repeatEveryTicks === 0) repeated.add(button);
    }
    this.#heldTicks = heldTicks;
    return repeated;
  }

  #enqueue<Item>(queue: Item[], item: Item): boolean {
    const hasRoom = this.#hasRoom(queue);
    if (hasRoom) queue.push(item);
    this.onInput();
    return hasRoom;
  }

  #hasRoom(queue: readonly unknown[]): boolean {
    if (queue.length < queueLimit) return true;
    if (this.#overflow === 'none') this.#overflow = 'new';
    return false;
  }

  #takeRefusal(): string | undefined {
    if (this.#overflow === 'new') {
      this.#overflow = 'reported';
      return `Input is coming faster than it can be played: ${queueLimit} presses are waiting, and more are ignored.`;
    }
    if (this.#taps.length === 0 && this.#edges.length === 0) this.#overflow = 'none';
    return undefined;
  }
}

function setMember<Item>(set: Set<Item>, item: Item, isMember: boolean): void {
  if (isMember) set.add(item);
  else set.delete(item);
}
