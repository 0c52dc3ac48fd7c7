// JavaScript in the editor, with what it knows of games: completion, help under the pointer, and pictures in the text.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  ifNotIn,
  insertCompletionText,
  pickedCompletion,
} from '@codemirror/autocomplete';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import type { ChangeSpec, EditorState, Extension } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, hoverTooltip, WidgetType } from '@codemirror/view';
import { render } from 'lit';
import { type Entry, entryView, nameOf, referenceFor } from './reference.js';

function helpElement(entry: Entry): HTMLElement {
  const element = document.createElement('div');
  render(entryView(entry), element);
  return element;
}

/** What makes a text import a function, unless it has one of that name already. */
function importOf(name: string, text: string): ChangeSpec {
  const hasIt = new RegExp(`import\\s*\\{[^}]*\\b${name}\\b|\\b(function|const|let|var)\\s+${name}\\b`);
  if (hasIt.test(text)) return [];
  const list = /(import\s*\{)[^}]*\}\s*from\s*['"]j5-arcade['"]/.exec(text);
  if (list) return { from: list.index + (list[1]?.length ?? 0), insert: ` ${name},` };
  return { from: 0, insert: `import { ${name} } from 'j5-arcade';\n` };
}

function completionOf(entry: Entry): Completion {
  const label = nameOf(entry);
  return {
    label,
    detail: entry.call.slice(label.length),
    boost: 1,
    info: () => helpElement(entry),
    apply(view, completion, from, to) {
      view.dispatch({
        ...insertCompletionText(view.state, label, from, to),
        annotations: pickedCompletion.of(completion),
      });
      if (entry.isImported) view.dispatch({ changes: importOf(label, view.state.doc.toString()) });
    },
  };
}

function complete(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/[\w.]+/);
  if (typed ? /^[\d.]/.test(typed.text) : !context.explicit) return null;
  // After a dot, only what belongs to that object.
  const owner = typed?.text.replace(/\w*$/, '') ?? '';
  const offered = referenceFor(context.state.doc.toString()).filter(({ call }) => call.startsWith(owner));
  return { from: typed?.from ?? context.pos, options: offered.map(completionOf) };
}

const helpUnderPointer = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  if (!word) return null;
  const [written] = /[\w.]*$/.exec(state.sliceDoc(Math.max(0, word.to - 40), word.to)) ?? [];
  const entry = referenceFor(state.doc.toString()).find((other) => nameOf(other) === written);
  return entry ? { pos: word.from, end: word.to, create: () => ({ dom: helpElement(entry) }) } : null;
});

class Ellipsis extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { textContent: '…', title: 'A picture' });
  }
}
const folded = Decoration.replace({ widget: new Ellipsis() });

/** A picture is thousands of letters that nobody reads. */
function foldedPictures({ doc }: EditorState): DecorationSet {
  const pictures = [...doc.toString().matchAll(/(?<=data:image\/png;base64,)[\w+/=]+/g)];
  return Decoration.set(pictures.map(({ index, 0: letters }) => folded.range(index, index + letters.length)));
}

export const gameLanguage = (fileName: string): Extension => [
  javascript({ typescript: /ts$/i.test(fileName) }),
  javascriptLanguage.data.of({
    autocomplete: ifNotIn(['String', 'TemplateString', 'LineComment', 'BlockComment', 'VariableDefinition'], complete),
  }),
  helpUnderPointer,
  EditorView.decorations.compute(['doc'], foldedPictures),
  EditorView.atomicRanges.of(({ state }) => foldedPictures(state)),
];
