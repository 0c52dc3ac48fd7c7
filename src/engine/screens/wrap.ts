/** No screen has room for more, and a game's status line could be any length. */
const mostCharacters = 200;

/** A word cut into the fewest equal pieces that fit. */
function pieces(word: string, fits: (line: string) => boolean): string[] {
  const letters = [...word];
  for (let count = 1; count < letters.length; count++) {
    const size = Math.ceil(letters.length / count);
    const cut = Array.from({ length: count }, (_, index) => letters.slice(index * size, (index + 1) * size).join(''));
    if (cut.every(fits)) return cut.filter(Boolean);
  }
  return letters;
}

export function wordsOf(text: string): string[] {
  return text.slice(0, mostCharacters).split(/\s+/).filter(Boolean);
}

/** Breaks a text into lines that fit, between words where it can. */
export function wrapped(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of wordsOf(text)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(joined)) lines[lines.length - 1] = joined;
    else lines.push(...pieces(word, fits));
  }
  return lines;
}
