import type { DisplayView, View } from '../../app/view.js';
import type { Note } from '../../core/note.js';
import { type Picture, samePicture } from '../../graphics/frame.js';
import { pack, type PageState } from './state.js';

/** Each part of the state, as JSON. It is made once for all the tabs. */
export type SerialisedState = ReadonlyMap<string, string>;

/** A tab that is this far behind gets nothing more until it answers, and then only the newest state. */
const mostUnanswered = 8;

/** It can be a thousand games long, and seldom changes. */
const listingsAsJson = new WeakMap<View['listings'], string>();

/** Each display's last picture, by its id. Comparing a large one is far quicker than packing it again. */
export type PackedBefore = Map<
  string,
  { readonly picture: Picture; readonly fullLevel: number; readonly json: string }
>;

function serialisePicture({ id, picture, fullLevel }: DisplayView, before: PackedBefore): string {
  const last = before.get(id);
  if (last?.fullLevel === fullLevel && samePicture(last.picture, picture)) return last.json;
  const json = JSON.stringify(pack(picture, fullLevel));
  const { width, height, pixels } = picture;
  before.set(id, { picture: { width, height, pixels: pixels.slice() }, fullLevel, json });
  return json;
}

export function serialiseState(
  { displays, progress, listings, ...view }: View,
  before: PackedBefore = new Map(),
): SerialisedState {
  const board = `${progress.board}, ${progress.firmware} firmware`;
  const state: Omit<PageState, 'listings'> = {
    ...view,
    progress: { ...progress, board, banner: progress.banner?.join(' ') },
  };
  const pictures = state.setup.displays.map(({ id }) => {
    const shown = displays.find((display) => display.id === id);
    return [id, shown ? serialisePicture(shown, before) : 'null'] as const;
  });
  const parts = Object.entries(state).map(([name, part]) => [name, JSON.stringify(part)] as const);
  const listed = listingsAsJson.get(listings) ?? JSON.stringify(listings);
  listingsAsJson.set(listings, listed);
  return new Map([...parts, ['listings', listed], ...pictures]);
}

/** Keeps one tab up to date, without ever waiting for it or queueing for it. */
export class Feed {
  readonly #send: (text: string) => void;
  #sent: SerialisedState = new Map();
  #unanswered = 0;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  get hasRoom(): boolean {
    return this.#unanswered < mostUnanswered;
  }

  show(state: SerialisedState): void {
    const changed = [...state].filter(([name, json]) => this.#sent.get(name) !== json);
    if (changed.length === 0 || !this.hasRoom) return;
    this.#sent = state;
    this.#post(`{${changed.map(([name, json]) => `"${name}":${json}`).join(',')}}`);
  }

  /** A late sound is worse than none, so a slow tab misses it. */
  play(sound: readonly Note[]): void {
    if (this.hasRoom) this.#post(JSON.stringify({ sound }));
  }

  answered(): void {
    this.#unanswered = Math.max(0, this.#unanswered - 1);
  }

  #post(text: string): void {
    this.#unanswered++;
    this.#send(text);
  }
}
