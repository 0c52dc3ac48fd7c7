// The screens round a game: its title, and when it ends the player's name and the result.
import { keyMap } from '../control-map.js';
import type { Sample } from '../controls.js';
import type { GameRun } from '../game-run.js';
import { type Outcome, titleOf } from '../game.js';
import type { ScoreKey } from '../score-book.js';
import { type Card, scoreInWords } from '../screens/card.js';
import { defaultName, NameScene } from './name-entry.js';
import { Cooldown, goesBack, type Scene, type SceneContext } from './scene.js';

/** The title and game-over screens, where `a` starts a game. After one, `b` leads to the menu. */
function waitingScene(
  phase: 'title' | 'over',
  card: Card | undefined,
  start: () => void,
  context: SceneContext,
): Scene {
  const cooldown = phase === 'over' ? new Cooldown() : undefined;
  const update = (sample: Sample): void => {
    if (cooldown?.update(sample.pressed.size > 0) === false) return;
    if (sample.pressed.has('a')) start();
    else if ((phase === 'over' && sample.pressed.has('b')) || goesBack(sample)) context.menu();
  };
  return { phase, card, update };
}

function scoreKeyOf({ game, options, outcome }: GameRun): ScoreKey {
  return { game: game.name, classic: options.classic, table: outcome?.table };
}

export function showTitle(run: GameRun, play: () => void, context: SceneContext): void {
  const card = {
    kind: 'title',
    title: titleOf(run.game),
    best: context.scores?.best(scoreKeyOf(run)),
    press: context.press(),
  } as const;
  const start = (): void => {
    context.sound('start');
    play();
  };
  context.show(waitingScene('title', card, start, context));
}

/** The headline and the name, if the score is good enough, and then the game-over screen. */
export function showEnding(run: GameRun, outcome: Outcome, context: SceneContext): void {
  const { headline, score, isTime = false, keepsPicture } = outcome;
  if (keepsPicture && score === undefined) return;
  const key = scoreKeyOf(run);
  const showOver = (): void => {
    const best = score === undefined ? undefined : context.scores?.best(key);
    const card = keepsPicture ? undefined : ({ kind: 'over', outcome, best, press: context.press() } as const);
    context.show(waitingScene('over', card, context.restart, context));
  };
  if (score === undefined || !Number.isFinite(score) || (score <= 0 && !isTime)) return showOver();

  // The score is kept at once, so that it is safe before anybody has named it.
  const ranking = context.scores?.add(key, { name: defaultName, score }, isTime);
  // Under classic rules only the record has a name.
  if (!ranking || (run.options.classic && ranking.place > 1)) return showOver();
  const gameKeys = keyMap(run.game.keys, run.game.controls).flatMap(({ keys }) => keys);
  const entry = {
    score: scoreInWords(score, isTime),
    headline,
    card: keepsPicture ? undefined : ({ kind: 'headline', text: headline } as const),
    isGameKey: (name: string) => gameKeys.includes(name),
    rename: (name: string) => ranking.rename(name),
    done: showOver,
  };
  context.show(new NameScene(entry, context));
}
