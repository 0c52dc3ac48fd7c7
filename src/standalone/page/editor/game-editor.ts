import type { Extension } from '@codemirror/state';
import { proxy } from 'comlink';
import { html, nothing, type TemplateResult } from 'lit';
import { stemOf } from '../../../app/game-sources.js';
import { atMost, wallClock } from '../../../core/clock.js';
import { UsageError } from '../../../core/errors.js';
import { printable, quoted } from '../../../core/text.js';
import { guestName, isScript, versionOf, withPlainLines } from '../../game-names.js';
import type { LogLine } from '../../protocol.js';
import type { Findings } from '../../worker/games.js';
import { showSharing } from '../sharing/share-sheet.js';
import type { PageContext } from '../tools.js';
import { chooseFiles, download } from '../transfer.js';
import { type Draft, listDrafts, type Original, readText, rigPath, tabNote } from './drafts.js';
import { type Choice, draftLabel, Editor } from './editor.js';
import { gameLanguage } from './game-language.js';
import { checkSize, fileNameIn, isKept, KeptGames, keyOfKept } from './kept-games.js';
import { importOfPicture, isPicture, textOfFile } from './open-files.js';
import { entryView, referenceFor } from './reference.js';
import { showSheet } from './sheet.js';
import { firstStarter, starters } from './starters.js';

const firstGame: Original = { key: 'starter', fileName: 'my-game.js', text: firstStarter.text };
/** The sandbox stops an endless loop long before this, even on a slow computer. */
const mostStartMs = 60_000;
const mostPrintedLines = 50;

const nameField = (name: string): TemplateResult =>
  html`<label>Name <input name="name" .value=${name} autofocus autocomplete="off" autocapitalize="off" /></label>`;

export class GameEditor extends Editor {
  readonly #kept = new KeptGames(this.context.storage);
  /** The games that came in the page or in a link, by their names. */
  #guests = new Map<string, Original>();
  #choices: Record<string, Choice[]> = {};
  /** The open game was one of the kept ones, and has gone from them. */
  #isMissing = false;
  /** What games have printed since the last run. */
  #printed: readonly string[] = [];

