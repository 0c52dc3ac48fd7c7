// Which of a rig's displays a game or the menu goes on, and what the player should be told about it.
import type { Control } from '../core/controls.js';
import { type DisplayInfo, type DisplayKind, type DisplayTraits, type Screen, titleFor } from '../core/display.js';
import { listed } from '../core/text.js';
import { controlsFor } from './control-map.js';
import { type DisplayFilter, displayFiltersOf, type Game, type Size, titleOf } from './game.js';
import { ticksPerSecond } from './input.js';
import { hasRoom } from './sized.js';

/** The screen that only the terminal and the browser show. Every rig has it. */
export const webDisplay: DisplayInfo = {
  id: 'web',
  kind: 'web',
  title: 'browser',
  caption: 'Screen',
  width: 128,
  height: 64,
  depth: 'colour',
  look: 'screen',
  canStandOnEnd: false,
  speed: { stepTicks: 1, frameTicks: 1 },
};

export interface DisplayChoices {
  /** The rig's that are working. */
  readonly displays: readonly DisplayInfo[];
  /** All that a rig could have, for saying what would do. */
  readonly displayKinds: readonly DisplayKind[];
  /** The id of the one where the user asked to play. */
  readonly display?: string;
}

export interface Placement {
  readonly playedOn: DisplayInfo;
  /** Displays that show the same as the one being played on. The others are spare. */
  readonly mirrors: readonly DisplayInfo[];
  readonly notices: readonly string[];
}

const slowStartTicks = 2 * ticksPerSecond;

/** The kind that an id belongs to, for a display that is not here to ask: `oled2` is an `oled`. */
export function kindOf(id: string, kinds: readonly DisplayKind[]): DisplayKind | undefined {
  return kinds.find(({ kind }) => id.startsWith(kind) && /^([2-9]|[1-9]\d+)?$/.test(id.slice(kind.length)));
}

function matches(filter: DisplayFilter, { kind, look, depth }: DisplayTraits): boolean {
  if (filter === 'web' || kind === 'web') return filter === kind;
  return (filter.look ?? look) === look && (filter.depth ?? depth) === depth;
}

export function isTurned(game: Game | undefined, display: DisplayTraits & Screen): boolean {
  const { canStandOnEnd, onlyOnEndIf, width, height } = display;
  const isLong = !onlyOnEndIf || (width >= onlyOnEndIf.leastRatio * height && height <= onlyOnEndIf.mostHeight);
  return game?.portrait === true && canStandOnEnd && width > height && isLong;
}

/** The browser's screen is the last resort, so it grows for a game that needs more room. */
const webSizeFor = (game: Game): Size | undefined =>
  game.webSize ?? (hasRoom(game, webDisplay) ? undefined : game.size);

/** The screen that the game draws on: a wide display may be stood on end for a portrait game. */
export function screenFor(game: Game | undefined, display: DisplayTraits & Screen): Screen {
  const { width, height, depth } = { ...display, ...(display.kind === 'web' && game && webSizeFor(game)) };
  return isTurned(game, display) ? { width: height, height: width, depth } : { width, height, depth };
}

function suits(game: Game, display: DisplayTraits & Screen): boolean {
  const isAllowed = display === webDisplay || displayFiltersOf(game).some((filter) => matches(filter, display));
  const screen = screenFor(game, display);
  return isAllowed && hasRoom(game, screen) && (game.fits?.(screen) ?? true);
}

/** Of some displays, or kinds of display, those that a game is meant for. Its favourite comes first. */
export function meantFor<Item extends DisplayTraits>(game: Game, items: readonly Item[]): Item[] {
  return [...new Set(displayFiltersOf(game).flatMap((filter) => items.filter((item) => matches(filter, item))))];
}

function partsThatWouldDo(game: Game, kinds: readonly DisplayKind[]): string {
  const labels = meantFor(game, kinds).flatMap(
    (kind) => kind.commonSizes.find((size) => suits(game, { ...kind, ...size }))?.label ?? [],
  );
  return labels.length === 0 ? '' : ` It can be played on ${listed(labels)}.`;
}

