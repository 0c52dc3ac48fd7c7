// The prompt's panel: the log, and under it the line being typed.
import { html, render } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { History } from '../../../repl/history.js';
import { longestStatement, promptSign, tabbed } from '../../../repl/typing.js';
import type { LogLine } from '../../protocol.js';
import type { PageContext, Tool } from '../tools.js';
import { keepLine, keptLines } from './kept-history.js';
import './prompt.css';
import { Runner } from './runner.js';

const mostRows = 12;
/** A log that is scrolled to within this of its end follows new lines. */
const nearEndPixels = 40;

const lineView = ({ kind, text, isEcho }: LogLine) =>
  html`<p class=${isEcho ? 'echo' : kind} .textContent=${text}></p>`;

class PromptPanel {
  readonly #input = document.createElement('textarea');
  readonly #lines = createRef<HTMLElement>();
  readonly #runner: Runner;
  #history = new History();
  #isFollowing = true;
  #isDrawDue = false;

  constructor(
    private readonly panel: HTMLElement,
    private readonly context: PageContext,
  ) {
    const { log, storage } = context;
    this.#runner = new Runner(context, () => this.#drawSoon());
    Object.assign(this.#input, { ariaLabel: 'JavaScript', rows: 1, spellcheck: false, autocapitalize: 'off' });
    this.#input.placeholder = 'arcade.help()';
    this.#input.addEventListener('keydown', (event) => this.#press(event) && event.preventDefault());
    this.#input.oninput = () => this.#fit();
    panel.classList.add('prompt');
    log.isOnView = () => !panel.hidden;
    log.addEventListener('change', () => this.#drawSoon());
    void keptLines(storage).then((lines) => (this.#history = new History([...lines, ...this.#history.lines])));
    new MutationObserver(() => this.#opened()).observe(panel, { attributeFilter: ['hidden'] });
    this.#opened();
  }

  #opened(): void {
    this.#draw();
    if (!this.panel.hidden) this.#input.focus();
  }

  #drawSoon(): void {
    if (this.#isDrawDue || this.panel.hidden) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw(): void {
    const runner = this.#runner;
    const before = this.#lines.value;
    const isAtEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < nearEndPixels;
    const follows = this.#isFollowing || isAtEnd;
    this.#isDrawDue = this.#isFollowing = false;
    render(
      html`<div class="lines" role="log" aria-label="What the console has printed" tabindex="0" ${ref(this.#lines)}>
          ${repeat(this.context.log.lines, (line) => line, lineView)}
        </div>
        <div class="typing" aria-busy=${runner.isRunning}>
          <span aria-hidden="true">${promptSign(runner.isUnfinished)}</span>${this.#input}
        </div>
        <div class="options">
          <button class="option" @click=${() => this.#enter()}>Run</button>
          <button class="option stop" @click=${() => this.#stop()}>${runner.isStopping ? 'Stopping…' : 'Stop'}</button>
          <small>Enter runs, Shift+Enter adds a line, Tab completes, Esc goes back to the game.</small>
        </div>`,
      this.panel,
    );
    const lines = this.#lines.value;
    if (lines && follows) lines.scrollTop = lines.scrollHeight;
  }

  /** Says whether the key has been dealt with. */
  #press({ key, shiftKey, ctrlKey, altKey, metaKey, isComposing }: KeyboardEvent): boolean {
    const { value, selectionStart, selectionEnd } = this.#input;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (isComposing || shiftKey || altKey || metaKey) return false;
    if (key === 'Enter') this.#enter();
    else if (key === 'Escape') this.#input.blur();
    else if (key === 'c' && ctrlKey && selectionStart === selectionEnd) this.#cancel();
    else if (ctrlKey) return false;
    // With nothing to complete, Tab moves on as it does anywhere else.
    else if (key === 'Tab' && /[\w$.]$/.test(before)) void this.#complete(before);
    else if (key === 'ArrowUp' && !before.includes('\n')) return this.#recall('back');
    else if (key === 'ArrowDown' && !after.includes('\n')) return this.#recall('on');
    else return false;
    return true;
  }

  #enter(): void {
    const { log, storage } = this.context;
    const line = this.#input.value;
    this.#isFollowing = true;
    if (line.length > longestStatement) {
      return log.add({ kind: 'error', text: `Too long: a line can have ${longestStatement} characters. Split it.` });
    }
    this.#history.add(line);
    void keepLine(storage, line);
    this.#show('');
    this.#runner.run(line.trimEnd());
  }

  #stop(): void {
    this.#isFollowing = true;
    this.#input.focus();
    void this.#runner.stop();
  }

  #cancel(): void {
    if (this.#runner.isRunning || this.#input.value === '') return this.#stop();
    this.#history.leave();
    this.#show('');
  }

  async #complete(before: string): Promise<void> {
    const input = this.#input;
    const completion = await this.#runner.complete(before);
    if (!completion || input.value.slice(0, input.selectionStart) !== before) return;
    const { more, choices } = tabbed(completion);
    input.setRangeText(more, before.length, before.length, 'end');
    if (choices === undefined) return;
    this.#isFollowing = true;
    this.context.log.add({ kind: 'output', text: choices });
  }

  #recall(direction: 'back' | 'on'): boolean {
    const line = this.#history.step(direction, this.#input.value);
    if (line !== undefined) this.#show(line);
    return line !== undefined;
  }

  #show(text: string): void {
    this.#input.value = text;
    this.#input.focus();
    this.#fit();
  }

  #fit(): void {
    this.#input.rows = this.#input.value.split('\n', mostRows).length;
  }
}

export const promptTool: Tool = { label: 'Prompt', mount: (panel, context) => void new PromptPanel(panel, context) };
