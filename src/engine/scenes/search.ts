import type { Sample } from '../controls.js';
import type { Command } from '../input.js';
import type { MenuCard } from '../screens/card.js';
import { icons } from '../screens/icons.js';
import { type MenuEntry, MenuScene } from './menu.js';
import type { Scene, SceneContext } from './scene.js';

const longestText = 24;
const mostResults = 30;

interface Search {
  /** Every match, best first. */
  find(text: string): readonly MenuEntry[];
  back(): void;
}

function edited(letters: readonly string[], { type, text }: Command): readonly string[] {
  if (type === 'erase') return letters.slice(0, -1);
  return type === 'type' && typeof text === 'string' ? [...letters, ...text].slice(0, longestText) : letters;
}

/** A list of the games that match what has been typed. It is one screen throughout, so no key is dropped as stale. */
export class SearchScene implements Scene {
  readonly phase = 'menu';
  #list: MenuScene;

  constructor(
    private readonly search: Search,
    private readonly context: SceneContext,
    public searchText = '',
  ) {
    this.#list = this.#results();
  }

  get card(): MenuCard {
    return this.#list.card;
  }

  update(sample: Sample): void {
    const text = sample.commands.reduce(edited, [...this.searchText]).join('');
    if (text !== this.searchText) {
      this.searchText = text;
      this.#list = this.#results();
    }
    this.#list.update(sample);
  }

  choose(index: number): void {
    this.#list.choose(index);
  }

  #results(): MenuScene {
    const { search, searchText } = this;
    const { back } = search;
    const found = search.find(searchText).slice(0, mostResults);
    const entries = [...found, { label: found.length > 0 ? 'Back' : 'No match', icon: icons.back, take: back }];
    return new MenuScene(
      { phase: 'menu', heading: `Find ${searchText}_`, entries, back, staysPut: true },
      this.context,
    );
  }
}
