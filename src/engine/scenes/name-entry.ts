// The one editor for a high score's name. Buttons, the terminal's keys and the page's field all change the same letters.
import type { Button } from '../../core/controls.js';
import { hasAll } from '../control-map.js';
import type { Sample } from '../controls.js';
import { type Command, ticksPerSecond } from '../input.js';
import { longestName } from '../score-book.js';
import { type Card, type NameCard, noLetter } from '../screens/card.js';
import { Cooldown, type Scene, type SceneContext, watchArrival } from './scene.js';

export const defaultName = 'A'.repeat(longestName);
const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const graphemes = new Intl.Segmenter('en');

/** What a reader would count as letters, in any script. Spaces and control codes are left out. */
function lettersOf(text: string): string[] {
  const visible = text.replace(/[\p{Z}\p{Cc}\p{Cf}\p{Cs}]/gu, '').toUpperCase();
  return Array.from(graphemes.segment(visible.normalize()), ({ segment }) => segment);
}

class NameEditor {
  /** Empty until the player changes something. */
  letters: string[] = [];
  /** The letter that is changed next. After typing it may be one past the last. */
  index = 0;

  get name(): string {
    return this.letters.join('') || defaultName;
  }

  set(text: string): void {
    this.letters = lettersOf(text).slice(0, longestName);
    this.index = this.letters.length;
  }

  /** Typing goes on from the chosen letter. An accent that comes by itself joins the letter before it. */
  type(text: string): void {
    const after = this.letters.slice(this.index + 1);
    this.set(this.letters.slice(0, this.index).join('') + text);
    this.letters = [...this.letters, ...after].slice(0, longestName);
  }

  erase(): void {
    this.set(this.letters.slice(0, -1).join(''));
  }

  /** Turns the chosen letter through the alphabet, and then moves to another. */
  spin(turn: number, step: number): void {
    if (this.letters.length === 0) this.letters = [...defaultName];
    const index = Math.min(this.index, longestName - 1);
    const place = alphabet.indexOf(this.letters[index] ?? ' ');
    if (turn !== 0) this.letters[index] = alphabet.at(place < 0 ? 0 : (place + turn) % alphabet.length) ?? '';
    const reach = Math.min(this.letters.length + 1, longestName);
    this.index = (index + step + reach) % reach;
  }
}

/** Enough for a small display to scroll it by, or to show it a word at a time. */
const readingTicks = (text: string): number => Math.min(Math.max(text.length / 3, 2), 4) * ticksPerSecond;

export interface NameEntry {
  readonly score: string;
  readonly headline: string;
  /** Shown until the name is asked for. With none, the game's last picture stays up. */
  readonly card: Card | undefined;
  /** Whether that key did something in the game. */
  isGameKey(key: string): boolean;
  /** Called at every change, so that a name which is never confirmed is still kept. */
  rename(name: string): void;
  done(): void;
}

/**
 * Says how the game ended, and then takes a name. Left and right change a letter, up and down choose which, and `a`
 * confirms. Commands `type` and `erase` are keys, `draft` gives all the text so far, and `name` gives it and confirms.
 */
export class NameScene implements Scene {
  readonly phase = 'naming';
  card: Card | undefined;
  readonly #editor = new NameEditor();
  readonly #cooldown = new Cooldown(ticksPerSecond);
  readonly #hasArrived: (behindTicks: number) => boolean;
  /** A button that has been held since the headline must not spin the letters. */
  readonly #pressedHere = new Set<Button>();
  #headlineTicks: number;

  constructor(
    private readonly entry: NameEntry,
    private readonly context: SceneContext,
  ) {
    this.card = entry.card;
    this.#hasArrived = watchArrival(context.speed);
    this.#headlineTicks = readingTicks(entry.headline);
  }

  get name(): string | undefined {
    return this.#cooldown.isOver ? this.#editor.letters.join('') : undefined;
  }

  update(sample: Sample, behindTicks: number): void {
    const isAsking = this.card?.kind === 'name';
    const before = this.#editor.name;
    const { isEdited, isConfirmed } = this.#take(sample, isAsking);
    if (this.#editor.name !== before) this.entry.rename(this.#editor.name);
    if (isConfirmed) {
      this.context.sound('select');
      return this.entry.done();
    }
    const isRead = this.#hasArrived(behindTicks) && --this.#headlineTicks <= 0;
    if (isEdited || (!isAsking && isRead && this.#cooldown.isOver)) this.card = this.#nameCard();
  }

  #take({ pressed, repeated, commands }: Sample, isAsking: boolean): { isEdited: boolean; isConfirmed: boolean } {
    const editor = this.#editor;
    let [isEdited, isPlayingOn] = [false, pressed.size > 0];
    for (const command of commands) {
      const text = typeof command.text === 'string' ? command.text : '';
      if (!this.#cooldown.isOver && !this.#isMeantForName(command.type, text)) {
        isPlayingOn = true;
        continue;
      }
      if (command.type === 'type') editor.type(text);
      else if (command.type === 'erase') editor.erase();
      else if (command.type === 'draft' || (command.type === 'name' && text !== '')) editor.set(text);
      if (command.type === 'name') return { isEdited, isConfirmed: true };
      isEdited = true;
      this.#cooldown.end();
    }
    if (!this.#cooldown.update(isPlayingOn)) return { isEdited, isConfirmed: false };
    // A press cuts the headline short, and does nothing more.
    if (!isAsking && !isEdited) return { isEdited: pressed.size > 0, isConfirmed: false };

    for (const button of pressed) this.#pressedHere.add(button);
    const isTurning = (button: Button): number => Number(repeated.has(button) && this.#pressedHere.has(button));
    const turn = isTurning('right') - isTurning('left');
    const isNext =
      pressed.has('a') && this.#stepsWithA && !this.context.usesKeyboard() && editor.index < longestName - 1;
    const step = Number(pressed.has('down') || isNext) - Number(pressed.has('up'));
    if (turn !== 0 || step !== 0) {
      editor.spin(turn, step);
      this.context.sound('move');
    }
    return { isEdited: isEdited || turn !== 0 || step !== 0, isConfirmed: pressed.has('a') && !isNext };
  }

  /** With only an encoder to enter a name, its switch takes one letter after another. */
  get #stepsWithA(): boolean {
    return hasAll(this.context.rig, 'encoder', 'a') && !this.context.rig.includes('down');
  }

  /** While the player may still be tapping, only what cannot have been a move counts. */
  #isMeantForName(type: Command['type'], text: string): boolean {
    if (type === 'type') return lettersOf(text).length > 0 && !this.entry.isGameKey(text.toLowerCase());
    return type === 'draft' || (type === 'name' && text !== '');
  }

  #nameCard(): NameCard {
    const { letters, index } = this.#editor;
    const { rig } = this.context;
    // A display has one cell for each letter, and draws what its font has of that.
    const cells = letters.length === 0 ? [...defaultName] : letters.map(([first = ' ']) => first);
    return {
      kind: 'name',
      name: [...cells, ...Array<string>(longestName - cells.length).fill(noLetter)].join(''),
      index: Math.min(index, longestName - 1),
      score: this.entry.score,
      isTyped: !hasAll(rig, 'encoder', 'a') && !hasAll(rig, 'up', 'down', 'left', 'right', 'a'),
      press: this.context.press(),
    };
  }
}
