import type { View } from '../../app/view.js';
import type { Clock } from '../../core/clock.js';
import { type GameKeys, isNaming, isTyping } from './game-keys.js';
import { type Key, report } from './key-decoder.js';
import type { Pager } from './pager.js';
import type { Prompt } from './prompt.js';
import { keyHints } from './status.js';
import { clipped } from './text.js';

export type Focus = 'game' | 'prompt';

export interface Offer {
  readonly question: string;
  answer(isYes: boolean): void;
}

export interface KeyboardOptions {
  readonly clock: Clock;
  readonly prompt: Prompt;
  readonly game: GameKeys;
  view(): View;
  hasReleases(): boolean;
  newPager(): Pager;
  onQuit(): void;
}

const secondQMs = 2000;

/** Decides where each key goes: to the pager, an offer, the prompt or the game. */
export class Keyboard {
  focus: Focus = 'game';
  pager: Pager | undefined;
  offer: Offer | undefined;
  readonly #options: KeyboardOptions;
  #firstQAtMs = -Infinity;

  constructor(options: KeyboardOptions) {
    this.#options = options;
  }

  press(key: Key): void {
    const { game, newPager } = this.#options;
    if (key.phase === 'release') return game.release(key);
    const isQuitArmed = this.#isQuitArmed();
    if (key.phase !== 'repeat') this.#firstQAtMs = -Infinity;
    if (this.pager && this.#isTakenByPager(key, this.pager)) return;
    if (key.name === 'ctrl+c') {
      if (key.phase !== 'repeat') this.#cancel();
    } else if (key.name === 'pageup') {
      this.pager = newPager();
    } else if (this.focus === 'prompt') {
      this.#atPrompt(key);
    } else {
      this.#inGame(key, isQuitArmed);
    }
  }

  /** Whether each character would do something in the game, up to any colon that opens the prompt. */
  areGameKeys(text: string): boolean {
    const view = this.#options.view();
    const known = new Set([...'qyn \n', ...view.game.keys.flatMap(({ keys }) => keys)]);
    const [beforePrompt = ''] = text.toLowerCase().split(':', 1);
    return isTyping(view) || [...beforePrompt].every((character) => known.has(character));
  }

  /** The last row, while keys go to the game. */
  hint(view: View, columns: number): string {
    if (this.#isQuitArmed()) return clipped('Press q again to quit.', columns);
    const { name } = view.progress;
    if (isNaming(view))
      return clipped(name === undefined ? 'A high score!' : `Type your name, then Enter: ${name}_`, columns);
    if (isTyping(view)) return clipped('Type to search · ↑↓ move · Enter play · Esc back', columns);
    return keyHints(view, columns);
  }

  #isQuitArmed(): boolean {
    return this.#options.clock.now() - this.#firstQAtMs < secondQMs;
  }

  /** At the prompt the pager stays up while a line is typed, so that an example can be copied from it. */
  #isTakenByPager({ name }: Key, pager: Pager): boolean {
    const hasLine = this.focus === 'prompt' && !this.#options.prompt.isEmpty;
    if ((!hasLine || name.startsWith('page')) && pager.scroll(name)) return true;
    if (this.focus === 'game' || ['enter', 'escape', 'ctrl+c'].includes(name)) this.pager = undefined;
    return !hasLine && (name === 'enter' || name === 'ctrl+c');
  }

  #cancel(): void {
    const { prompt, onQuit } = this.#options;
    if (this.focus === 'prompt' && !prompt.isEmpty) prompt.clear();
    else if (!prompt.interrupt()) onQuit();
  }

  #atPrompt(key: Key): void {
    const { prompt, onQuit } = this.#options;
    if (key.name === 'escape') this.focus = 'game';
    else if (key.name === 'ctrl+d' && prompt.isEmpty) onQuit();
    // No line starts with a colon, so this was meant to open a prompt that is already open.
    else if (key.text !== ':' || !prompt.isEmpty) prompt.press(key);
  }

  #inGame(key: Key, isQuitArmed: boolean): void {
    const { game, prompt, clock, hasReleases, onQuit } = this.#options;
    const view = this.#options.view();
    const letter = key.text?.toLowerCase();
    if (letter === ':' || key.name === report.paste) {
      this.focus = 'prompt';
      game.releaseAll();
      if (key.name === report.paste) prompt.press(key);
    } else if (isTyping(view) && game.type(key, view)) {
      return;
    } else if (this.offer && (letter === 'y' || letter === 'n')) {
      this.offer.answer(letter === 'y');
    } else if (letter !== 'q') {
      game.press(key, view, hasReleases());
    } else if (key.phase !== 'repeat') {
      if (isQuitArmed) onQuit();
      else this.#firstQAtMs = clock.now();
    }
  }
}
