// The console's end of the page, whatever carries the messages: a socket, or a worker's port.
import type { ArcadeConsole } from '../../app/console.js';
import { InputSource, type ViewedConsole } from '../../app/input.js';
import { parseMessage } from '../../app/messages.js';
import type { Note } from '../../core/note.js';
import { Feed, type PackedBefore, serialiseState } from './feed.js';

export interface Tab {
  /** Says whether that was a control message. */
  receive(text: string): boolean;
  leave(): void;
}

export class Tabs {
  readonly #feeds = new Set<Feed>();
  readonly #packed: PackedBefore = new Map();
  readonly #viewCommands: readonly string[];
  #joined = 0;

  /** `onError` hears of a failure in something that a page asked for. The console carries on. */
  constructor(
    private readonly arcade: ViewedConsole,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#viewCommands = arcade.engine.games.flatMap((game) => game.viewCommands ?? []);
  }

  join(send: (text: string) => void): Tab {
    const feed = new Feed(send);
    const input = new InputSource(this.arcade, `tab ${++this.#joined}`);
    this.#feeds.add(feed);
    this.refresh();
    return {
      receive: (text) => {
        if (!this.#feeds.has(feed)) return true;
        const message = parseMessage(text, this.#viewCommands);
        try {
          if (message?.type === 'ack') feed.answered();
          else if (message) input.send(message);
        } catch (error) {
          this.onError(error);
        }
        return message !== undefined;
      },
      leave: () => {
        this.#feeds.delete(feed);
        input.send({ type: 'release' });
      },
    };
  }

  /** Sends every tab what has changed. It costs nothing while there is no tab. */
  refresh(): void {
    if (![...this.#feeds].some((feed) => feed.hasRoom)) return;
    const state = serialiseState(this.arcade.view, this.#packed);
    for (const feed of this.#feeds) feed.show(state);
  }

  sound(notes: readonly Note[]): void {
    for (const feed of this.#feeds) feed.play(notes);
  }
}

/** A chip's new picture goes out at once and not at the next tick, though only one a tick does. */
export function keepUpToDate(tabs: Pick<Tabs, 'refresh' | 'sound'>, arcade: ArcadeConsole): void {
  let mayHurry = true;
  arcade.on('sound', (notes) => tabs.sound(notes));
  arcade.on('tick', () => {
    mayHurry = true;
    tabs.refresh();
  });
  arcade.uno?.onPicture((display) => {
    if (!mayHurry || display !== arcade.engine.playedOn) return;
    mayHurry = false;
    tabs.refresh();
  });
}
