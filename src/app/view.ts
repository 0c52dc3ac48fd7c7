// The view model: all that the terminal and the page show.
import type { AnyAction, Axis } from '../core/controls.js';
import type { Depth, DisplayInfo } from '../core/display.js';
import type { Note } from '../core/note.js';
import type { Coordinates, KeyBinding } from '../engine/game.js';
import type { Json } from '../engine/input.js';
import type { Listing } from '../engine/listing.js';
import type { Slot } from '../engine/saves.js';
import type { MenuCard } from '../engine/screens/card.js';
import type { Phase } from '../engine/scenes/scene.js';
import type { CharacterPicture } from '../graphics/characters.js';
import type { Picture } from '../graphics/frame.js';
import type { Lettering } from '../graphics/lettering.js';
import type { PartInput } from '../parts/part.js';
import type { Rig } from '../rig/rig.js';

export interface GameEntry {
  readonly name: string;
  readonly title: string;
  readonly summary?: string;
  /** The labels of its modes. */
  readonly modes: readonly string[];
  /** Whether going to it carries on an unfinished game. */
  readonly canContinue: boolean;
}

export type DisplayEntry = Pick<DisplayInfo, 'id' | 'caption' | 'look' | 'depth'>;

/** A display as a person sees it now. */
export interface DisplayView extends Pick<DisplayInfo, 'id' | 'look'> {
  readonly picture: Picture & { readonly depth: Depth };
  /** The channel level that counts as full brightness: NeoPixels on USB power run far below 255. */
  readonly fullLevel: number;
  /** The same in characters, largest first, if the game can draw it so. */
  readonly inCharacters?: () => readonly CharacterPicture[];
  /** On a rich screen, the text of its newest frame, which the picture may not have yet. */
  readonly lettering?: readonly Lettering[];
}

export interface RigAndGames {
  readonly rig: Rig;
  readonly inputs: readonly Pick<PartInput, 'kind' | 'control'>[];
  readonly hasSpeaker: boolean;
  /** The rig's, and the browser's own screen. */
  readonly displays: readonly DisplayEntry[];
  readonly isVirtual: boolean;
  /** The built-in games, and the user's unless they are many. The one being played is always here. */
  readonly games: readonly GameEntry[];
  /** The names of the user's games that were played last, newest first. */
  readonly recent: readonly string[];
}

export interface KeyHint {
  /** What the keys do, such as "move up". */
  readonly label: string;
  readonly keys: readonly string[];
}

export interface CurrentGame {
  /** Left out in the menu. */
  readonly name?: string;
  /** Which of the game's modes is being played. */
  readonly mode?: number;
  readonly title: string;
  readonly playedOn: string;
  /** That display has to be stood on end for it. */
  readonly isTurned: boolean;
  /** The whole key map, usual keys included. */
  readonly keys: readonly KeyBinding[];
  /** The keys that do something now. */
  readonly hints: readonly KeyHint[];
  /** Those of the game's keys that send a command. */
  readonly commands: readonly KeyHint[];
  /** Of its board, on the display that it is played on. */
  readonly coordinates?: Coordinates;
  readonly turnBased: boolean;
  /** Whether its controls or its keys name a second player's buttons. If not, a second gamepad works as the first. */
  readonly hasPlayer2: boolean;
  /** How it is played with the rig's own controls. */
  readonly help?: string;
  /** This game's other saves, which can be brought back. */
  readonly saves: readonly Slot[];
  /** Whether a click paints a pixel. */
  readonly canPaint: boolean;
}

export interface Progress {
  readonly phase: Phase;
  /** Counts the screens shown. */
  readonly screen: number;
  /** The list that is up, if any: the games, their modes, the pause menu or a question. */
  readonly menu?: Pick<MenuCard, 'heading' | 'labels' | 'index'>;
  /** A high score's name so far, once it is being asked for. */
  readonly name?: string;
  /** What has been typed, while the menu's search is up. */
  readonly searchText?: string;
  /** The game's own line, such as the score, or what the engine is waiting for. */
  readonly status: string;
  /** The port, or a title such as "virtual Uno". */
  readonly board: string;
  /** "stock", "arcade", or another firmware's own name. */
  readonly firmware: string;
  /** Whether that firmware can read an infrared remote. */
  readonly readsRemote: boolean;
  /** How many pixels are covered by paint, or from the prompt. */
  readonly pokes: number;
  /** The ids of the displays that have any. */
  readonly poked: readonly string[];
  /** Something that the player should know, such as that no board was found. */
  readonly banner?: readonly string[];
}

export interface Inputs {
  readonly down: readonly AnyAction[];
  /** From 0 to 1. */
  readonly pots: Readonly<Partial<Record<Axis, number>>>;
}

export interface ScoreList {
  readonly title: string;
  readonly rows: readonly { readonly name: string; readonly score: string; readonly isNew: boolean }[];
}

/** Running totals, from which a page works out rates. */
export interface LinkSample {
  readonly atMs: number;
  /** The share of the wire in use, from 0 to 1. */
  readonly load: number;
  readonly playedOn: string;
  /** Delivered to that display. */
  readonly frames: number;
}

export interface View {
  readonly setup: RigAndGames;
  /** The user's games, when they are too many for `setup.games`. */
  readonly listings: readonly Listing[];
  readonly game: CurrentGame;
  readonly progress: Progress;
  /** Those that show something, starting with the one being played on. */
  readonly displays: readonly DisplayView[];
  /** The game's own view, if it has one. */
  readonly view: Json;
  readonly inputs: Inputs;
  readonly scores: readonly ScoreList[];
  readonly link: LinkSample;
  /** Played round and round. Empty is silence. */
  readonly tune: readonly Note[];
}
