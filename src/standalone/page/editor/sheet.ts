import { html, render, type TemplateResult } from 'lit';
import { messageOf } from '../../../core/errors.js';

export interface Sheet {
  readonly title: string;
  readonly body: TemplateResult;
  /** The main button. If `take` throws, the sheet stays open and says why. */
  readonly action?: { readonly label: string; take(fields: FormData): Promise<void> };
}

/** Shows a dialog over the page, and resolves when it has closed. */
export function showSheet(parent: HTMLElement, { title, body, action }: Sheet): Promise<void> {
  const dialog = Object.assign(document.createElement('dialog'), { className: 'sheet', ariaLabel: title });
  let isBusy = false;
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy || !(event.target instanceof HTMLFormElement)) return;
    isBusy = true;
    await action?.take(new FormData(event.target)).then(
      () => dialog.close(),
      (error: unknown) => show(messageOf(error)),
    );
    isBusy = false;
  }
  function show(refusal = ''): void {
    const form = html`<form @submit=${submit}>
      <h2>${title}</h2>
      ${body}
      <p class="refusal" role="alert">${refusal}</p>
      <div class="options">
        ${action && html`<button class="choice first">${action.label}</button>`}
        <button type="button" class="choice" @click=${() => dialog.close()}>${action ? 'Cancel' : 'Close'}</button>
      </div>
    </form>`;
    render(form, dialog);
  }
  show();
  parent.appendChild(dialog).showModal();
  dialog.querySelector<HTMLInputElement>('input[autofocus]')?.select();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.remove())));
}
