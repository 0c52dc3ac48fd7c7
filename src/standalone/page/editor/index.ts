// The two editors as tools. CodeMirror is not set up until one of them is opened.
import './editor.css';
import { messageOf } from '../../../core/errors.js';
import { listed, printable } from '../../../core/text.js';
import { gamesFolder } from '../../game-names.js';
import type { PageContext, Tool } from '../tools.js';
import { listDrafts, rigPath } from './drafts.js';
import type { Editor } from './editor.js';
import { isShortcut } from './keys.js';

type EditorClass = new (panel: HTMLElement, context: PageContext) => Editor;

/** A backup brings many games at once. */
const refreshAfterMs = 150;

function editorTool(label: string, load: () => Promise<EditorClass>): Tool {
  let editor: Promise<Editor> | undefined;
  return {
    label,
    mount: (panel, context) => void (editor = load().then((Kind) => new Kind(panel, context))),
    focus: () => void editor?.then((opened) => opened.focus()),
  };
}

export const gameTool = editorTool('Editor', async () => (await import('./game-editor.js')).GameEditor);
export const rigTool = editorTool('Rig', async () => (await import('./rig-editor.js')).RigEditor);

/** Whoever changes a game, in this tab or another, the menu follows. */
function keepMenuUpToDate({ storage, worker }: PageContext): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A console that is not running will read them when it starts.
  const refresh = (): void => void worker.use((service) => service.refreshGames()).catch(() => {});
  storage.watch((path) => {
    if (!path.startsWith(`${gamesFolder}/`)) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, refreshAfterMs);
  });
}

async function mentionDrafts({ storage, log }: PageContext): Promise<void> {
  const drafts = await listDrafts(storage);
  const places = drafts.map(
    ({ key, fileName }) => `${fileName} under "${(key === rigPath ? rigTool : gameTool).label}"`,
  );
  if (places.length === 0) return;
  const named = listed([...new Set(places)].slice(0, 3), 'and');
  log.add({ text: printable(`You have changes that are not saved yet: ${named}.`), kind: 'notice' });
}

/** What the editors need of the page even while they are shut. */
export function startEditors(context: PageContext, open: (tool: Tool) => void): void {
  keepMenuUpToDate(context);
  mentionDrafts(context).catch((error: unknown) => context.log.add({ text: messageOf(error), kind: 'error' }));
  const toEditor = (event: KeyboardEvent): void => {
    if (!isShortcut(event, 'e') || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    open(document.querySelector('#side > .rig:not([hidden])') ? rigTool : gameTool);
  };
  addEventListener('keydown', toEditor, { capture: true });
}
