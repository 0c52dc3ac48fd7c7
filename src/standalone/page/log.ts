import { html, render } from 'lit';
import { forPage } from '../advice.js';
import type { LogLine } from '../protocol.js';

const mostLines = 1000;
const mostShown = 3;
const shownMs = 15_000;

/** All that the console has said. Sends `change` for each line. */
export class Log extends EventTarget {
  lines: readonly LogLine[] = [];
  /** Whether a panel is showing all of it, so that nothing need pop up. */
  isOnView = (): boolean => false;

  add(line: LogLine): void {
    if (line.text === '') return;
    this.lines = [
      ...this.lines.slice(1 - mostLines),
      line.kind === 'output' ? line : { ...line, text: forPage(line.text) },
    ];
    this.dispatchEvent(new Event('change'));
  }

  /** Takes these off the screen, since they are out of date or are shown elsewhere. They stay in `lines`. */
  dismiss(isMeant: (line: LogLine) => boolean): void {
    this.dispatchEvent(new CustomEvent('dismiss', { detail: isMeant }));
  }
}

/** The newest notices and errors, each until it is closed. A notice also goes by itself. */
export function showNotices(log: Log, root: HTMLElement): void {
  let shown: readonly LogLine[] = [];
  function show(lines: readonly LogLine[]): void {
    shown = lines.slice(-mostShown);
    const notices = shown.map(
      (line) =>
        html`<p class=${line.kind}>
          <span .textContent=${line.text}></span>
          <button aria-label="Close this message" @click=${() => close(line)}>×</button>
        </p>`,
    );
    render(notices, root);
  }
  const close = (line: LogLine): void => show(shown.filter((other) => other !== line));
  log.addEventListener('dismiss', (event) => {
    if (event instanceof CustomEvent) show(shown.filter((line) => !event.detail(line)));
  });
  log.addEventListener('change', () => {
    const line = log.lines.at(-1);
    if (!line || line.kind === 'output' || log.isOnView()) return;
    show([...shown.filter(({ text }) => text !== line.text), line]);
    if (line.kind === 'notice') setTimeout(() => close(line), shownMs);
  });
}
