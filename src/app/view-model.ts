import { controlSetFor, hasPlayer2 } from '../engine/control-map.js';
import type { Engine } from '../engine/engine.js';
import { type Game, modeOf, titleOf } from '../engine/game.js';
import { type Listing, listingOf } from '../engine/listing.js';
import { webDisplay } from '../engine/placement.js';
import { slotNames } from '../engine/saves.js';
import { scoreInWords } from '../engine/screens/card.js';
import type { Screen } from '../graphics/frame.js';
import { runsSketch } from '../link/dialect.js';
import { displaysOfRig, inputsOf } from '../rig/rig.js';
import type { ScoreTable } from '../store/scores.js';
import type { ArcadeConsole } from './console.js';
import { commandsOf, keyHintsOf } from './key-hints.js';
import type { CurrentGame, GameEntry, LinkSample, Progress, ScoreList, View } from './view.js';

const linkSampleMs = 250;

/** The menu's games, and any that is for painting on, which needs no more than a page can give it. */
function gameEntries({ catalogue, navigation, game: playing }: Engine): GameEntry[] {
  const entryOf = ({ name, title }: Listing): GameEntry => {
    const game = catalogue.loaded(name);
    return {
      name,
      title,
      summary: game?.summary,
      modes: game?.modes?.map(({ label }) => label) ?? [],
      canContinue: name !== playing?.name && navigation.savesOf(game ?? { name }).latest !== undefined,
    };
  };
  const ours = catalogue.ours.filter((game) => !game.unlisted || game.canPaint).map(listingOf);
  const played = playing && catalogue.listing(playing.name);
  return [...ours, ...(catalogue.isLong ? (played ? [played] : []) : catalogue.listings)].map(entryOf);
}

function currentGame({ engine, gameControls: controls, virtualInputs }: ArcadeConsole, screen: Screen): CurrentGame {
  const { game, playedOn, isTurned, keys } = engine;
  const partKeys = engine.phase === 'naming' ? [] : virtualInputs.keysBeside(keys);
  const isInPlay = ['title', 'count-in', 'playing'].includes(engine.phase) && !engine.isReplaying;
  const onRig = game && controlSetFor(game, controls);
  return {
    name: game?.name,
    mode: game && modeOf(game, engine.settings),
    title: game ? titleOf(game) : 'Games',
    playedOn,
    isTurned,
    keys: [...keys, ...partKeys],
    hints: [...partKeys.map(({ keys, label = '' }) => ({ keys, label })), ...keyHintsOf(engine)],
    commands: commandsOf(engine),
    coordinates: game?.coordinates?.(screen),
    turnBased: game?.turnBased === true,
    hasPlayer2: game !== undefined && hasPlayer2(game),
    help: isInPlay ? (onRig?.helpFor?.(engine.settings) ?? onRig?.help) : undefined,
    saves: slotNames.filter((slot) => game && engine.navigation.savesOf(game)[slot]),
    // During a pause, a click is meant for the menu.
    canPaint: game?.canPaint === true && engine.phase !== 'paused',
  };
}

/** One game's tables, or in the menu each table's record. */
function scoreTables(all: readonly ScoreTable[], games: readonly Game[], shown: Game | undefined): ScoreList[] {
  return (shown ? [shown] : games).flatMap((game) =>
    all
      .filter((table) => table.game === game.name)
      .map(({ table, classic, isTime, entries, newest }) => ({
        title: [!shown && titleOf(game), table, classic && 'classic'].filter(Boolean).join(', '),
        rows: entries
          .slice(0, shown ? undefined : 1)
          .map(({ name, score }, place) => ({ name, score: scoreInWords(score, isTime), isNew: place === newest })),
      })),
  );
}

/** Gives the same result until the key changes. */
function keptBy<Result>(key: () => unknown, make: () => Result): () => Result {
  let kept: { readonly key: unknown; readonly result: Result } | undefined;
  return () => {
    if (!kept || kept.key !== key()) kept = { key: key(), result: make() };
    return kept.result;
  };
}

