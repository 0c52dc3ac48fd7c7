import type { Scene } from './scenes/scene.js';
import { scoreInWords } from './screens/card.js';

/** What is going on, in one line for the terminal and the page. */
export function statusLine({ phase, card }: Scene, gameStatus = ''): string {
  if (phase === 'failed') return 'Stopped by an error in the game';
  if (phase === 'ended') return 'End of the replay';
  switch (card?.kind) {
    case 'menu': {
      const choice = `${card.labels[card.index] ?? 'no games'} (${card.index + 1} of ${card.labels.length})`;
      return `${card.heading}: ${choice}`;
    }
    case 'title':
      return `${card.title}: Enter or button a starts`;
    case 'count':
      return `Get ready: ${card.count}`;
    case 'headline':
      return card.text;
    case 'name': {
      const letters = [...card.name].map((letter, place) => (place === card.index ? `[${letter}]` : letter));
      return `High score ${card.score}! ${card.isTyped ? 'Type your name' : `Your name: ${letters.join('')}`}`;
    }
    case 'over': {
      const { headline, score, isTime } = card.outcome;
      return `${headline}${score === undefined ? '' : `, ${scoreInWords(score, isTime)}`}: Enter or button a plays again`;
    }
    default:
      return gameStatus;
  }
}
