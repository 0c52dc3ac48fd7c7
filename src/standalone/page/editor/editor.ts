// What the game's editor and the rig's have in common: one open file, its draft, and a line that says what happened.
import type { Extension } from '@codemirror/state';
import { html, render, type TemplateResult } from 'lit';
import { messageOf } from '../../../core/errors.js';
import { focusStage } from '../../../ui/web/page/model.js';
import type { PageContext } from '../tools.js';
import { CodeView } from './code-view.js';
import { type Draft, OpenFile, type Original } from './drafts.js';
import { isShortcut, shortcut } from './keys.js';

export interface Choice {
  readonly label: string;
  readonly isChosen?: boolean;
  open(): Promise<void> | void;
}

const editedPaths = /^((games|removed-games|drafts)\/|rig\.yaml)/;

export const draftLabel = ({ fileName, typedMs }: Draft): string =>
  `${fileName}, as typed on ${new Date(typedMs).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}`;

export abstract class Editor {
  protected readonly code: CodeView;
  protected file: OpenFile;
  /** The last thing that happened. It goes at the next edit. */
  protected news: { readonly text: string; readonly isBad?: boolean } | undefined;
  readonly #root: HTMLElement;
  #queue: Promise<void> = Promise.resolve();

  constructor(
    protected readonly panel: HTMLElement,
    protected readonly context: PageContext,
    label: string,
  ) {
    const { storage } = context;
    this.#root = panel.appendChild(Object.assign(document.createElement('div'), { className: 'editor' }));
    this.file = new OpenFile(storage, { key: '', fileName: '', text: '' });
    this.code = new CodeView({ label, onEdit: (text) => this.#edited(text) });
    storage.watch((path, isFromHere) => {
      if (!editedPaths.test(path) || (isFromHere && path === this.file.draftPath)) return;
      this.inTurn(async () => {
        await this.file.follow(path);
        this.code.text = this.file.text;
        await this.listChoices();
      });
    });
    addEventListener('beforeunload', (event) => this.file.isAtRisk && event.preventDefault());
    // Before anything else hears it, and wherever the focus is.
    addEventListener('keydown', (event) => this.#saveKey(event), { capture: true });
    this.#root.addEventListener('keydown', (event) => {
      if (event.key === 'Escape' && !event.defaultPrevented) this.play();
    });
  }

  focus(): void {
    this.inTurn(() => {
      this.code.focus();
      this.panel.scrollIntoView({ block: 'nearest' });
    });
  }

  /** Gives the keys to the game. */
  protected play(): void {
    focusStage();
    document.querySelector('.stage .screen')?.scrollIntoView({ block: 'nearest' });
  }

  protected abstract save(thenPlay: boolean): Promise<void>;
  protected abstract listChoices(): Promise<void>;
  protected abstract language(): Extension;
  protected abstract view(): TemplateResult;
  /** The text is another now. */
  protected changed(): void {}

  /** Whatever reads storage and then changes the open file waits for the one before it. */
  protected inTurn(work: () => unknown): void {
    this.#queue = this.#queue
      .then(async () => void (await work()))
      .catch((error: unknown) => this.refuse(error))
      .finally(() => this.draw());
  }

  protected async open(original: Original, draft?: Draft): Promise<void> {
    await this.file.written;
    this.file = new OpenFile(this.context.storage, original, draft);
    this.news = undefined;
    this.code.open(this.file.text, this.language());
    this.changed();
    await this.listChoices();
  }

  protected say(text: string): void {
    this.news = { text };
    this.draw();
  }

  protected refuse(error: unknown): void {
    this.news = { text: messageOf(error), isBad: true };
    this.draw();
  }

  protected draw(): void {
    render(this.view(), this.#root);
  }

  protected button(label: string, press: () => unknown, isEnabled = true): TemplateResult {
    const click = (): Promise<unknown> => (async () => press())().catch((error: unknown) => this.refuse(error));
    return html`<button class="option" ?disabled=${!isEnabled} @click=${click}>${label}</button>`;
  }

  protected chooser(label: string, groups: Readonly<Record<string, readonly Choice[]>>): TemplateResult {
    const all = Object.values(groups).flat();
    const option = (choice: Choice): TemplateResult => html`<option>${choice.label}</option>`;
    const choose = ({ target }: Event): void => {
      const choice = target instanceof HTMLSelectElement ? all[target.selectedIndex] : undefined;
      this.inTurn(() => choice?.open());
    };
    // A select's choice can be set only once its options are there.
    queueMicrotask(() => {
      const select = this.#root.querySelector('select');
      if (select) select.selectedIndex = all.findIndex(({ isChosen }) => isChosen);
    });
    return html`<select aria-label=${label} @change=${choose}>
      ${Object.entries(groups)
        .filter(([, choices]) => choices.length > 0)
        .map(([heading, choices]) => html`<optgroup label=${heading}>${choices.map(option)}</optgroup>`)}
    </select>`;
  }

  /** `state` is what it says when there is no news. */
  protected footer(saveLabel: string, state: string, more?: TemplateResult): TemplateResult {
    const revert = (): void => {
      this.code.text = this.file.original.text;
      this.say(`Your changes are gone. ${shortcut('Z')} brings them back.`);
      this.code.focus();
    };
    return html`<div class="actions">
        <button class="choice first" @click=${() => this.inTurn(() => this.save(true))}>${saveLabel}</button>
        ${this.button('Undo changes', revert, this.file.isChanged)}
        <p role="status" class=${this.news?.isBad ? 'refusal' : ''}>${this.news?.text ?? state}</p>
        ${more}
      </div>
      <p class="hint keys-go">
        <span class="here"><kbd>${shortcut('S')}</kbd> saves and runs. <kbd>Esc</kbd> gives the keys to the game.</span>
        <span class="there"
          >The keys go to the game. Click the text, or press <kbd>${shortcut('E')}</kbd>, to type.</span
        >
      </p>`;
  }

  #edited(text: string): void {
    if (text !== this.file.text) {
      this.file.edit(text);
      this.news = undefined;
    }
    this.changed();
    this.draw();
  }

  #saveKey(event: KeyboardEvent): void {
    const thenPlay = isShortcut(event, 'enter');
    if (this.panel.hidden || !(thenPlay || isShortcut(event, 's'))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat && !document.querySelector('dialog[open]')) this.inTurn(() => this.save(thenPlay));
  }
}
