import { type AnyAction, type Button, buttons, type Control, type ControlList } from '../core/controls.js';
import type { DisplaySpeed, DisplayTraits } from '../core/display.js';
import type { Note } from '../core/note.js';
import type { CharacterPicture } from '../graphics/characters.js';
import type { Frame, Picture, Screen } from '../graphics/frame.js';
import type { Command, Input, Json } from './input.js';
import type { Program } from './program.js';
import type { Seed } from './random.js';

/** Any of a rig's displays that has these traits, or `web`, the screen that the terminal and the browser show. */
export type DisplayFilter = Partial<Pick<DisplayTraits, 'look' | 'depth'>> | 'web';

export const monoLeds: DisplayFilter = { look: 'leds', depth: 'mono' };
export const colourLeds: DisplayFilter = { look: 'leds', depth: 'colour' };
export const colourScreen: DisplayFilter = { look: 'screen', depth: 'colour' };
export const anyScreen: DisplayFilter = { look: 'screen' };

/** The short names that `Game.displays` takes. Each stands for every display like the part that it is named after. */
export const namedFilters = { matrix: monoLeds, pixels: colourLeds, oled: anyScreen, web: 'web' } as const;
export type DisplayName = keyof typeof namedFilters;

/** Where a game can be played, favourite first. */
export function displayFiltersOf({ playsOn, displays, size }: Game): readonly DisplayFilter[] {
  // A game that has its own size gains nothing from a larger display, so it goes where its colours show.
  const inColour = size ? [colourScreen, colourLeds] : [];
  return (
    playsOn ?? displays?.map((name) => namedFilters[name]) ?? [...inColour, anyScreen, colourLeds, monoLeds, 'web']
  );
}

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Settings = Readonly<Record<string, Json | undefined>>;

export interface GameOptions {
  readonly seed: Seed;
  /** Play by the rules of the hobby project that the game is based on. */
  readonly classic: boolean;
  /** The frame that `draw` will be given, already upright for a portrait game. */
  readonly screen: Screen;
  readonly speed: DisplaySpeed;
  /** What the player has: the rig's controls, or else the keyboard's buttons. A second player's are `player2.up` and so on. */
  readonly controls: ControlList;
  /** The game's own choices, such as `cpu`, `level`, `size` or `text`. */
  readonly settings: Settings;
  /** @internal The game's `revision` when this one began. A replay keeps it, and so plays by the rules of its day. */
  readonly revision?: number;
  /** @internal When a game with a `program` began, in milliseconds since 1970. */
  readonly startMs?: number;
}

/** How a game ended. The engine takes it from there: the high score, the name, the next game. */
export interface Outcome {
  /** A word or two, such as "Won" or "GAME OVER". */
  readonly headline: string;
  /** Left out when there is nothing to rank. */
  readonly score?: number;
  /** Which table the score belongs in, when the game has several, such as a board size. */
  readonly table?: string;
  /** The score is a time in seconds, so the lowest is best. */
  readonly isTime?: boolean;
  /** Chooses the ending's picture. Left out when the player has neither won nor lost. */
  readonly isWin?: boolean;
  /** The game's last picture stays up, in place of the engine's game-over screen. */
  readonly keepsPicture?: boolean;
}

/** One set of inputs that is enough to play with. */
export interface ControlSet {
  readonly needs: readonly Control[];
  /** Such as "pots choose a square, a places". */
  readonly help: string;
  /** @internal Takes the place of `help` in a mode where that would be untrue. */
  helpFor?(settings: Settings): string | undefined;
}

/** What a key does: holds these buttons together, or sends a command. */
export interface KeyBinding {
  /** Lower-case characters, or `up`, `down`, `left`, `right`, `enter` and `space`. */
  readonly keys: readonly string[];
  readonly actions?: readonly AnyAction[];
  readonly command?: Command;
  /** A word for the status line, such as "flag". */
  readonly label?: string;
}

/**
 * What keys do, by their command's type or their button's name, such as `{ a: 'place' }`. `false` is for keys that do
 * nothing. A label that ends with a direction shares a hint in the terminal with those that begin the same way.
 */
export type KeyLabels = Readonly<Partial<Record<string, string | false>>>;

/** @internal For a game that has ended and keeps its picture. */
export const idleButtons: KeyLabels = Object.fromEntries(buttons.map((name) => [name, false]));

/** Where a board of squares is in a frame, in pixels, and what its lines are called. */
export interface Coordinates {
  readonly left: number;
  readonly top: number;
  readonly cell: number;
  readonly columns: readonly string[];
  readonly rows: readonly string[];
}

