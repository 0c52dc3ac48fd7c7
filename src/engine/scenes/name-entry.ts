import type { Sample } from '../controls.js';
import { hasAll } from '../gestures.js';
import { longestName } from '../score-book.js';
import type { NameCard } from '../screens/card.js';
import { afterGameGuardTicks, type Scene, type SceneContext } from './scene.js';

export const startingName = 'A'.repeat(longestName);
const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A typed name as every display can show it. */
function nameFrom(text: string): string {
  const plain = text.normalize('NFKD').toUpperCase();
  return plain.replace(/[^A-Z0-9]/g, '').slice(0, longestName);
}

/** Left and right change a letter, up and down choose which, and `a` confirms. A `name` command gives it whole. */
export class NameScene implements Scene {
  readonly phase = 'naming';
  card: NameCard;
  readonly #context: SceneContext;
  readonly #done: (name: string) => void;
  #ticks = 0;

  constructor(score: string, done: (name: string) => void, context: SceneContext) {
    const isTyped = !hasAll(context.rig, 'up', 'down', 'left', 'right', 'a');
    this.card = { kind: 'name', name: startingName, index: 0, score, isTyped };
    this.#context = context;
    this.#done = done;
  }

  update({ pressed, repeated, commands }: Sample): void {
    if (this.takeTyped(commands)) return;
    if (++this.#ticks > afterGameGuardTicks && pressed.has('a')) return this.#confirm(this.card.name);

    const turn = Number(repeated.has('right')) - Number(repeated.has('left'));
    const step = Number(pressed.has('down')) - Number(pressed.has('up'));
    if (turn === 0 && step === 0) return;
    const { name, index } = this.card;
    const letter = alphabet.at((alphabet.indexOf(name.charAt(index)) + turn) % alphabet.length);
    this.card = {
      ...this.card,
      name: `${name.slice(0, index)}${letter}${name.slice(index + 1)}`,
      index: (index + step + name.length) % name.length,
    };
    this.#context.sound('move');
  }

  /** Says whether one of these commands gave the name. */
  takeTyped(commands: Sample['commands']): boolean {
    const typed = commands.find(({ type }) => type === 'name')?.text;
    if (typeof typed === 'string') this.#confirm(nameFrom(typed) || this.card.name);
    return typeof typed === 'string';
  }

  #confirm(name: string): void {
    this.#context.sound('select');
    this.#done(name);
  }
}
