// The Files panel, and what looks after the user's files while it is closed.
import { html, nothing, render, type TemplateResult } from 'lit';
import { atMost, wallClock } from '../../../core/clock.js';
import { messageOf } from '../../../core/errors.js';
import type { StorageTrouble } from '../../../hosts/browser/storage.js';
import { backup, ownPaths } from '../../files/backup.js';
import { baseName, type Kind, kindOf, kinds } from '../../files/layout.js';
import type { PageContext, Tool } from '../tools.js';
import { chooseFiles, download } from '../transfer.js';
import './files.css';
import { loadFiles, tellConsole } from './load.js';

const troubles: Readonly<Record<StorageTrouble, string>> = {
  refused: 'This browser will not store your files, so they last only until you close or reload this page.',
  full: "This browser's storage is full, so your newest changes last only until you close or reload this page. Deleting some files under Files makes room.",
};
const mostSavingMs = 1000;
const redrawMs = 100;
const usuallyOpen: readonly Kind[] = [kinds.game, kinds.rig, kinds.picture];

/** Whether a file that is only in memory has changed since the last backup. */
let hasWorkAtRisk = false;

/** For work that a click has started, which nothing else waits for. */
function reporting({ log }: PageContext, work: Promise<unknown>): void {
  work.catch((error: unknown) => log.add({ kind: 'error', text: `That did not work: ${messageOf(error)}` }));
}

const today = (): string => new Date().toLocaleDateString('sv');

async function downloadAll({ worker, storage, log }: PageContext): Promise<void> {
  // A console that is stuck or has failed must not stand between the user and their files.
  await atMost(
    wallClock,
    mostSavingMs,
    worker.use((service) => service.save()),
  ).catch(() => undefined);
  if ((await ownPaths(storage)).length === 0) return log.add({ kind: 'notice', text: 'You have no files here yet.' });
  hasWorkAtRisk = false;
  download(`j5-arcade-${today()}.zip`, await backup(storage));
}

async function downloadReplay({ worker, log }: PageContext): Promise<void> {
  const replay = await worker.use((service) => service.replay());
  if (replay) download(`replay-${today()}.json`, replay);
  else log.add({ kind: 'notice', text: 'There is no replay yet. Play a game first.' });
}

async function downloadOne(path: string, { storage }: PageContext): Promise<void> {
  const bytes = await storage.read(path, Infinity);
  if (bytes) download(baseName(path), bytes);
}

async function deleteOne(path: string, { questions, storage, worker }: PageContext): Promise<void> {
  const choices = [{ name: 'Keep it' }, { name: 'Delete it' }];
  if ((await questions.ask({ lines: [], text: `Delete ${path} for good?`, choices, usual: 0 })) !== 1) return;
  await storage.remove(path);
  await tellConsole([path], worker);
}

function action(context: PageContext, label: string, work: () => Promise<unknown>, name = label): TemplateResult {
  return html`<button class="option" aria-label=${name} @click=${() => reporting(context, work())}>${label}</button>`;
}

function groupView(kind: Kind, paths: readonly string[], context: PageContext): TemplateResult | typeof nothing {
  const row = (path: string): TemplateResult => {
    const name = kind === kinds.older ? path : baseName(path);
    return html`<li>
      <span>${name} ${context.storage.isOnlyInMemory(path) ? html`<em>not stored</em>` : nothing}</span>
      ${action(context, 'Download', () => downloadOne(path, context), `Download ${name}`)}
      ${action(context, 'Delete', () => deleteOne(path, context), `Delete ${name}`)}
    </li>`;
  };
  if (paths.length === 0) return nothing;
  return html`<details ?open=${usuallyOpen.includes(kind)}>
    <summary>${kind.title} (${paths.length})</summary>
    <ul>
      ${paths.map(row)}
    </ul>
  </details>`;
}

function mount(panel: HTMLElement, context: PageContext): void {
  async function draw(): Promise<void> {
    const paths = await ownPaths(context.storage);
    const groups = Object.values(kinds).map((kind) =>
      groupView(
        kind,
        paths.filter((path) => kindOf(path) === kind),
        context,
      ),
    );
    render(
      html`<div class="options">
          ${action(context, 'Download everything', () => downloadAll(context))}
          ${action(context, 'Load files…', async () => loadFiles(await chooseFiles({ multiple: true }), context))}
          ${action(context, 'Download a replay', () => downloadReplay(context))}
        </div>
        <p>
          Your files are kept in this browser, on this computer, until somebody clears its data. Download everything to
          keep a copy or to take it elsewhere. To load a game, a rig, a picture, a replay or that zip, you can also drop
          it on the page.
        </p>
        ${paths.length > 0 ? groups : html`<p>You have no files here yet.</p>`}`,
      panel,
    );
  }
  let timer: ReturnType<typeof setTimeout> | undefined;
  panel.classList.add('files');
  // A zip may bring thousands of files.
  context.storage.watch(() => {
    timer ??= setTimeout(() => {
      timer = undefined;
      reporting(context, draw());
    }, redrawMs);
  });
  reporting(context, draw());
}

export const filesTool: Tool = { label: 'Files', mount };

function takeDrops(context: PageContext): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  // Left alone, the browser would leave the page to show the file.
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    reporting(context, loadFiles([...(event.dataTransfer?.files ?? [])], context));
  });
}

/** Takes dropped files, passes on what other tabs store, and says in `banner` when storage is refused or full. */
export function lookAfterFiles(banner: HTMLElement, context: PageContext): void {
  const { storage, worker } = context;
  function warn(): void {
    const { trouble } = storage;
    const offer = action(context, 'Download everything', () => downloadAll(context));
    render(trouble && html`<span>${troubles[trouble]}</span>${offer}`, banner);
    banner.hidden = !trouble;
  }
  storage.watch((path, isFromHere) => {
    if (!isFromHere) worker.use((service) => service.reread(path)).catch(() => undefined);
    else if (kindOf(path) && storage.isOnlyInMemory(path)) hasWorkAtRisk = true;
    warn();
  });
  reporting(context, storage.paths().then(warn));
  takeDrops(context);
  addEventListener('beforeunload', (event) => {
    // This comes sooner than any other word of a reload, so the save has time to be stored.
    worker.use((service) => service.save()).catch(() => undefined);
    if (hasWorkAtRisk && storage.trouble) event.preventDefault();
  });
}
