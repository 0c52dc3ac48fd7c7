// JavaScript says what went wrong. These say what to write.
import { nearest, quoted } from '../core/text.js';
import { library, libraryName } from './bundle.js';

export const frameMethods = ['set', 'get', 'fillRect', 'strokeRect', 'clear', 'contains'];
const exported = Object.keys(library);

/** What a web page's canvas, p5.js and others call things, and what we do. */
const ourWay: readonly (readonly [RegExp, string])[] = [
  [/^((fill|stroke|draw)?Text|print|write)$/i, "drawText(frame, 'Hi', x, y)"],
  [/^(arc|ellipse|(fill|draw|stroke)?(Circle|Disc))$/i, 'fillDisc(frame, x, y, diameter, colour)'],
  [/^((draw)?Line|lineTo|moveTo|beginPath)$/i, 'drawLine(frame, x0, y0, x1, y1, colour)'],
  [/^((draw)?(Image|Sprite)|blit)$/i, 'drawSprite(frame, picture, x, y)'],
  [/^((draw|fill|clear)?Rect(angle)?|square)$/i, 'frame.fillRect(x, y, width, height, colour)'],
  [/^(fill|background)$/i, 'frame.fillRect(0, 0, frame.width, frame.height, colour)'],
  [/^((set|draw|put)?Pixel|point|plot)$/i, 'frame.set(x, y, colour)'],
  [/^(load(Image|Sprite|Frame|Animation)|Image)$/, "import ship from './ship.png'"],
  [/^(Audio|beep|(play)?(Sound|Tune|Tone|Note))$/i, "playSound('point')"],
  [/^(randomInt|randint|rand)$/i, 'Math.floor(Math.random() * 10)'],
  [/^(collides?|intersects?|overlap|touch(es|ing))$/i, 'overlaps(a, b)'],
  [/^(sleep|wait|delay)$/i, 'setTimeout(() => { ... }, 1000)'],
  [/^((game|end)(Over|Game)|quit|exit)$/, "outcome() { if (lives === 0) return { headline: 'Game over' }; }"],
  [/^(alert|prompt)$/, "drawText(frame, 'Hi', x, y), or console.log('Hi')"],
];

/** What to write in place of a name that we do not have. */
export function inPlaceOf(name: string, choices: readonly string[]): string | undefined {
  const ours = ourWay.find(([theirs]) => theirs.test(name))?.[1];
  const meant = nearest(name, choices);
  return ours ? `Write: ${ours}` : meant && `Did you mean "${meant}"?`;
}

export function noSuchImport(name: string): string {
  if (name === 'default') return `Put the names that you want in braces: import { drawText } from '${libraryName}';`;
  const fix = inPlaceOf(name, exported) ?? 'See docs/game-reference.md for what it has.';
  return `${libraryName} has no ${quoted(name)} for games. ${fix}`;
}

export function cannotImport(name: string): string {
  const start = `A game in the page is one file, so it cannot import ${quoted(name)}.`;
  if (/\.(png|gif|jpe?g)$/i.test(name))
    return `${start} Put the picture in the file: import ship from 'data:image/png;base64,...';`;
  if (name.startsWith('.')) return `${start} Copy what it needs into this file.`;
  return `${start} ${inPlaceOf(name, [libraryName]) ?? `It can import only '${libraryName}'.`}`;
}

export const syntaxAdvice = {
  topLevelAwait: "A game cannot await. For a picture, write: import ship from './ship.png';",
  curlyQuotes: 'Use straight quotes, and a plain text editor.',
  unclosed: 'A { or a ( further up is never closed.',
};

function notDefined(name: string, line: string, variables: readonly string[]): string | undefined {
  if (exported.includes(name)) return `Add this at the top: import { ${name} } from '${libraryName}';`;
  if (name === 'frame') return 'Only draw(state, frame) is given the frame. Draw there, or pass it on from there.';
  if (name === 'input') return 'Only update(state, input) is given the input. Read it there, or pass it on from there.';
  if (/^(width|height)$/.test(name)) return `Write frame.${name}, or give the game a size.`;
  if (/^(document|window|canvas|ctx|createCanvas|addEventListener|requestAnimationFrame|localStorage)$/.test(name)) {
    return 'A game is not a web page: read the buttons in update(state, input), and draw in draw(state, frame).';
  }
  const declare = line.includes(`${name}(`)
    ? 'Check its spelling, or write a function of that name.'
    : `If it is a variable, put "let ${name} = ..." at the top of the file. If it is a word, put it in quotes.`;
  return inPlaceOf(name, [...variables, ...exported, 'Math', 'true', 'false']) ?? declare;
}

function notAFunction(owner: string, name: string): string | undefined {
  if (/\b(held|pressed|released|repeated)$/.test(owner)) return `Write: ${owner}.has('a')`;
  if (frameMethods.includes(name) && name !== 'get' && name !== 'clear')
    return 'If that should be the frame, it comes second: draw(state, frame).';
  if (owner === 'input') return "Write: input.held.has('left'), or input.pressed.has('a')";
  if (/^Math\d*$/.test(owner)) return inPlaceOf(name, Object.getOwnPropertyNames(Math));
  return /^(frame|ctx|screen)\d*$/.test(owner) ? inPlaceOf(name, frameMethods) : undefined;
}

/** `line` is the text of the line that threw, and `variables` are the game's top-level ones. */
export function hintFor(message: string, line: string, variables: readonly string[]): string | undefined {
  const [, unknown] = /^([\w$]+) is not defined$/.exec(message) ?? [];
  if (unknown) return notDefined(unknown, line, variables);
  const [, owner, method] = /^([\w$.]+)\.([\w$]+) is not a function$/.exec(message) ?? [];
  if (owner && method) return notAFunction(owner, method);
  if (/^Assignment to constant/.test(message)) return 'Make it with "let", not "const".';
  if (/^Maximum call stack/.test(message))
    return 'A function keeps calling itself. update and draw are called for you.';
  const [, read] = /^Cannot (?:read|set) properties of (?:undefined|null) \(\w+ '(.*)'\)$/.exec(message) ?? [];
  if (read === undefined) return undefined;
  if (read === 'has' && /\b(held|pressed|released|repeated)\b/.test(line))
    return 'The input comes second: update(state, input).';
  return `What comes before "${read}" has no value. Check its spelling, that it has been given one, and that you are not past the end of a list.`;
}