function linkSampler(arcade: ArcadeConsole): () => LinkSample {
  const { engine, parts } = arcade;
  const { clock, link } = arcade.setup.connection;
  let ticks = 0;
  arcade.on('tick', () => ticks++);
  return keptBy(
    () => Math.floor(clock.now() / linkSampleMs),
    () => {
      const frames = engine.playedOn === 'web' ? ticks : parts.displays.get(engine.playedOn)?.delivery.frames;
      return { atMs: clock.now(), load: link.load, playedOn: engine.playedOn, frames: frames ?? 0 };
    },
  );
}

function scoreReader({ engine, scores }: ArcadeConsole): () => ScoreList[] {
  return keptBy(
    () => `${engine.game?.name} ${scores.revision}`,
    () => scoreTables(scores.all(), engine.games, engine.game),
  );
}

function progressOf({ engine, parts, uno, banner, setup: { connection } }: ArcadeConsole): Progress {
  const { boardInfo, dialect } = connection.link;
  const { card, name, searchText } = engine.scene;
  return {
    phase: engine.phase,
    screen: engine.screen,
    menu:
      card?.kind === 'menu' && engine.phase !== 'held'
        ? { heading: card.heading, labels: card.labels, index: card.index }
        : undefined,
    name,
    searchText,
    status: engine.status,
    board: uno?.title ?? connection.path,
    firmware: !boardInfo || boardInfo.hasPixels ? dialect.name : boardInfo.firmwareName.replace(/\.ino$/, ''),
    readsRemote: runsSketch(connection.link),
    pokes: [...parts.displays.values()].reduce((count, { pokes }) => count + pokes.count, 0),
    poked: [...parts.displays].flatMap(([id, { pokes }]) => (pokes.count > 0 ? id : [])),
    banner,
  };
}

/** The running console as a view sees it. Each part is worked out when it is read, since no view needs them all. */
export function viewModel(arcade: ArcadeConsole): View {
  const { engine, parts, controls } = arcade;
  const { catalogue } = engine;
  const { rig } = arcade.setup;
  const screens = [...displaysOfRig(rig), webDisplay];
  const displays = screens.map(({ id, caption, look, depth }) => ({
    id,
    caption,
    look,
    depth,
  }));
  const inputs = inputsOf(rig).map(({ kind, control }) => ({ kind, control }));
  const hasSpeaker = parts.speaker !== undefined;
  const sampleLink = linkSampler(arcade);
  const readScores = scoreReader(arcade);

  return {
    get setup() {
      return {
        rig,
        displays,
        inputs,
        hasSpeaker,
        isVirtual: arcade.uno !== undefined,
        games: gameEntries(engine),
        recent: catalogue.recent.map(({ name }) => name),
      };
    },
    get listings() {
      return catalogue.isLong ? catalogue.listings : [];
    },
    get game() {
      return currentGame(arcade, screens.find(({ id }) => id === engine.playedOn) ?? webDisplay);
    },
    get progress() {
      return progressOf(arcade);
    },
    get displays() {
      const playedFirst = displays.toSorted(
        (a, b) => Number(b.id === engine.playedOn) - Number(a.id === engine.playedOn),
      );
      return playedFirst.flatMap(({ id, look }) => {
        const shown = arcade.shown(id);
        // A game's characters would hide any paint.
        const inCharacters = parts.displays.get(id)?.pokes.count ? undefined : engine.inCharacters(id);
        return shown ? { id, look, ...shown, inCharacters, lettering: engine.letteringOn(id) } : [];
      });
    },
    get view() {
      return engine.view ?? null;
    },
    get inputs() {
      return { down: [...controls.down], pots: controls.axes };
    },
    get scores() {
      return readScores();
    },
    get link() {
      return sampleLink();
    },
    get tune() {
      return arcade.tune ?? [];
    },
  };
}