/** One way to play that the menu offers, such as an opponent's level. */
export interface Mode {
  readonly label: string;
  readonly settings: Settings;
  /** Like a game's. */
  readonly icon?: Picture;
}

/** The name of one of ours, or notes of your own. */
export type Sound = string | readonly Note[];

/** Sounds or tunes, by name. */
export type NoteTable = Readonly<Record<string, readonly Note[]>>;

/** An option on the command line. Its value goes into the settings under its name: `level` for `--level`. */
export interface CommandOption {
  /** Such as `--level <level>`. */
  readonly flags: string;
  readonly description: string;
  /** The values that it takes, which may be typed in any case. */
  readonly choices?: readonly string[];
  /** Reads any other kind of value, or throws a `UsageError` that says what to give. */
  parse?(text: string): Json;
  readonly default?: Json;
  /** Other settings that follow from giving it. */
  readonly implies?: Settings;
  /** Every game's command takes it, and so does the menu. */
  readonly isShared?: boolean;
}

/** The text of a file that the user names, or nothing if there is no such file. */
export type ReadFile = (name: string) => string | undefined;

/** A command of a game's own, which needs no board. */
export interface Tool {
  /** Its name and its one list of words, such as `analyse [moves...]`. */
  readonly usage: string;
  readonly alias: string;
  readonly description: string;
  readonly options: readonly CommandOption[];
  /** `words` include any unknown option. `now` gives milliseconds. A wrong call throws a `UsageError`. */
  run(
    words: readonly string[],
    settings: Settings,
    print: (line: string) => void,
    now: () => number,
    readFile: ReadFile,
  ): void;
}

export interface CommandLine {
  readonly options?: readonly CommandOption[];
  /** The words that must follow the game's name. `read` throws a `UsageError` if they will not do. */
  readonly words?: { readonly name: string; read(words: readonly string[]): Settings };
  readonly tools?: readonly Tool[];
}

type Side = 'red' | 'blue';

/** What a game needs to be played between two boards. It hears how the match stands in a `peer` command. */
export interface TwoBoardRules<State = unknown> {
  /** Added to the settings of such a game. */
  readonly settings: Settings;
  /** The game's options that make no sense with `--host`, and with `--join`. */
  readonly conflicts: Readonly<Record<'host' | 'join', readonly string[]>>;
  /** The side that the host asked to play, if any. */
  hostSide(settings: Settings): Side | undefined;
  /** Who made each of a game's moves, and whether it is over. Nothing if one is illegal. */
  referee(moves: readonly string[]): { readonly movers: readonly Side[]; readonly isOver: boolean } | undefined;
  /** The match as this state shows it. */
  shown(state: State): { round: number; moves: readonly string[]; colour: Side; linked: boolean };
}

/** A game is pure: its state is plain JSON, and the same options and inputs always give the same game. */
export interface Game<State = unknown> {
  /** As typed on the command line. */
  readonly name: string;
  start(options: GameOptions): State;
  /** A game in a file of its own may change the state in place, and return nothing. */
  update(state: State, input: Input): State;
  /** Draws into a blank frame. */
  draw(state: State, frame: Frame): void;

  readonly title?: string;
  readonly summary?: string;
  /** For the menu and the title, at most 8x8. A mono display leaves out its dim pixels. */
  readonly icon?: Picture;
  /** Draws the title picture into a blank frame, 32 high and at least 32 wide. `ticks` stays 0 if it must not move. */
  drawCover?(frame: Frame, ticks: number): void;
  /** Where it can be played, favourite first. Default: anywhere. */
  readonly playsOn?: readonly DisplayFilter[];
  /** The same, by short names. */
  readonly displays?: readonly DisplayName[];
  /** Its frame is always this size. It goes on a display with room for that, and is enlarged to suit. */
  readonly size?: Size;
  /** Whether it can be drawn at this size. A portrait game is asked about the upright screen. */
  fits?(screen: Screen): boolean;
  /** Taller than wide: the engine turns it on a wide display that can be stood on end. */
  readonly portrait?: boolean;
  /** Nothing is lost by waiting, so play goes on after a break without a count-in. */
  readonly turnBased?: boolean;
  /** Not really a game: it stays out of the menu, and is never saved. */
  readonly unlisted?: boolean;
  /** Its progress is kept elsewhere, so the saved game of this name is neither replaced nor removed. */
  readonly unsaved?: boolean;
  /** Opens on the engine's title screen, and waits there for `a`. */
  readonly hasTitleScreen?: boolean;
  /** The menu asks which of these to play. */
  readonly modes?: readonly Mode[];
  readonly controls?: readonly ControlSet[];
  /** Keys of its own, which go before the usual ones. */
  readonly keys?: readonly KeyBinding[];
  /** The pause gestures that would be ordinary play here: left with right, and `a` held down. */
  readonly usesGestures?: readonly ('left+right' | 'hold-a')[];

