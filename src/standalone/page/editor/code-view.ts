// CodeMirror, as both editors use it.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { type ChangeDesc, ChangeSet, EditorState, type Extension, Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { html, type TemplateResult } from 'lit';
import type { Problem } from '../../../confined/index.js';

export interface CodeSetup {
  /** For screen readers. */
  readonly label: string;
  onEdit(text: string): void;
}

const keys = [
  ...closeBracketsKeymap,
  // Escape leaves the editor, and Ctrl-Enter plays.
  ...defaultKeymap.filter(({ key }) => key !== 'Escape' && key !== 'Mod-Enter'),
  ...historyKeymap,
  ...searchKeymap,
  { key: 'Tab', run: acceptCompletion },
  indentWithTab,
];

export class CodeView {
  readonly #view = new EditorView();
  /** The text that problems are about, and what has been typed since. */
  #checked: { readonly text: Text; readonly since: ChangeDesc } = { text: Text.empty, since: ChangeSet.empty(0) };
  #problems: readonly Problem[] = [];

  constructor(private readonly setup: CodeSetup) {}

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Ctrl-Z brings back the text that was there. */
  set text(text: string) {
    if (text === this.text) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of('full') });
    this.noteChecked();
  }

  /** The text that problems are about. */
  get checkedText(): string {
    return this.#checked.text.toString();
  }

  get hasProblems(): boolean {
    return this.#problems.length > 0;
  }

  get hasError(): boolean {
    return this.#problems.some(({ severity }) => severity === 'error');
  }

  /** Shows another file, with a history of its own. */
  open(text: string, language: Extension): void {
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), autocompletion({ icons: false })],
      [syntaxHighlighting(classHighlighter), EditorView.darkTheme.of(true), keymap.of(keys)],
      EditorView.contentAttributes.of({ 'aria-label': this.setup.label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, changes }) => {
        if (!docChanged) return;
        this.#checked = { ...this.#checked, since: this.#checked.since.composeDesc(changes) };
        this.setup.onEdit(this.text);
      }),
      language,
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.noteChecked();
  }

  focus(): void {
    this.#view.focus();
  }

  addFirstLine(line: string): void {
    this.#view.dispatch({ changes: { from: 0, insert: `${line}\n` }, selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Clears the marks. The problems that come next are about the text as it is now. */
  noteChecked(): void {
    const { doc } = this.#view.state;
    this.#checked = { text: doc, since: ChangeSet.empty(doc.length) };
    this.mark([]);
  }

  mark(problems: readonly Problem[]): void {
    this.#problems = problems;
    const marks = problems.flatMap((problem): Diagnostic[] => {
      const range = this.#rangeOf(problem);
      return range ? [{ ...range, severity: problem.severity, message: problem.message }] : [];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** Scrolls to the mistake, unless the user has typed on. */
  showMistake(): void {
    const mistake = this.#problems.find(({ severity }) => severity === 'error');
    const from = mistake && this.#rangeOf(mistake)?.from;
    if (from === undefined || !this.#checked.since.empty) return;
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin: 60 }) });
  }

  /** The problems in words. Each goes to its line when it is pressed. */
  problemList(): TemplateResult {
    const { doc } = this.#view.state;
    const entries = this.#problems.map((problem) => {
      const from = this.#rangeOf(problem)?.from;
      const place = from === undefined ? '' : ` on line ${doc.lineAt(from).number}`;
      const go = (): void => {
        if (from !== undefined) this.#view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
        this.focus();
      };
      return html`<button class=${problem.severity} @click=${go}>
        <b>${problem.severity === 'error' ? 'Mistake' : 'Warning'}${place}:</b>
        <span .textContent=${problem.message}></span>
      </button>`;
    });
    return html`<div class="problems" aria-live="polite">${entries}</div>`;
  }

  /** From its column to the end of its line, or else the whole line. */
  #rangeOf({ line: number, column = 1 }: Problem): { from: number; to: number } | undefined {
    if (number === undefined) return undefined;
    const { text, since } = this.#checked;
    const line = text.line(Math.max(1, Math.min(number, text.lines)));
    const indent = line.text.length - line.text.trimStart().length;
    const start = column <= line.length ? Math.max(indent, column - 1) : indent;
    const from = since.mapPos(line.from + start, 1);
    return { from, to: Math.max(from, since.mapPos(line.to, -1)) };
  }
}
