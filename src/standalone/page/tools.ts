// The panels that open beside the game, one at a time, and their buttons in the bar.
import { html, render } from 'lit';
import type { PageStorage } from '../../hosts/browser/storage.js';
import type { Contents } from '../contents.js';
import type { ConsoleWorker } from './console-worker.js';
import type { Log } from './log.js';
import type { Questions } from './questions.js';

/** What each part of the page is given. */
export interface PageContext {
  readonly worker: ConsoleWorker;
  readonly storage: PageStorage;
  readonly log: Log;
  readonly questions: Questions;
  readonly contents: Contents;
  /** The page as it was before any script ran. */
  readonly source: string;
}

export interface Tool {
  readonly label: string;
  /** Called when it is first opened. It keeps its panel from then on. */
  mount(panel: HTMLElement, context: PageContext): void;
  /** Called each time that it is opened. */
  focus?(): void;
}

/** Gives the way to open a tool, or with none to close the one that is open. */
export function showTools(
  tools: readonly Tool[],
  { bar, side }: Record<'bar' | 'side', HTMLElement>,
  context: PageContext,
): (tool?: Tool) => void {
  const panels = new Map<Tool, HTMLElement>();
  function open(chosen?: Tool): void {
    for (const [tool, panel] of panels) panel.hidden = tool !== chosen;
    side.hidden = !chosen;
    if (chosen && !panels.has(chosen)) {
      const panel = side.appendChild(Object.assign(document.createElement('section'), { ariaLabel: chosen.label }));
      panels.set(chosen, panel);
      chosen.mount(panel, context);
    }
    chosen?.focus?.();
    const buttons = tools.map(
      (tool) =>
        html`<button
          class="option"
          aria-pressed=${tool === chosen}
          @click=${() => open(tool === chosen ? undefined : tool)}
        >
          ${tool.label}
        </button>`,
    );
    render(buttons, bar);
  }
  open();
  return open;
}
