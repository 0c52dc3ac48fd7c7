// The virtual rig's buttons and pots, worked from a view. All that they do reaches the game through the firmware.
import type { Clock } from '../core/clock.js';
import type { AnyAction, Axis } from '../core/controls.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import type { PartInput } from '../parts/part.js';
import { inputsOf, type Rig } from '../rig/rig.js';

export type SwitchPart = 'board' | 'remote' | 'joystick';

type VirtualBoard = Pick<VirtualUno, 'setButton' | 'sendRemote' | 'setPot' | 'setJoystick'>;

const inputKinds = { board: 'button', joystick: 'stick switch', remote: 'remote' } as const;

/** A tap on a touchpad reaches us as a press and a release at once, which a pin would lose as contact bounce. */
const shortestStateMs = 40;
const mostQueuedChanges = 8;

interface Switch {
  holders: number;
  isDown: boolean;
  queuedChanges: number;
  isSettling: boolean;
}

/** A part that the rig lacks is ignored. */
export class VirtualInputs {
  readonly #inputs: readonly PartInput[];
  readonly #switches = new Map<string, Switch>();

  /** `clock` is the board's own, by which a press has to last. `board` gives nothing while a real one is in use. */
  constructor(
    rig: Rig,
    private readonly clock: Clock,
    private readonly board: () => VirtualBoard | undefined,
  ) {
    this.#inputs = inputsOf(rig);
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
