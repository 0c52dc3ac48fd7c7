import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { CurrentGame, ScoreList } from '../../../app/view.js';
import { deck, remote, remoteAdvice } from './deck.js';
import { display } from './display.js';
import { linkPlot } from './link-plot.js';
import { appearanceOf, focusStage, isColourLeds, isCovered, type Model, rigDisplays } from './model.js';
import './parts.js';
import { picker, pickerButton } from './picker.js';
import { option, play, stage, stagedDisplay } from './stage.js';

const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href;
const keyCaps: Readonly<Record<string, string>> = { up: '↑', down: '↓', left: '←', right: '→' };
const scoresInColumn = 5;
const lostNotice = 'The console is not running. Start it again, and choose Continue to carry on your game here.';

const panel = (title: string, body: unknown): TemplateResult =>
  html`<section class="panel" aria-label=${title}>
    <h2>${title}</h2>
    ${body}
  </section>`;

function masthead(model: Model): TemplateResult {
  const { state, choices, choose } = model;
  const entries = state.setup.games.map(
    ({ name, title, summary, canContinue }) =>
      html`<button
        title=${summary ?? nothing}
        aria-current=${name === state.game.name}
        @click=${() => (name === state.game.name ? focusStage() : play(model, name))}
      >
        ${title}${canContinue ? html`<small>Continue</small>` : nothing}
      </button>`,
  );
  const toggleLetters = (): void => choose({ hasLetters: !choices.hasLetters });
  return html`<header class="masthead">
    <span class="brand"><img src=${icon} alt="" />j5-arcade</span>
    <nav aria-label="Games">${entries}${pickerButton(model)}</nav>
    <div class="options">
      ${rigDisplays(state).some(isColourLeds) ? option('Colour letters', choices.hasLetters, toggleLetters) : nothing}
      ${option('Sound', choices.hasSound, () => choose({ hasSound: !choices.hasSound }))}
    </div>
  </header>`;
}

function otherDisplays(model: Model): unknown {
  const others = rigDisplays(model.state).filter((entry) => entry !== stagedDisplay(model));
  const figures = others.map(
    (entry) =>
      html`<figure class=${appearanceOf(entry)}>
        ${display(model, entry, 'spare')}
        <figcaption>${entry.caption}${isCovered(model.state, entry) ? ', under paint' : ''}</figcaption>
      </figure>`,
  );
  return others.length > 0 ? panel('On the rig', html`<div class="spares">${figures}</div>`) : nothing;
}

function controls({ hints, help }: CurrentGame): TemplateResult {
  // A bare "A" would read as the key beside it.
  const meaningOf = (label: string): string => (label.length === 1 ? `button ${label.toUpperCase()}` : label);
  const rows = hints.map(
    ({ label, keys }) =>
      html`<div>
        <dt>${meaningOf(label)}</dt>
        <dd>${keys.map((key) => html`<kbd>${keyCaps[key] ?? key}</kbd>`)}</dd>
      </div>`,
  );
  return panel(
    'Controls',
    html`<dl class="keys">${rows}</dl>
      ${help && html`<p class="hint">On the rig, ${help}.</p>`}`,
  );
}

function scores(tables: readonly ScoreList[]): unknown {
  const table = ({ title, rows }: ScoreList): TemplateResult =>
    html`${title && html`<h3>${title}</h3>`}
      <ol class="scores ${rows.length > scoresInColumn ? 'long' : ''}">
        ${rows.map(({ name, score, isNew }) => html`<li aria-current=${isNew}><bdi>${name}</bdi>${isNew ? html`<mark>new</mark>` : nothing}<b>${score}</b></li>`)}
      </ol>`;
  return panel('Scores', tables.length > 0 ? tables.map(table) : html`<p class="hint">None yet.</p>`);
}

export function waiting(reason = 'Connecting to the console…'): TemplateResult {
  return html`<main class="waiting">
    <h1>j5-arcade</h1>
    <p role="status">${reason}</p>
  </main>`;
}

export function app(model: Model): TemplateResult {
  const { state, isConnected, linkHistory } = model;
  const { rig, inputs } = state.setup;
  const hasRemote = inputs.some(({ kind }) => kind === 'remote');
  const { readsRemote, phase } = state.progress;
  const scoresPanel = state.game.canPaint ? nothing : scores(state.scores);
  // The scores then matter more than the keys, and a short window has room for only one of them.
  const hasEnded = phase === 'naming' || phase === 'over';
  const board = html`<p class="hint board">${state.progress.board} · ${rig.name} rig</p>
    ${hasRemote && !readsRemote ? remoteAdvice(model) : nothing}`;
  return html`${masthead(model)}${picker(model)}
    <p class="banner" role="status">${isConnected ? state.progress.banner : (model.refusal ?? lostNotice)}</p>
    <main ?inert=${!isConnected}>
      <div class="console">${stage(model)}${deck(model)}</div>
      <aside>
        ${otherDisplays(model)} ${hasRemote && readsRemote ? panel('Remote', remote(model)) : nothing}
        ${hasEnded ? scoresPanel : nothing} ${guard([state.game], () => controls(state.game))}
        ${hasEnded ? nothing : scoresPanel}
        ${panel('Link', html`${guard([linkHistory], () => linkPlot(linkHistory))}${board}`)}
      </aside>
    </main>`;
}
