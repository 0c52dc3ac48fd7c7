// The one-file page: the page that --web serves, with a console of its own behind it and tools beside it.
import { startPage } from '../../ui/web/page/page.js';
import './standalone.css';
import { messageOf } from '../../core/errors.js';
import { PageStorage } from '../../hosts/browser/storage.js';
import { webSerial } from '../../hosts/browser/web-serial.js';
import { type Contents, contentsId, parseContents } from '../contents.js';
import { BoardControls } from './board-controls.js';
import { ConsoleWorker } from './console-worker.js';
import { filesTool, lookAfterFiles } from './files/index.js';
import { gameTool, rigTool, startEditors } from './editor/index.js';
import { Log, showNotices } from './log.js';
import { promptTool } from './prompt/index.js';
import { Questions } from './questions.js';
import { receiveSharedGame } from './sharing/arrival.js';
import { showTools, type Tool } from './tools.js';

const source = `<!doctype html>\n${document.documentElement.outerHTML}`;
const tools: readonly Tool[] = [gameTool, rigTool, promptTool, filesTool];

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

const log = new Log();
showNotices(log, element('notices', HTMLElement));

function readContents(): Contents {
  try {
    return parseContents(element(contentsId, HTMLElement).textContent);
  } catch (error) {
    log.add({ text: messageOf(error), kind: 'error' });
    return { games: [] };
  }
}

const contents = readContents();
const side = element('side', HTMLElement);
const dialog = element('dialog', HTMLDialogElement);
const questions = new Questions(dialog, element('progress', HTMLElement));
const storage = new PageStorage();
const worker: ConsoleWorker = new ConsoleWorker(
  { contents },
  {
    log: (line) => log.add(line),
    board: (state) => boardControls.show(state),
    ask: (question) => questions.ask(question),
    restart: () => void worker.start(),
    withdraw: () => questions.withdraw(),
    progress: (progress) => questions.progress(progress),
  },
  storage,
);
const context = { worker, storage, log, questions, contents, source };
const boardControls = new BoardControls(element('board', HTMLElement), context, webSerial());

void worker.start(receiveSharedGame(element('shared', HTMLElement), context));
startPage(element('game', HTMLElement), worker.connect);
lookAfterFiles(element('trouble', HTMLElement), context);
const openTool = showTools(tools, { bar: element('tools', HTMLElement), side }, context);
startEditors(context, openTool);
// Keys that are pressed in these are not for the game.
for (const part of [side, dialog]) part.addEventListener('keydown', (event) => event.stopPropagation());
// This is the last event that a page which is being closed can count on.
document.addEventListener('visibilitychange', () => document.hidden && worker.use((service) => service.save()));
