import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { longestName } from '../../../engine/score-book.js';
import { focusStage, type Model } from './model.js';

/** Enter may have been hammered up to the game's last moment, and must not send an empty name at once. */
const guardMs = 1000;
let shownAtMs = 0;

function focusWhenShown(element: Element | undefined): void {
  if (!(element instanceof HTMLElement)) return;
  shownAtMs = performance.now();
  queueMicrotask(() => element.focus());
}

export function nameForm({ send }: Model): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const text = String(new FormData(event.target).get('name')).trim();
    if (text === '' && event.timeStamp - shownAtMs < guardMs) return;
    send({ type: 'name', text });
    focusStage();
  };
  // A key that is still held from the game would fill the field, and a space is never part of a name.
  const filter = (event: KeyboardEvent): unknown =>
    (event.key === ' ' || (event.repeat && event.key !== 'Backspace')) && event.preventDefault();
  return html`<form class="record" @submit=${submit}>
    <input
      name="name"
      aria-label="Your name"
      maxlength=${longestName}
      placeholder="Name"
      autocomplete="off"
      spellcheck="false"
      @keydown=${filter}
      ${ref(focusWhenShown)}
    />
    <button class="option">Save</button>
  </form>`;
}