  /** The picture for a display that is not being played on. Default: the engine shows `status`. */
  drawSpare?(state: State, frame: Frame): void;
  /** One short line, such as the score and whose turn it is. */
  status?(state: State): string;
  outcome?(state: State): Outcome | undefined;
  /** Whether this update asks for the pause menu. The buttons that were held for it also resume. */
  wantsPause?(before: State, after: State): boolean;
  /** The sounds that this update makes. */
  sounds?(before: State, after: State): readonly Sound[];
  /** The tune that should be playing. It carries on for as long as this gives the very same one. */
  music?(state: State): Sound | undefined;
  /** Lines that this update prints for the player, such as a finished game's moves. */
  news?(before: State, after: State): readonly string[];
  /** Slow work that the game is waiting for. Each new request is given to `work`, away from the loop. */
  request?(state: State): Json | undefined;
  /** Does a request. Its answer reaches `update` as a command. `now` gives milliseconds, for a time limit. */
  work?(request: Json, now: () => number): Command;
  /** What a page may know of the state, for a game with a view of its own. */
  view?(state: State): Json;

  // The rest are for the built-in games, and are left out of the package's types.

  /** @internal Each run plays a new instance of this, and calls that game's functions in place of these. */
  readonly program?: Program;
  /** @internal Its command, where that is a name which users' games have had. Scores and saves go by `name`. */
  readonly alias?: string;
  /** @internal The size of the browser's screen while this is played. The game still draws for any other display. */
  readonly webSize?: Size;
  /** @internal Goes up when the same inputs would play differently. `start` finds it in its options. */
  readonly revision?: number;
  /** @internal Takes the place of `usesGestures` on a rig where that would be untrue. */
  gesturesOn?(rig: readonly Control[]): Game['usesGestures'];
  /** @internal Its cover for a rich screen. It fills a frame of any shape, with lines `unit` pixels thick. */
  drawPoster?(frame: Frame, unit: number, ticks: number): void;
  /** @internal Settings that suit the screens that show it, to go with those that the player has chosen. */
  settingsOn?(screens: readonly Screen[], chosen: Settings, classic: boolean): Settings;
  /** @internal What the keys do just now, where their own labels do not say. */
  keyLabels?(state: State): KeyLabels;
  /** @internal A click anywhere on the game presses this button, and sends no command. */
  readonly clickPresses?: Button;
  /** @internal The page writes these round the display. */
  coordinates?(screen: Screen): Coordinates;
  /** @internal Whether a player has done more than look round. Default: any input counts. */
  hasProgress?(state: State): boolean;
  /** @internal Whether a game that is under way can be played at this size. Default: wherever it `fits`. */
  canShow?(state: State, screen: Screen): boolean;
  /** @internal The commands that its page view sends. Each carries the `x` and `y` of a cell, and nothing else. */
  readonly viewCommands?: readonly string[];
  /** @internal What the terminal shows in place of the browser's screen or a rich one, largest first. */
  inCharacters?(state: State): readonly CharacterPicture[];
  /** @internal On the page, a click paints a pixel. The page lists it even if the menu does not. */
  readonly canPaint?: boolean;
  /** @internal The notes of the sounds that only this game makes. */
  readonly soundNotes?: NoteTable;
  /** @internal The notes of its tunes. */
  readonly tuneNotes?: NoteTable;
  /** @internal */
  readonly commandLine?: CommandLine;
  /** @internal */
  readonly twoBoards?: TwoBoardRules<State>;
}

/** The engine will not do what was asked, and nothing has changed. The message is for the user. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

export function gameNamed(name: string, games: readonly Game[]): Game {
  const game = games.find((other) => other.name === name) ?? games.find(({ alias }) => alias === name);
  if (game) return game;
  const shown = name.slice(0, 40).replace(/[^\w .-]/g, '?');
  throw new Refusal(`There is no game called "${shown}". The games are ${games.map(commandOf).join(', ')}.`);
}

/** @internal What to type for a game. */
export const commandOf = ({ name, alias }: Game): string => alias ?? name;

/** The mode whose settings are in force. A game started with none of them is in its first. */
export function modeOf({ modes = [] }: Game, chosen: Settings): number {
  const isInForce = ({ settings }: Mode): boolean =>
    Object.entries(settings).every(([key, value]) => chosen[key] === value);
  return Math.max(0, modes.findIndex(isInForce));
}

export function titleOf(game: Game): string {
  return game.title ?? game.name;
}
