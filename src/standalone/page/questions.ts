import { html, nothing, render } from 'lit';
import type { PageSide, Progress, Question } from '../protocol.js';

/** Asks one question at a time in a dialog, and shows the progress of slow work. */
export class Questions implements Pick<PageSide, 'ask' | 'withdraw' | 'progress'> {
  #answered: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly dialog: HTMLDialogElement,
    private readonly bar: HTMLElement,
  ) {}

  ask(question: Question): Promise<number | undefined> {
    const answer = this.#answered.then(() => this.#show(question));
    this.#answered = answer;
    return answer;
  }

  withdraw(): void {
    this.dialog.close();
  }

  progress(progress: Progress | undefined): void {
    render(
      progress && html`<label>${progress.label} <progress value=${progress.fraction}></progress></label>`,
      this.bar,
    );
  }

  #show({ lines, text, choices, usual }: Question): Promise<number | undefined> {
    const { dialog } = this;
    const lead = lines.join('\n').trim();
    const buttons = choices.map(
      ({ name, description }, index) =>
        html`<button class="choice ${index === usual ? 'first' : ''}" value=${index} ?autofocus=${index === usual}>
          ${name}${description && html`<small>${description}</small>`}
        </button>`,
    );
    render(
      html`<form method="dialog">
        ${lead ? html`<pre tabindex="0">${lead}</pre>` : nothing}
        <p id="question">${text}</p>
        <div class="options">${buttons}</div>
      </form>`,
      dialog,
    );
    dialog.returnValue = '';
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.onclose = () => resolve(dialog.returnValue === '' ? undefined : Number(dialog.returnValue));
    });
  }
}