/** Why the game cannot be played on the display with that id, if it cannot. */
export function whyNotOn(id: string, game: Game, { displays, displayKinds }: DisplayChoices): string | undefined {
  const display = [...displays, webDisplay].find((other) => other.id === id);
  const kind = kindOf(id, displayKinds);
  if (!display) return `This rig has no ${kind ? titleFor(id, kind.title) : id}.`;
  if (suits(game, display)) return undefined;
  const { width, height, title } = display;
  return `${titleOf(game)} does not fit the ${width}x${height} ${title}.${partsThatWouldDo(game, displayKinds)}`;
}

export const playingOn = (display: DisplayInfo): string =>
  `Playing ${display === webDisplay ? 'in the terminal' : `on the ${display.title}`}.`;

function noticesOf(game: Game, playedOn: DisplayInfo, choices: DisplayChoices): string[] {
  const { display: named, displayKinds } = choices;
  const notices: string[] = [];
  const title = titleOf(game);
  const refusal = named && whyNotOn(named, game, choices);
  if (refusal) {
    notices.push(`${refusal} ${playingOn(playedOn)}`);
  } else if (playedOn === webDisplay && named !== 'web' && displayFiltersOf(game)[0] !== 'web') {
    notices.push(
      `No display of this rig can show ${title}, so it is in the terminal.${partsThatWouldDo(game, displayKinds)}`,
    );
  }
  if (isTurned(game, playedOn))
    notices.push(`Stand the ${playedOn.title} on end for ${title}, with its left end on top.`);
  if (playedOn.speed.frameTicks > slowStartTicks) {
    const seconds = Math.ceil(playedOn.speed.frameTicks / ticksPerSecond);
    notices.push(`The ${playedOn.title} is slow to start on this firmware: a new picture takes up to ${seconds} s.`);
  }
  return notices;
}

const isSameScreen = (a: Screen, b: Screen): boolean =>
  a.width === b.width && a.height === b.height && a.depth === b.depth;

/** A game that has begun: the screen that it began on, and its state. */
export interface UnderWay {
  readonly screen: Screen;
  readonly state: unknown;
}

/**
 * The named display if the game fits it, else the game's favourite, else the terminal and the browser. With none named,
 * a game that is under way goes on a display just like the one that it began on, if there is one.
 */
export function placeGame(
  game: Game,
  choices: DisplayChoices & { readonly controls: readonly Control[] },
  underWay?: UnderWay,
): Placement {
  const beganOn = underWay?.screen;
  const fitting = [...choices.displays, webDisplay].filter((display) => suits(game, display));
  const suitable = fitting.filter(
    (display) => !underWay || game.canShow?.(underWay.state, screenFor(game, display)) !== false,
  );
  const onRig = suitable.filter((display) => display !== webDisplay);
  const named =
    choices.display ??
    onRig.find((display) => beganOn && !game.size && isSameScreen(screenFor(game, display), beganOn))?.id;
  const playedOn = suitable.find(({ id }) => id === named) ?? meantFor(game, suitable)[0] ?? webDisplay;
  const isOnItsPage = playedOn === webDisplay && displayFiltersOf(game)[0] === 'web' && game.view;
  const lacking = beganOn ? [] : controlsFor(game, choices.controls).notices;
  const usual = fitting.find(({ id }) => id === named) ?? meantFor(game, fitting)[0] ?? playedOn;
  const moved = `This game of ${titleOf(game)} is too big for the ${usual.width}x${usual.height} ${usual.title}. ${playingOn(playedOn)}`;
  const notices = [...(usual === playedOn ? noticesOf(game, playedOn, choices) : [moved]), ...lacking];
  // Its page shows all of it, so the rig's displays show what they can.
  const mirrors = isOnItsPage ? fitting.filter((display) => display !== webDisplay) : [];
  return { playedOn, mirrors, notices };
}

/** The menu is on every display, and is quickest on the one where it reads best. */
export function placeMenu({ displays, display: named }: DisplayChoices): Placement {
  const quick = displays.filter(({ speed }) => speed.frameTicks <= slowStartTicks);
  const widest = (quick.length > 0 ? quick : displays).toSorted((a, b) => b.width - a.width)[0];
  const playedOn = [...displays, webDisplay].find(({ id }) => id === named) ?? widest ?? webDisplay;
  return { playedOn, mirrors: displays.filter((display) => display !== playedOn), notices: [] };
}
