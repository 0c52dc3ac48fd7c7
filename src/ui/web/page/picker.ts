// Finding a game among more than the masthead has room for.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { type Group, groupsOf, type Listing, search } from '../../../engine/listing.js';
import type { Model } from './model.js';
import { play } from './stage.js';

const pageLength = 60;

let grouped: { readonly listings: readonly Listing[]; readonly groups: readonly Group[] } | undefined;
let chosen = { text: '', group: '', shown: pageLength };

const dialog = (): HTMLDialogElement | null => document.querySelector('dialog.picker');

function groupsIn({ state: { listings, setup } }: Model): Group[] {
  if (grouped?.listings !== listings) grouped = { listings, groups: groupsOf(listings) };
  const games = setup.recent.flatMap((name) => listings.find((listing) => listing.name === name) ?? []);
  return grouped.groups.toSpliced(1, 0, ...(games.length > 0 ? [{ label: 'Recent', games }] : []));
}

function contents(model: Model): TemplateResult {
  const groups = groupsIn(model);
  const group = groups.find(({ label }) => label === chosen.group) ?? groups[0];
  const found = search(group?.games ?? [], chosen.text);
  const change = (changes: Partial<typeof chosen>): void => {
    chosen = { ...chosen, shown: pageLength, ...changes };
    model.choose({});
  };
  const take = (game: Listing | undefined): void => {
    if (!game) return;
    dialog()?.close();
    play(model, game.name);
  };
  const type = ({ target }: InputEvent): unknown =>
    target instanceof HTMLInputElement && change({ text: target.value });
  const takeFirst = (event: SubmitEvent): void => {
    event.preventDefault();
    // The list on show may be a frame behind the typing.
    take(search(group?.games ?? [], chosen.text)[0]);
  };
  const chips = groups.map(
    ({ label, games }) =>
      html`<button class="option" aria-pressed=${label === group?.label} @click=${() => change({ group: label })}>
        ${label} <small>${games.length}</small>
      </button>`,
  );
  const rows = found.slice(0, chosen.shown).map(
    (game) =>
      html`<li>
        <button @click=${() => take(game)}>
          <bdi>${game.title}</bdi><small><bdi>${game.author}</bdi></small>
        </button>
      </li>`,
  );
  const more = html`<button class="option" @click=${() => change({ shown: chosen.shown + 2 * pageLength })}>
    Show more
  </button>`;
  return html`<header>
      <form role="search" @submit=${takeFirst}>
        <input
          type="search"
          aria-label="Search the games"
          placeholder="Title, author or kind"
          autofocus
          @input=${type}
        />
      </form>
      <button class="option" @click=${() => dialog()?.close()}>Close</button>
    </header>
    <div class="options" role="group" aria-label="Groups">${chips}</div>
    <p class="hint" role="status">${found.length === 1 ? '1 game' : `${found.length || 'No'} games`}</p>
    <ul>
      ${rows}
    </ul>
    ${found.length > chosen.shown ? more : nothing}`;
}

export function pickerButton({ state: { listings } }: Model): unknown {
  if (listings.length === 0) return nothing;
  return html`<button aria-haspopup="dialog" @click=${() => dialog()?.showModal()}>
    ${listings.length} more games…
  </button>`;
}

export function picker(model: Model): unknown {
  const { listings, setup } = model.state;
  if (listings.length === 0) return nothing;
  // Keys that are pressed in here are not for the game.
  return html`<dialog class="picker" aria-label="Games" @keydown=${(event: Event) => event.stopPropagation()}>
    ${guard([listings, setup.recent.join(), chosen], () => contents(model))}
  </dialog>`;
}
