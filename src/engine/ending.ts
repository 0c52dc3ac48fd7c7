import type { Outcome } from './game.js';
import { NameScene, startingName } from './scenes/name-entry.js';
import type { SceneContext } from './scenes/scene.js';
import type { ScoreBook, ScoreKey } from './score-book.js';
import { scoreInWords } from './screens/card.js';
import type { Session } from './session.js';

export function scoreKeyOf({ game, options, outcome }: Session): ScoreKey {
  return { game: game.name, classic: options.classic, table: outcome?.table };
}

/**
 * Keeps a finished game's score at once, so that it is safe before anybody has named it. Gives the scene that asks for
 * the name, if one is wanted.
 */
export function keepScore(
  scores: ScoreBook | undefined,
  session: Session,
  { score, isTime = false }: Outcome,
  { done, context }: { done: () => void; context: SceneContext },
): NameScene | undefined {
  if (score === undefined || !Number.isFinite(score) || (score <= 0 && !isTime)) return undefined;
  const ranking = scores?.add(scoreKeyOf(session), { name: startingName, score }, isTime);
  // The original builds knew only the record.
  if (!ranking || (session.options.classic && ranking.place > 1)) return undefined;
  const named = (name: string): void => {
    ranking.rename(name);
    done();
  };
  return new NameScene(scoreInWords(score, isTime), named, context);
}
