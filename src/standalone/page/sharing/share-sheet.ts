// The two ways to give a game to somebody: a copy of the page with the game in it, and a link.
import { html, nothing, type TemplateResult } from 'lit';
import { stemOf } from '../../../app/game-sources.js';
import { messageOf } from '../../../core/errors.js';
import { type GameText, withContents } from '../../contents.js';
import { readText, rigPath } from '../editor/drafts.js';
import { checkSize } from '../editor/kept-games.js';
import { showSheet } from '../editor/sheet.js';
import type { PageContext } from '../tools.js';
import { download } from '../transfer.js';
import { fragmentFor } from './link.js';

/** Some chat programs take no more in a message. */
const safeLinkCharacters = 2000;

async function copyLink({ currentTarget: button }: Event): Promise<void> {
  const field = button instanceof HTMLElement ? button.parentElement?.querySelector('input') : undefined;
  if (!field || !(button instanceof HTMLElement)) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = 'Copied';
  } catch {
    // There is no clipboard on a plain http address.
    button.textContent = 'It is selected: copy it';
  }
}

function linkPart(game: GameText): TemplateResult {
  if (!/^https?:$/.test(location.protocol)) {
    return html`<p>
      There is no link, because this page is a file on your computer, and nobody else can open its address. Put the page
      on any web site and open it there, and it makes links too.
    </p>`;
  }
  try {
    const link = location.href.replace(/#.*/, '') + fragmentFor(game);
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    return html`<p>The whole game is in the link, and nothing is uploaded. If you change the game, make a new link.</p>
      <div class="options">
        <input readonly aria-label="The link" .value=${link} />
        <button type="button" class="choice first" aria-live="polite" @click=${copyLink}>Copy the link</button>
      </div>
      ${isLocal ? html`<p class="hint">This page's address works only on this computer.</p>` : nothing}
      ${
        link.length > safeLinkCharacters
          ? html`<p class="hint">
              It has ${link.length.toLocaleString('en')} characters, and a chat may cut it short.
            </p>`
          : nothing
      }`;
  } catch (error) {
    return html`<p>${messageOf(error)}</p>`;
  }
}

export async function showSharing(
  parent: HTMLElement,
  game: GameText,
  hasMistake: boolean,
  { storage, contents, source }: PageContext,
): Promise<void> {
  checkSize(game.fileName, new Blob([game.text]).size);
  const rig = (await readText(storage, rigPath)) ?? contents.rig;
  const others = contents.games.filter(({ fileName }) => fileName !== game.fileName);
  let takesOthers = true;
  function downloadCopy(): void {
    const games = takesOthers ? [game, ...others] : [game];
    download(`${stemOf(game.fileName)}.html`, withContents(source, { games, rig, opensOnGame: true }));
  }
  const othersChoice = html`<label>
    <input type="checkbox" checked @change=${() => (takesOthers = !takesOthers)} />
    With the ${others.length === 1 ? 'game' : `${others.length} games`} that came in this page
  </label>`;
  const body = html`${hasMistake ? html`<p class="refusal">This game had a mistake when it last ran.</p>` : nothing}
    <h3>A copy of this page</h3>
    <p>
      One file that opens on your game, with no network. It holds your rig too, but none of your other games or scores.
    </p>
    ${others.length > 0 ? othersChoice : nothing}
    <div class="options">
      <button type="button" class="choice first" @click=${downloadCopy}>Download the page</button>
    </div>
    <h3>A link</h3>
    ${linkPart(game)}`;
  await showSheet(parent, { title: `Share ${game.fileName}`, body });
}
