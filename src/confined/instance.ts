// One run of a confined game of ours. Its state stays in the sandbox, and the engine is given the answers to each tick.
import * as z from 'zod';
import type { Game, Sound } from '../engine/game.js';
import type { Input, PlayerInput } from '../engine/input.js';
import type { Instance } from '../engine/program.js';
import type { Cell } from './cell.js';
import { limits } from './limits.js';
import type { News } from './news.js';
import { type Answers, answers, isSafeData } from './replies.js';

/** Stands for the state outside the sandbox. */
const hidden = Object.freeze({ state: 'This game keeps its state in its sandbox.' });

const mostNotes = 2 * limits.tuneNotes;

function asLists<Player extends PlayerInput>(player: Player): Player {
  const { held, pressed, released, repeated } = player;
  return { ...player, held: [...held], pressed: [...pressed], released: [...released], repeated: [...repeated] };
}

export class ConfinedInstance implements Instance {
  readonly game: Game;
  #answers: Answers = answers.parse({});
  #music: Sound | undefined;
  /** It takes the place of `#music` once there are notes to spare for it. */
  #wantedMusic: Sound | undefined;
  #notesLeft = mostNotes;
  readonly #tables = new Set<string | undefined>();

  /** `functions` are the names of those that the game has. */
  constructor(
    private readonly cell: Cell,
    listed: Game,
    functions: readonly string[],
    private readonly isUnseen: () => boolean,
    private readonly news: News,
  ) {
    this.game = {
      ...listed,
      start: (options) => this.#keep(cell.ask('start', [options], answers)),
      update: (_, input) => this.#update(input),
      draw: (_, frame) => cell.paint('draw', frame),
      drawSpare: functions.includes('drawSpare') ? (_, frame) => cell.paint('drawSpare', frame) : undefined,
      status: functions.includes('status') ? () => this.#answers.status as string : undefined,
      outcome: () => this.#answers.outcome,
      request: () => this.#answers.request,
      music: () => this.#music,
      sounds: () => this.#answers.sounds,
      news: () => this.#takeNews(),
      wantsPause: () => this.#answers.wantsPause,
    };
  }

  check(): number {
    return this.cell.ask('check', [], z.uint32());
  }

  wholeState(): unknown {
    const text = this.cell.ask('wholeState', [], z.string().max(limits.stateCharacters).optional());
    try {
      const state: unknown = text && JSON.parse(text);
      return isSafeData(state) ? state : undefined;
    } catch {
      return undefined;
    }
  }

  carryOn(state: unknown): void {
    this.#keep(this.cell.ask('carryOn', [state], answers));
  }

  free(): void {
    this.cell.close();
  }

  #update(input: Input): unknown {
    const given = asLists({ ...input, player2: input.player2 && asLists(input.player2) });
    return this.#keep(this.cell.ask('update', [given], answers));
  }

  #keep(given: Answers): unknown {
    if (given.music !== undefined) this.#wantedMusic = given.music ?? undefined;
    this.#notesLeft = Math.min(mostNotes, this.#notesLeft + limits.steadyNotes);
    if (this.#wantedMusic !== this.#music && this.#affords(this.#wantedMusic)) this.#music = this.#wantedMusic;
    this.#answers = { ...given, sounds: given.sounds.filter((sound) => this.#affords(sound)) };
    // Each table is more to store.
    if (given.outcome && this.#tables.add(given.outcome.table).size > limits.scoreTables) {
      this.cell.fail({
        message: `It has more than ${limits.scoreTables} high-score tables. Use fewer.`,
        field: 'outcome',
      });
    }
    return hidden;
  }

  #affords(sound: Sound = []): boolean {
    const notes = typeof sound === 'string' ? 0 : sound.length;
    if (notes > this.#notesLeft) return false;
    this.#notesLeft -= notes;
    return true;
  }

  #takeNews(): string[] {
    if (this.isUnseen()) return [];
    for (const line of this.#answers.news) this.news.add(line);
    return this.news.take();
  }
}
