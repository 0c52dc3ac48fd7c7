// Controls that come from the user's own code and components, beside the rig's.
import { knownName, numberIn, refuse, shown, trueOrFalse } from '../core/checks.js';
import { type AnyAction, allActions, axes, type Axis } from '../core/controls.js';
import { ArcadeError } from '../core/errors.js';
import type { Controls } from '../engine/controls.js';
import { PinMode } from '../link/firmata/protocol.js';
import { fullCounts } from '../parts/common/pot-filter.js';

type Listeners = Record<string, (value: unknown) => void>;

/** A Johnny-Five component, or anything that has its events. */
interface Component {
  on(event: string, listener: (value: unknown) => void): unknown;
  removeListener?(event: string, listener: (value: unknown) => void): unknown;
  readonly [property: string]: unknown;
}

const middle = 0.5;
/** A still sensor wanders by a few counts, which would take a paddle from the keys and fill a replay. */
const leastMove = 4 / fullCounts;

const isAxis = (name: string): name is Axis => axes.some((axis) => axis === name);
const isComponent = (value: unknown): value is Component => typeof Reflect.get(Object(value), 'on') === 'function';
/** For a `Button` or a `Switch`. */
const isDownNow = ({ isDown, isClosed }: Component): unknown => isDown ?? isClosed;

/** A reading as a share of the component's range. A `Joystick` has an `x` and a `y`, from -1 to 1. */
function positionOf(component: Component, axis: Axis, reading: unknown): number | undefined {
  const own = component[axis];
  if (typeof own === 'number') return (own + 1) / 2;
  const counts = typeof reading === 'number' ? reading : component.value;
  if (typeof counts !== 'number') return undefined;
  if (component.mode === PinMode.input) return counts;
  const [low = 0, high = fullCounts]: number[] = Array.isArray(component.range) ? component.range : [];
  return (counts - low) / (high - low);
}

/** `{ player2: { up } }` is another way to write `{ 'player2.up': up }`. */
function byControlName(components: object): [string, unknown][] {
  return Object.entries(components).flatMap(([key, value]: [string, unknown]): [string, unknown][] => {
    if (key !== 'player2') return [[key, value]];
    if (typeof value !== 'object' || !value || isComponent(value))
      throw new ArcadeError("Name each of the second player's buttons: arcade.use({ player2: { up: button } }).");
    return Object.entries(value).map(([button, component]) => [`player2.${button}`, component]);
  });
}

export class UserControls {
  readonly #given = new Set<AnyAction | Axis>();
  readonly #stops = new Map<AnyAction | Axis, () => void>();
  /** An axis that has just appeared, and where it goes after its first tick. */
  readonly #arriving = new Map<Axis, number>();

  constructor(
    private readonly controls: Controls,
    private readonly listener: { changed(): void; notify(message: string): void },
  ) {}

  /** The controls that the player now has this way. */
  get given(): ReadonlySet<AnyAction | Axis> {
    return this.#given;
  }

  hold(name: unknown, isDown: unknown): void {
    const action = knownName('button', name, allActions);
    // Johnny-Five gives a pin's level as 1 or 0.
    const isHeld = isDown === 0 || isDown === 1 ? isDown === 1 : trueOrFalse('Whether it is down', isDown);
    this.#give(action);
    this.controls.hold('prompt', action, isHeld);
  }

  axis(name: unknown, position: unknown): void {
    this.#turn(knownName('axis', name, axes), numberIn('The position', position, 0, 1));
  }

  /** Each takes the place of the last that was given for its control. Null takes that away. */
  use(components: unknown): void {
    if (typeof components !== 'object' || !components || Array.isArray(components) || isComponent(components))
      throw new ArcadeError('Give each component the name of a control: arcade.use({ a: button, x: sensor }).');
    const checked = byControlName(components).map(([key, component]: [string, unknown]) => {
      const name = knownName('control', key, [...allActions, ...axes]);
      if (component === null) return { name };
      if (!isComponent(component)) return refuse(`Control ${name}`, 'a Button, a Switch, a Sensor or null', component);
      if (isAxis(name) && isDownNow(component) !== undefined)
        throw new ArcadeError(
          `${name} is an axis, so it needs a Sensor. Give a Button or a Switch to a button, such as a.`,
        );
      return { name, component };
    });
    for (const { name, component } of checked) {
      this.#stops.get(name)?.();
      this.#stops.delete(name);
      if (component) this.#listen(name, component);
      else if (this.#given.delete(name)) this.listener.changed();
    }
  }

  /** Call after every tick. Says whether an axis has yet to be played. */
  ticked(): boolean {
    const hasArrivals = this.#arriving.size > 0;
    for (const [axis, position] of this.#arriving) this.controls.setAxis(axis, position);
    this.#arriving.clear();
    return hasArrivals;
  }

  #listen(name: AnyAction | Axis, component: Component): void {
    this.#give(name);
    let isListening = true;
    const listeners = isAxis(name) ? this.#axisListeners(name, component) : this.#buttonListeners(name, component);
    const added = Object.entries(listeners).map(([event, listener]) => {
      const whileListening = (value: unknown): unknown => isListening && listener(value);
      component.on(event, whileListening);
      return [event, whileListening] as const;
    });
    this.#stops.set(name, () => {
      isListening = false;
      for (const [event, listener] of added) component.removeListener?.(event, listener);
      if (!isAxis(name)) return this.controls.hold('component', name, false);
      this.#arriving.delete(name);
      this.controls.setAxis(name, undefined);
    });
  }

  #buttonListeners(name: AnyAction, component: Component): Listeners {
    const hold = (isDown: boolean): void => this.controls.hold('component', name, isDown);
    const [down, up] = [() => hold(true), () => hold(false)];
    if (isDownNow(component) === true) down();
    // A Sensor's `boolean` is true past the middle of its range, or past its `booleanAt`.
    const change = (reading: unknown): void => {
      const level = component.boolean ?? reading;
      if (typeof level === 'boolean' || typeof level === 'number') hold(Boolean(level));
    };
    return { down, press: down, close: down, motionstart: down, up, release: up, open: up, motionend: up, change };
  }

  #axisListeners(axis: Axis, component: Component): Listeners {
    let last: number | undefined;
    let hasComplained = false;
    const change = (reading: unknown): void => {
      // A Sensor reports 0 until the board has sent its first reading.
      if (component.value === null) return;
      const share = positionOf(component, axis, reading);
      if (share === undefined || Number.isNaN(share)) {
        const fix = `Call arcade.axis('${axis}', position) from a listener of your own.`;
        if (!hasComplained)
          this.listener.notify(`The component for ${axis} gave ${shown(reading)}, not a number. ${fix}`);
        hasComplained = true;
        return;
      }
      const position = Math.min(1, Math.max(0, share));
      const hasReachedEnd = position !== last && (position === 0 || position === 1);
      if (last === undefined || hasReachedEnd || Math.abs(position - last) > leastMove)
        this.#turn(axis, (last = position));
    };
    return { change, data: change };
  }

  /** Games follow a pot once it moves, so a new axis starts from the middle. */
  #turn(axis: Axis, position: number): void {
    this.#give(axis);
    const isNew = this.controls.axes[axis] === undefined || this.#arriving.has(axis);
    if (isNew) this.#arriving.set(axis, position);
    this.controls.setAxis(axis, isNew ? middle : position);
  }

  #give(name: AnyAction | Axis): void {
    if (this.#given.has(name)) return;
    this.#given.add(name);
    this.listener.changed();
  }
}
