import { yaml } from '@codemirror/lang-yaml';
import type { Extension } from '@codemirror/state';
import { html, nothing, type TemplateResult } from 'lit';
import { UsageError } from '../../../core/errors.js';
import { quoted } from '../../../core/text.js';
import { saveRig } from '../../../store/saved-rig.js';
import { mostGameBytes } from '../../contents.js';
import { withPlainLines } from '../../game-names.js';
import type { ShippedRig, Wiring } from '../../worker/rig-report.js';
import { startSpareWorker } from '../console-worker.js';
import type { PageContext } from '../tools.js';
import { chooseFiles, download } from '../transfer.js';
import { listDrafts, readText, rigPath } from './drafts.js';
import { type Choice, draftLabel, Editor } from './editor.js';
import { textOfFile } from './open-files.js';
import { showSheet } from './sheet.js';

/** Half a line is always a mistake, so it is not checked until the typing pauses. */
const checkAfterMs = 300;

const addressOf = ({ svg }: Wiring): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export class RigEditor extends Editor {
  /** Not the console's own, since a rig that the console cannot start with must still be mended here. */
  readonly #checker = startSpareWorker();
  #shipped: readonly ShippedRig[] = [];
  /** Texts that are kept elsewhere, so that nothing is lost when another takes their place. */
  #known: readonly string[] = [];
  #choices: Record<string, Choice[]> = {};
  /** Of the last text that had no mistake. */
  #wiring: Wiring | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(panel: HTMLElement, context: PageContext) {
    super(panel, context, "The rig's text");
    panel.classList.add('rig');
    this.inTurn(async () => {
      const { storage, contents } = context;
      this.#shipped = await this.#checker.use((service) => service.shippedRigs());
      const text = (await readText(storage, rigPath)) ?? contents.rig ?? this.#shipped[0]?.text ?? '';
      const draft = (await listDrafts(storage)).find(({ key }) => key === rigPath);
      await this.open({ key: rigPath, fileName: rigPath, text: withPlainLines(text) }, draft);
      await this.#check();
    });
  }

  protected language(): Extension {
    return yaml();
  }

  protected override changed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.inTurn(() => this.#check()), checkAfterMs);
  }

  protected async save(thenPlay: boolean): Promise<void> {
    const { file } = this;
    const { storage, worker } = this.context;
    const { text } = file;
    const wiring = await this.#check();
    if (!wiring) throw new UsageError('Mend the mistake first. The rig in use has not changed.');
    await saveRig(storage, text);
    file.savedAs({ ...file.original, text });
    this.say(`Starting with the rig ${quoted(wiring.name)}…`);
    // On a real board, the console asks about the wiring before it drives a pin.
    await worker.start();
    await worker
      .use(async () => {})
      .catch((cause: unknown) => {
        throw new UsageError('It is saved, but the console cannot start with it. Change it, or choose another.', {
          cause,
        });
      });
    this.say(`Saved the rig ${quoted(wiring.name)}.`);
    if (thenPlay) this.play();
  }

  protected async listChoices(): Promise<void> {
    const { file } = this;
    const { storage, contents } = this.context;
    const earlierPaths = (await storage.paths()).filter((path) => path.startsWith(`${rigPath}.`));
    const earlier = await Promise.all(
      earlierPaths.map(async (name) => ({ name, text: (await readText(storage, name)) ?? '' })),
    );
    const drafts = (await listDrafts(storage)).filter(
      ({ key, path }) => key === rigPath && path !== file.draftPath && path !== file.found?.path,
    );
    const carried = contents.rig === undefined ? [] : [{ name: "This page's rig", text: contents.rig }];
    const groups = {
      'Comes with j5-arcade': [...this.#shipped, ...carried],
      Yours: [{ name: 'The one in use', text: file.original.text }],
      'Saved earlier': earlier.filter(({ text }) => !this.#shipped.some((rig) => rig.text === text)),
    };
    const choice = ({ name, text }: ShippedRig): Choice => ({
      label: name,
      isChosen: withPlainLines(text) === file.text,
      open: () => this.#replaceText(text),
    });
    this.#known = Object.values(groups).flatMap((rigs) => rigs.map(({ text }) => withPlainLines(text)));
    this.#choices = {
      ...Object.fromEntries(Object.entries(groups).map(([heading, rigs]) => [heading, rigs.map(choice)])),
      'Not saved': [
        ...(this.#known.includes(file.text) ? [] : [{ label: 'Your own', isChosen: true, open() {} }]),
        ...drafts.map((draft) => ({ label: draftLabel(draft), open: () => this.open(file.original, draft) })),
      ],
    };
  }

  protected view(): TemplateResult {
    const { file, code } = this;
    const wiring = this.#wiring;
    return html`<div class="text">
        <div class="options">
          ${this.chooser('Rig', this.#choices)} ${this.button('Open', () => this.#openFile())}
          ${this.button('Download', () => download(rigPath, file.text))}
          ${this.button('Download diagram', () => download('wiring.svg', wiring?.svg ?? ''), wiring !== undefined)}
        </div>
        ${code.element} ${code.problemList()}
        ${this.footer('Use this rig', file.isChanged ? 'Not in use yet.' : 'This is the rig that the console starts with.')}
      </div>
      ${wiring ? this.#wiringView(wiring) : nothing}`;
  }

  #wiringView(wiring: Wiring): TemplateResult {
    const picture = html`<img src=${addressOf(wiring)} alt="The wiring diagram. The table below lists every wire." />`;
    const large = html`<div class="diagram" role="group" aria-label="Diagram" tabindex="0">${picture}</div>`;
    const enlarge = (): Promise<void> => showSheet(this.panel, { title: `Wiring: ${wiring.name}`, body: large });
    return html`<div class="wiring" role="group" aria-label="Wiring" tabindex="0">
      ${this.code.hasError ? html`<p class="refusal">This is the wiring as it was before the mistake.</p>` : nothing}
      ${wiring.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      <button class="enlarge" title="Enlarge" @click=${enlarge}>${picture}</button>
      <pre>${wiring.tables}</pre>
    </div>`;
  }

  /** Marks the text as it is now, and gives its wiring if it has no mistake. */
  async #check(): Promise<Wiring | undefined> {
    const { text } = this.file;
    const { problems, wiring } = await this.#checker.use((service) => service.reportOnRig(text));
    if (text !== this.file.text) return wiring;
    this.code.noteChecked();
    this.code.mark(problems);
    this.#wiring = wiring ?? this.#wiring;
    await this.listChoices();
    return wiring;
  }

  /** What the user has typed stays behind as a draft. */
  async #replaceText(text: string): Promise<void> {
    if (!this.#known.includes(this.file.text)) await this.open(this.file.original);
    this.code.text = withPlainLines(text);
    await this.#check();
  }

  async #openFile(): Promise<void> {
    const [file] = await chooseFiles();
    if (!file) return;
    if (file.size > mostGameBytes) throw new UsageError(`${quoted(file.name)} is far too large to be a rig.`);
    const text = await textOfFile(file);
    this.inTurn(() => this.#replaceText(text));
  }
}
