import { cyan, green, magenta, orange, white, yellow, type Colour } from '../../graphics/colour.js';
import type { ScoreEntry } from '../score-book.js';
import { scoreInWords, type Card, type NameCard } from './card.js';

const entryColours = [green, cyan, yellow, magenta, orange];
const cardColours = { title: cyan, headline: orange, over: orange, name: yellow, message: white };

/** Each entry of a menu has its own colour, so that a step shows at once on a small grid. */
export function colourOf(card: Card): Colour {
  return card.kind === 'menu' ? (entryColours[card.index % entryColours.length] ?? white) : cardColours[card.kind];
}

function record(heading: string, best?: ScoreEntry, isTime?: boolean): string[] {
  return best ? [isTime ? 'BEST TIME' : heading, scoreInWords(best.score, isTime), best.name] : [];
}

function phrases(card: Exclude<Card, NameCard>, recordHeading: string): string[] {
  switch (card.kind) {
    case 'headline':
    case 'message':
      return [card.text];
    case 'menu':
      return [...(card.saysHeading ? [card.heading] : []), card.labels[card.index] ?? ''];
    case 'title':
      return [card.title, ...record(recordHeading, card.best)];
    case 'over': {
      const { headline, score, isTime } = card.outcome;
      const own = score === undefined ? [] : [scoreInWords(score, isTime)];
      return [headline, ...own, ...record(recordHeading, card.best, isTime)];
    }
  }
}

/** What a card says on a display that shows a few letters at a time. */
export function phrasesOf(card: Exclude<Card, NameCard>, recordHeading = 'HIGH SCORE'): string[] {
  return phrases(card, recordHeading).map((phrase) => phrase.toUpperCase());
}
