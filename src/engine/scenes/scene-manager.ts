import { type AnyAction, type Button, buttons, ofPlayer2 } from '../../core/controls.js';
import { asOnePlayer, type ButtonsSample, type Controls, noButtons, type Sample } from '../controls.js';
import type { Phase, Scene } from './scene.js';

const isPlay = (phase: Phase): boolean => phase === 'playing' || phase === 'count-in';

/** Which scene is up. Whatever the player did on one screen is kept from the next. */
export class SceneManager {
  current: Scene = { phase: 'menu' };
  /** Goes up with every new screen. */
  screen = 0;
  /** Buttons that were down when the screen changed, which count again only once they are pressed again. */
  readonly #spent = new Set<AnyAction>();

  constructor(private readonly controls: Controls) {}

  show(scene: Scene): void {
    this.current = scene;
    this.screen++;
    for (const button of this.controls.dropWaiting()) this.#spent.add(button);
  }

  /** A game and its count-in are one screen, so a paddle that is held through the count moves as play begins. */
  showPlay(scene: Scene): void {
    if (isPlay(this.current.phase)) this.current = scene;
    else this.show(scene);
  }

  /** A tick's input, as far as it was meant for this screen. Outside a game, either player's buttons will do. */
  inputFrom<Input extends Sample>(sample: Input): Input {
    const player2 = this.#unspent(sample.player2 ?? noButtons, ofPlayer2);
    const input = { ...sample, ...this.#unspent(sample, (button) => button), player2: sample.player2 && player2 };
    return isPlay(this.current.phase) ? input : asOnePlayer(input);
  }

  #unspent({ held, pressed, repeated }: ButtonsSample, nameOf: (button: Button) => AnyAction): ButtonsSample {
    if (this.#spent.size === 0) return { held, pressed, repeated };
    for (const button of buttons) if (pressed.has(button) || !held.has(button)) this.#spent.delete(nameOf(button));
    const fresh = (set: ReadonlySet<Button>): Set<Button> =>
      new Set([...set].filter((button) => !this.#spent.has(nameOf(button))));
    return { held: fresh(held), pressed, repeated: fresh(repeated) };
  }
}
