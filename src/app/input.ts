import type { AnyAction } from '../core/controls.js';
import type { Controls } from '../engine/controls.js';
import type { Engine } from '../engine/engine.js';
import type { KeyBinding } from '../engine/game.js';
import type { ControlSink } from '../engine/input.js';
import type { Parts } from '../rig/parts.js';
import type { InputMessage, MessageOf } from './messages.js';
import type { View } from './view.js';
import type { VirtualInputs } from './virtual-inputs.js';

/** The parts of the console that a view may see and work. */
export interface ViewedConsole {
  readonly view: View;
  readonly controls: ControlSink & Pick<Controls, 'usesKeyboard'>;
  readonly engine: Pick<Engine, 'catalogue' | 'games' | 'game' | 'screen' | 'scene' | 'phase' | 'navigation' | 'click'>;
  readonly parts: Pick<Parts, 'displays'>;
  readonly virtualInputs: VirtualInputs;
}

type Release = () => void;

const centre = 0.5;

/** Letting go, turning a knob and going to another game mean the same on every screen. */
function actsOnScreen(message: InputMessage): boolean {
  return 'isDown' in message
    ? message.isDown
    : !['release', 'pot', 'joystick', 'tilt', 'clear', 'play'].includes(message.type);
}

/** Does what the terminal or one tab asks, and remembers what it holds so that none of that outlives it. */
export class InputSource {
  readonly #held = new Map<string, Release>();

  constructor(
    private readonly arcade: ViewedConsole,
    private readonly name: string,
  ) {}

  send(message: InputMessage): void {
    const { controls, engine, parts, view, virtualInputs } = this.arcade;
    if (message.screen !== undefined && actsOnScreen(message) && message.screen !== engine.screen) return;
    switch (message.type) {
      case 'key':
        return this.#set(`key ${message.key}`, message.isDown, (id) => this.#hold(id, this.#pressKey(message.key)));
      case 'tap': {
        const actions = this.#pressKey(message.key);
        if (actions.length > 0) controls.tap(...actions);
        return;
      }
      case 'button':
        return this.#set(`${message.on} ${message.name}`, message.isDown, (id) => this.#pressButton(id, message));
      case 'release':
        for (const release of this.#held.values()) release();
        return this.#held.clear();
      case 'pot':
        return virtualInputs.turnPot(message.axis, message.value);
      case 'joystick':
        this.#held.set('tilt', () => virtualInputs.tiltJoystick(centre, centre));
        return virtualInputs.tiltJoystick(message.x, message.y);
      case 'tilt':
        return virtualInputs.tilt(message.x, message.y);
      case 'encoder':
        return virtualInputs.turnEncoder(message.turn);
      case 'click':
        if (view.setup.displays.some(({ id }) => id === message.display))
          engine.click(message.display, message.x, message.y);
        return;
      case 'paint':
        return this.#paint(message);
      case 'clear':
        return parts.displays.forEach(({ pokes }) => pokes.clear());
      case 'play':
        return this.#play(message);
      case 'command':
        return controls.command(message.command);
      case 'continue':
        return void (engine.game && engine.navigation.carryOn(engine.game, message.slot));
      case 'choose':
        return engine.phase === 'held' ? undefined : engine.scene.choose?.(message.index);
      case 'erase':
      case 'type':
      case 'draft':
      case 'name':
        // A game never gets these, and may have commands of its own by the same names.
        if (engine.phase === 'naming' || engine.scene.searchText !== undefined)
          controls.command({ type: message.type, ...('text' in message && { text: message.text }) });
        return;
    }
  }

  #set(id: string, isDown: boolean, press: (id: string) => Release): void {
    if (isDown === this.#held.has(id)) return;
    if (isDown) return void this.#held.set(id, press(id));
    this.#held.get(id)?.();
    this.#held.delete(id);
  }

  #hold(id: string, actions: readonly AnyAction[]): Release {
    const set = (isDown: boolean): void => {
      for (const action of actions) this.arcade.controls.hold(`${this.name} ${id}`, action, isDown);
    };
    set(true);
    return () => set(false);
  }

  /** Gives the key's buttons. The key map is read here, so a page can send only the commands that a game has put on keys. */
  #pressKey(key: string): NonNullable<KeyBinding['actions']> {
    const binding = this.arcade.view.game.keys.find(({ keys }) => keys.includes(key));
    const { actions = [], command } = binding ?? {};
    if (binding && !binding.actions && !command) this.arcade.virtualInputs.pressKey(binding);
    this.arcade.controls.usesKeyboard = true;
    if (command) this.arcade.controls.command(command);
    return actions;
  }

  #pressButton(id: string, { on, name }: MessageOf<'button'>): Release {
    const { controls, virtualInputs } = this.arcade;
    controls.usesKeyboard = false;
    return on !== 'pad' && virtualInputs.areInUse ? virtualInputs.hold(on, name) : this.#hold(id, [name]);
  }

  #paint({ display, from, x, y, colour }: MessageOf<'paint'>): void {
    const { view, parts } = this.arcade;
    const picture = view.displays.find(({ id }) => id === display)?.picture;
    const pokes = parts.displays.get(display)?.pokes;
    if (!picture || !pokes || !view.game.canPaint) return;
    const steps = Math.max(Math.abs(x - from.x), Math.abs(y - from.y));
    for (let step = 0; step <= steps; step++) {
      const along = (start: number, end: number): number => Math.round(start + ((end - start) * step) / (steps || 1));
      const [column, row] = [along(from.x, x), along(from.y, y)];
      if (column >= picture.width || row >= picture.height) continue;
      if (colour === null) pokes.remove(column, row);
      else pokes.set(column, row, colour);
    }
  }

  /** Only a game on the list: anywhere else, a game's name may be the path of a file to run. */
  #play({ game: name, mode }: MessageOf<'play'>): void {
    const { view, engine } = this.arcade;
    const listing = engine.catalogue.listing(name);
    const game = (listing ?? view.setup.games.some((entry) => entry.name === name)) && engine.catalogue.ready(name);
    if (game && (mode === undefined || game.modes?.[mode])) engine.navigation.open(game, mode);
    else if (listing && !game) engine.navigation.openListed(listing);
  }
}
