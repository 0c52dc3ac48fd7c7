// The virtual rig's buttons and pots, worked from a view. All that they do reaches the game through the firmware.
import type { Clock } from '../core/clock.js';
import type { AnyAction, Axis, Turn } from '../core/controls.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import type { KeyBinding } from '../engine/game.js';
import type { PartInput } from '../parts/part.js';
import { inputsOf, type Rig } from '../rig/rig.js';

export type SwitchPart = 'board' | 'remote' | 'joystick';

type VirtualBoard = Pick<VirtualUno, 'setButton' | 'sendRemote' | 'setPot' | 'setJoystick' | 'turnEncoder' | 'setTilt'>;

const inputKinds = { board: 'button', joystick: 'stick switch', remote: 'remote' } as const;

/** A tap on a touchpad reaches us as a press and a release at once, which a pin would lose as contact bounce. */
const shortestStateMs = 40;
const mostQueuedChanges = 8;

/** A little more than the tilt at which an axis ends, since no sensor is quite level. */
const endDegrees = 35;
const keyTilt = 1 / 8;
const level = { x: 0.5, y: 0.5 };
/** Quick enough to keep up with a held key or a mouse's wheel. */
const clicksPerSecond = 40;

interface PartKey {
  readonly kind: PartInput['kind'];
  readonly binding: KeyBinding;
  press(): void;
}

interface Switch {
  holders: number;
  isDown: boolean;
  queuedChanges: number;
  isSettling: boolean;
}

/** A part that the rig lacks is ignored. */
export class VirtualInputs {
  readonly #inputs: readonly PartInput[];
  #tilt = level;
  readonly #partKeys: readonly PartKey[];
  readonly #switches = new Map<string, Switch>();

  /** `clock` is the board's own, by which a press has to last. `board` gives nothing while a real one is in use. */
  constructor(
    rig: Rig,
    private readonly clock: Clock,
    private readonly board: () => VirtualBoard | undefined,
  ) {
    this.#inputs = inputsOf(rig);
    const on = (kind: PartKey['kind'], key: string, label: string, press: () => void): PartKey => ({
      kind,
      binding: { keys: [key], label },
      press,
    });
    const nudge = (x: number, y: number) => () => this.tilt(this.#tilt.x + x * keyTilt, this.#tilt.y + y * keyTilt);
    this.#partKeys = [
      on('encoder', '[', 'encoder left', () => this.turnEncoder(-1)),
      on('encoder', ']', 'encoder right', () => this.turnEncoder(1)),
      on('tilt', '4', 'tilt left', nudge(-1, 0)),
      on('tilt', '6', 'tilt right', nudge(1, 0)),
      on('tilt', '8', 'tilt up', nudge(0, -1)),
      on('tilt', '2', 'tilt down', nudge(0, 1)),
      on('tilt', '5', 'level', () => this.tilt(level.x, level.y)),
    ].filter(({ kind }) => this.#inputs.some((input) => input.kind === kind));
  }

  get areInUse(): boolean {
    return this.board() !== undefined;
  }

  /** From 0 to 1, as the game will read it. */
  turnPot(axis: Axis, value: number): void {
    if (this.#input('knob', axis)) this.board()?.setPot(axis, value);
  }

  /** From 0, 0 at the top left to 1, 1. */
  tiltJoystick(x: number, y: number): void {
    if (this.#input('stick', 'x')) this.board()?.setJoystick(x, y);
  }

  turnEncoder(turn: Turn): void {
    if (this.#input('encoder', 'encoder')) this.board()?.turnEncoder(turn, clicksPerSecond);
  }

  /** From 0, 0, with the far left corner down, to 1, 1. It stays as it is left. */
  tilt(x: number, y: number): void {
    const within = (share: number): number => Math.min(1, Math.max(0, share));
    const degrees = (share: number): number => (2 * share - 1) * endDegrees;
    this.#tilt = { x: within(x), y: within(y) };
    if (this.#input('tilt', 'x')) this.board()?.setTilt(degrees(this.#tilt.x), degrees(this.#tilt.y));
  }

  /** Keys for the parts that no button stands for, apart from any that the screen has a use for. */
  keysBeside(taken: readonly KeyBinding[]): KeyBinding[] {
    const isFree = (key: string): boolean => !taken.some(({ keys }) => keys.includes(key));
    return this.areInUse ? this.#partKeys.map(({ binding }) => binding).filter(({ keys }) => keys.every(isFree)) : [];
  }

  /** Does nothing for a binding that `keysBeside` did not give. */
  pressKey(pressed: KeyBinding): void {
    this.#partKeys.find(({ binding }) => binding === pressed)?.press();
  }

  /** A switch is down while any view holds it. Returns the way to let go. */
  hold(part: SwitchPart, name: AnyAction): () => void {
    const id = `${part} ${name}`;
    const state = this.#switches.get(id) ?? { holders: 0, isDown: false, queuedChanges: 0, isSettling: false };
    this.#switches.set(id, state);
    const advance = (): void => {
      state.isSettling = state.queuedChanges > 0;
      if (!state.isSettling) return;
      state.queuedChanges--;
      state.isDown = !state.isDown;
      this.#press(part, name, state.isDown);
      this.clock.after(shortestStateMs, advance);
    };
    const change = (): void => {
      // One change more or one fewer leaves the switch the same way in the end.
      state.queuedChanges += state.queuedChanges < mostQueuedChanges ? 1 : -1;
      if (!state.isSettling) advance();
    };
    if (state.holders++ === 0) change();
    return () => {
      if (--state.holders === 0) change();
    };
  }

  #press(part: SwitchPart, name: AnyAction, isDown: boolean): void {
    const pressed = this.#input(inputKinds[part], name);
    if (pressed && 'fix' in pressed && pressed.kind !== 'remote') this.board()?.setButton(pressed.control, isDown);
    else if (pressed?.kind === 'remote' && isDown) this.board()?.sendRemote(pressed.code);
  }

  #input(kind: PartInput['kind'], control: string): PartInput | undefined {
    return this.#inputs.find((other) => other.kind === kind && other.control === control);
  }
}