  constructor(panel: HTMLElement, context: PageContext) {
    super(panel, context, "The game's text");
    const { worker, log } = context;
    worker.addEventListener('change', () => this.inTurn(() => this.#followWorker()));
    log.addEventListener('change', () => this.#heard(log.lines.at(-1)));
    panel.addEventListener('drop', (event) => this.#dropped(event), { capture: true });
    this.inTurn(async () => {
      this.#listGuests();
      await this.#openFirst();
    });
  }

  protected language(): Extension {
    return gameLanguage(this.file.original.fileName);
  }

  protected override async open(original: Original, draft?: Draft): Promise<void> {
    await super.open(original, draft);
    tabNote('game', original.key);
    this.#printed = [];
    this.#watchProblems();
  }

  protected async save(thenPlay: boolean): Promise<void> {
    const { file, code } = this;
    const { key, fileName } = file.original;
    code.noteChecked();
    const saved = await this.#kept.save(file);
    file.savedAs(saved);
    tabNote('game', saved.key);
    const isClash = isKept(key) && saved.key !== key;
    const words = isClash
      ? `${fileName} has been changed in another tab, so yours is saved as ${saved.fileName}.`
      : this.context.storage.isOnlyInMemory(saved.key)
        ? `The browser cannot store ${saved.fileName}. Press Download to keep it.`
        : `Saved as ${saved.fileName}.`;
    // The editor is not kept waiting while the game starts.
    this.#run(saved, words, thenPlay).catch((error: unknown) => this.refuse(error));
  }

  protected async listChoices(): Promise<void> {
    const { file } = this;
    const [fileNames, removed, drafts] = await Promise.all([
      this.#kept.fileNames(),
      this.#kept.removedPaths(),
      this.#drafts(),
    ]);
    const choice = (key: string, name: string): Choice => ({
      label: printable(name),
      isChosen: key === file.original.key,
      open: () => this.#openKey(key),
    });
    const yours = fileNames.map((fileName) => choice(keyOfKept(fileName), fileName));
    const guests = [...this.#guests.values()].map(({ key, fileName }) => choice(key, fileName));
    const gone = removed.map((path) => choice(path, path.split('/')[1] ?? path));
    if (![...yours, ...guests, ...gone].some(({ isChosen }) => isChosen)) {
      yours.push({ label: printable(file.original.fileName), isChosen: true, open() {} });
    }
    this.#isMissing = isKept(file.original.key) && !fileNames.includes(file.original.fileName);
    const others = drafts.filter(({ path }) => path !== file.draftPath && path !== file.found?.path);
    this.#choices = {
      'Your games': yours,
      'Not saved': others.map((draft) => ({ label: draftLabel(draft), open: () => this.#openKey(draft.key, draft) })),
      'Shared with you': guests,
      Removed: gone,
    };
  }

  protected view(): TemplateResult {
    const { file, code } = this;
    const { key, fileName } = file.original;
    const help = this.button('Help', () => this.#showHelp());
    const game = { fileName, text: file.text };
    return html`<div class="options">
        ${this.chooser('Game', this.#choices)} ${this.button('New', () => this.#askForNew())}
        ${this.button('Open', async () => this.#openFiles(await chooseFiles({ multiple: true })))}
        ${this.button('Download', () => download(fileName, file.text))}
        ${this.button('Rename', () => this.#askForName(), isKept(key))}
        ${this.button('Remove', () => this.#askToRemove(), isKept(key))}
        ${this.button('Share', () => showSharing(this.panel, game, code.hasError, this.context))}
      </div>
      ${code.element} ${code.problemList()}
      ${
        this.#printed.length > 0
          ? html`<div class="printed" role="group" aria-label="Printed" tabindex="0">
              <pre>${this.#printed.join('\n')}</pre>
            </div>`
          : nothing
      }
      ${this.footer('Save and play', this.#state, help)}`;
  }

  get #state(): string {
    if (!isKept(this.file.original.key)) return 'This is not one of your games yet. Saving makes it one.';
    if (this.#isMissing) return 'It has been renamed or removed elsewhere. Saving brings it back.';
    return this.file.isChanged ? 'Not saved yet.' : 'Saved.';
  }

  async #drafts(): Promise<Draft[]> {
    return (await listDrafts(this.context.storage)).filter(({ key }) => key !== rigPath);
  }

  #listGuests(): void {
    const guests = this.context.worker.options.contents.games.map((game): [string, Original] => {
      const key = guestName(game);
      return [key, { key, fileName: game.fileName, text: withPlainLines(game.text) }];
    });
    this.#guests = new Map(guests);
  }

  async #followWorker(): Promise<void> {
    this.#listGuests();
    this.#watchProblems();
    await this.listChoices();
  }

  /** A console that is not running has said so already. */
  #watchProblems(): void {
    const listener = proxy(({ version, problems }: Findings) => {
      if (version !== versionOf(this.code.checkedText)) return;
      this.code.mark(problems);
      this.draw();
      this.code.showMistake();
    });
    this.context.worker.use((service) => service.watchProblems(listener)).catch(() => {});
  }

  #isAboutFile({ kind, text }: LogLine): boolean {
    return kind !== 'output' && text.startsWith(`${this.file.original.fileName}:`);
  }

  #heard(line: LogLine | undefined): void {
    if (!line || this.panel.hidden) return;
    // It is marked on its line instead.
    if (this.#isAboutFile(line) && this.code.hasProblems) this.context.log.dismiss((other) => other === line);
    if (line.kind !== 'output') return;
    this.#printed = [...this.#printed.slice(1 - mostPrintedLines), line.text];
    this.draw();
  }

  /** The game on screen, or else what was being worked on. */
  async #openFirst(): Promise<void> {
    const fileNames = await this.#kept.fileNames();
    let playing: string | undefined;
    // A console that is busy with a game that hangs must not keep the editor shut.
    const asked = this.context.worker.use(async (service) => (playing = await service.playing()));
    await atMost(wallClock, 500, asked).catch(() => {});
    const onScreen = fileNames.find((fileName) => stemOf(fileName) === playing);
    const [draft] = await this.#drafts();
    const keys = [onScreen ? keyOfKept(onScreen) : playing, tabNote('game'), draft?.key];
    for (const key of [...keys, ...fileNames.slice(0, 1).map(keyOfKept)]) {
      if (key !== undefined && (key === draft?.key || (await this.#original(key)))) return this.#openKey(key);
    }
    await this.open(firstGame);
  }

  async #original(key: string): Promise<Original | undefined> {
    if (key === firstGame.key) return firstGame;
    const text = await readText(this.context.storage, key);
    return text === undefined ? this.#guests.get(key) : { key, fileName: fileNameIn(key), text };
  }

  /** With its draft, if it has one. A draft outlives its original. */
  async #openKey(key: string, chosen?: Draft): Promise<void> {
    await this.file.written;
    const drafts = await this.#drafts();
    const draft = drafts.find((other) => (chosen ? other.path === chosen.path : other.key === key));
    const original = (await this.#original(key)) ?? (draft && { key, fileName: draft.fileName, text: '' });
    if (!original) throw new UsageError('That game has been removed in another tab.');
    await this.open(original, draft);
  }

  async #run({ fileName }: Original, words: string, thenPlay: boolean): Promise<void> {
    const { worker, log } = this.context;
    log.dismiss((line) => this.#isAboutFile(line));
    this.#printed = [];
    this.say(`${words} Starting…`);
    const { news } = this;
    let isRunning: boolean | undefined;
    const started = worker.use(async (service) => (isRunning = await service.refreshGames(stemOf(fileName))));
    await atMost(wallClock, mostStartMs, started);
    if (isRunning === undefined) {
      void worker.start({ game: undefined });
      throw new UsageError(`${words} It took too long to start, so the console is starting again without it.`);
    }
    // The user has gone on to something else.
    if (this.news !== news) return;
    this.say(isRunning ? words : `${words} It cannot start yet.`);
    if (isRunning && thenPlay) this.play();
  }

  #openAndRun(original: Original): void {
    this.inTurn(async () => {
      await this.#openKey(original.key);
      this.code.focus();
      this.#run(original, `Saved as ${original.fileName}.`, false).catch((error: unknown) => this.refuse(error));
    });
  }

  async #askForNew(): Promise<void> {
    const options = starters.map(
      ({ label, description }, index) =>
        html`<label>
          <input type="radio" name="starter" value=${index} ?checked=${index === 0} />
          <span>${label} <small>${description}</small></span>
        </label>`,
    );
    const take = async (fields: FormData): Promise<void> => {
      const fileName = await this.#kept.checkedName(String(fields.get('name')));
      const { text } = starters[Number(fields.get('starter'))] ?? firstStarter;
      this.#openAndRun(await this.#kept.add({ fileName, text }));
    };
    await showSheet(this.panel, {
      title: 'A new game',
      body: html`${nameField(stemOf(await this.#kept.unusedName(firstGame.fileName)))}
        <fieldset>
          <legend>Start from</legend>
          ${options}
        </fieldset>`,
      action: { label: 'Make it', take },
    });
  }

  #askForName(): Promise<void> {
    const { file } = this;
    const take = async (fields: FormData): Promise<void> => {
      const fileName = await this.#kept.checkedName(String(fields.get('name')), file.original.fileName);
      this.inTurn(async () => {
        file.moveTo(await this.#kept.rename(file.original, fileName));
        await this.#openKey(file.original.key);
        this.say(`It is called ${fileName} now.`);
      });
    };
    return showSheet(this.panel, {
      title: `Rename ${file.original.fileName}`,
      body: html`${nameField(stemOf(file.original.fileName))}
        <p class="hint">Its scores and its saved game stay with the old name.</p>`,
      action: { label: 'Rename it', take },
    });
  }

  #askToRemove(): Promise<void> {
    const { file } = this;
    const remove = async (): Promise<void> => {
      await this.#kept.remove(file);
      file.edit(file.original.text);
      await file.written;
      const [next] = await this.#kept.fileNames();
      await this.#openKey(next === undefined ? firstGame.key : keyOfKept(next));
      this.say(`${file.original.fileName} is removed.`);
    };
    return showSheet(this.panel, {
      title: `Remove ${file.original.fileName}?`,
      body: html`<p>It leaves the menu. To get it back, look under "Removed" in the list of games.</p>`,
      action: { label: 'Remove it', take: async () => this.inTurn(remove) },
    });
  }

  #showHelp(): Promise<void> {
    const entries = referenceFor(this.file.text).map(entryView);
    const body = html`<div class="reference" role="group" aria-label="Functions" tabindex="0">${entries}</div>`;
    return showSheet(this.panel, { title: 'What a game can call', body });
  }

  /** Anything but games and pictures is left to the rest of the page. */
  #dropped(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || !files.every((file) => isScript(file.name) || isPicture(file))) return;
    event.preventDefault();
    this.#openFiles(files).catch((error: unknown) => this.refuse(error));
  }

  /** A game is kept under a name of its own, and a picture goes into the game that is open. */
  async #openFiles(files: readonly File[]): Promise<void> {
    for (const file of files) {
      if (isPicture(file)) {
        this.code.addFirstLine(await importOfPicture(file));
        this.say('The picture is on line 1. Draw it with drawSprite.');
        continue;
      }
      // Notepad adds an ending of its own.
      const fileName = file.name.replace(/\.txt$/i, '');
      if (fileName === file.name && !isScript(fileName)) {
        throw new UsageError(`${quoted(fileName)} is not a game or a picture. Choose a .js, .ts or .png file.`);
      }
      checkSize(fileName, file.size);
      const text = await textOfFile(file);
      this.#openAndRun((await this.#kept.holding(text)) ?? (await this.#kept.add({ fileName, text })));
    }
  }
}
