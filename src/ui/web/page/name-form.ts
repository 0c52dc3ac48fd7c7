// The page's view of the engine's name editor. The field shows its letters, and sends it every change.
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { focusStage, type Model } from './model.js';

const longestText = 32;
const sendable = (text: string): string => text.replace(/\p{Cc}/gu, '').slice(0, longestText);

let field: HTMLInputElement | undefined;
/** While an input method is building a letter, the field must be left alone. */
let isComposing = false;
let shownName: string | undefined;

function focusWhenShown(element: Element | undefined): void {
  field = element instanceof HTMLInputElement ? element : undefined;
  shownName = undefined;
  // A game can end by itself while its player is typing beside it.
  queueMicrotask(() => document.activeElement?.closest('#side') ?? field?.focus());
}

export function nameForm({ send }: Model, name: string): TemplateResult {
  queueMicrotask(() => {
    if (field && !isComposing && name !== shownName) field.value = shownName = name;
  });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    send({ type: 'name', text: '' });
    focusStage();
  };
  const draft = (): void => send({ type: 'draft', text: sendable(field?.value ?? '') });
  // Some keyboards give text with no key. Sent as a draft, it could be overwritten by the answer to the letter before.
  const append = (event: InputEvent): void => {
    if (event.inputType !== 'insertText' || !event.data || field?.selectionStart !== field?.value.length) return;
    event.preventDefault();
    send({ type: 'type', text: sendable(event.data) });
  };
  return html`<form class="record" @submit=${submit}>
    <input
      name="name"
      aria-label="Your name, up to four letters"
      maxlength=${longestText}
      placeholder="AAAA"
      autocomplete="off"
      autocapitalize="characters"
      spellcheck="false"
      @beforeinput=${append}
      @input=${draft}
      @compositionstart=${() => (isComposing = true)}
      @compositionend=${() => ((isComposing = false), (shownName = undefined))}
      @blur=${() => field && (field.value = name)}
      ${ref(focusWhenShown)}
    />
    <button class="option">Save</button>
  </form>`;
}
