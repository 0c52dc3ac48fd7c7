import { History } from '../../repl/history.js';
import { graphemes, head, sanitised, widthOf } from './text.js';

/** More code units than any one character has. */
const lookAround = 32;
const longestWord = 200;

const shown = (text: string): string => sanitised(text.replaceAll('\n', '↵'));

/** The line being typed, with readline's usual keys and a history. */
export class LineEditor {
  before = '';
  #after = '';
  #cut = '';
  readonly #history = new History();

  get text(): string {
    return this.before + this.#after;
  }

  insert(text: string): void {
    this.before += text;
  }

  clear(): void {
    this.#replace('');
    this.#history.leave();
  }

  /** Empties the line, and remembers it. */
  take(): string {
    const { text } = this;
    this.#history.add(text);
    this.clear();
    return text;
  }

  edit(keyName: string): void {
    const previous = graphemes(this.before.slice(-lookAround)).at(-1)?.length ?? 0;
    const next = graphemes(this.#after.slice(0, lookAround))[0]?.length ?? 0;
    const wordBack = /[\p{L}\d_$]*[^\p{L}\d_$]*$/u.exec(this.before.slice(-longestWord))?.[0].length ?? 0;
    const wordOn = /^[^\p{L}\d_$]*[\p{L}\d_$]*/u.exec(this.#after)?.[0].length ?? 0;
    const edits: [keys: string, edit: () => void][] = [
      ['left ctrl+b', () => this.#move(-previous)],
      ['right ctrl+f', () => this.#move(next)],
      ['ctrl+left alt+left alt+b', () => this.#move(-wordBack)],
      ['ctrl+right alt+right alt+f', () => this.#move(wordOn)],
      ['home ctrl+a', () => this.#move(-this.before.length)],
      ['end ctrl+e', () => this.#move(this.#after.length)],
      ['backspace', () => this.#remove(-previous)],
      ['delete ctrl+d', () => this.#remove(next)],
      ['ctrl+w alt+backspace', () => (this.#cut = this.#remove(-wordBack))],
      ['ctrl+u', () => (this.#cut = this.#remove(-this.before.length))],
      ['ctrl+k', () => (this.#cut = this.#remove(this.#after.length))],
      ['ctrl+y', () => this.insert(this.#cut)],
      ['up ctrl+p', () => this.#recall('back')],
      ['down ctrl+n', () => this.#recall('on')],
    ];
    edits.find(([keys]) => keys.split(' ').includes(keyName))?.[1]();
  }

  /** The part of the line round the cursor that fits, and the cursor's column in it. */
  window(columns: number): { text: string; cursor: number } {
    const after = shown(this.#after.slice(0, columns * 4));
    const roomBefore = columns - Math.max(1, Math.min(widthOf(after), Math.floor(columns / 3)));
    let before = '';
    let cursor = 0;
    for (const character of graphemes(shown(this.before.slice(-columns * 4))).reverse()) {
      if (cursor + widthOf(character) > roomBefore) break;
      before = character + before;
      cursor += widthOf(character);
    }
    return { text: before + head(after, columns - cursor), cursor };
  }

  #move(by: number): void {
    const { text } = this;
    const cursor = this.before.length + by;
    this.before = text.slice(0, cursor);
    this.#after = text.slice(cursor);
  }

  #remove(by: number): string {
    if (by < 0) this.#move(by);
    const removed = this.#after.slice(0, Math.abs(by));
    this.#after = this.#after.slice(removed.length);
    return removed;
  }

  #recall(direction: 'back' | 'on'): void {
    const line = this.#history.step(direction, this.text);
    if (line !== undefined) this.#replace(line);
  }

  #replace(text: string): void {
    this.before = text;
    this.#after = '';
  }
}
