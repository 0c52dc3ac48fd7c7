// The page's editor takes its starters and its help from the examples and the manual, so that they cannot drift apart.
import { readFileSync } from 'node:fs';

export const editorDocs = ['docs/your-own-game.md', 'docs/game-reference.md'];

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const firstExample = (markdown) => /^```js\n(.*?)^```/ms.exec(markdown)?.[1];

/** Each function that has a heading, with the paragraph and the example under it. */
function functionsIn(reference) {
  return reference.split(/^(?=#+ )/m).flatMap((section) => {
    const [heading, paragraph] = section.split('\n\n');
    const call = /^### `(.+)`$/.exec(heading)?.[1];
    if (!call) return [];
    const help = paragraph
      .replaceAll('`', '')
      .replaceAll('\n', ' ')
      .replace(/\[(.*?)\]\(.*?\)/g, '$1');
    return [{ call, help, example: firstExample(section)?.trim() }];
  });
}

export function editorTexts() {
  const [tutorial, reference] = editorDocs.map(read);
  return {
    firstStep: firstExample(tutorial),
    examples: Object.fromEntries(
      ['catch', 'flappy', 'breakout', 'boxes'].map((name) => [name, read(`examples/${name}.js`)]),
    ),
    functions: functionsIn(reference),
  };
}
