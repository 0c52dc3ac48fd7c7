import type { DisplayInfo } from '../core/display.js';
import type { CharacterPicture } from '../graphics/characters.js';
import { black, yellow } from '../graphics/colour.js';
import { copyPicture } from '../graphics/copy.js';
import { Frame, type Screen } from '../graphics/frame.js';
import { LetteredFrame, type Lettering } from '../graphics/lettering.js';
import { isBigGrid, isRich } from '../graphics/screens.js';
import { drawCentredText } from '../graphics/text.js';
import type { GameRun } from './game-run.js';
import type { Game } from './game.js';
import { clickCommand, type Command } from './input.js';
import { isTurned, type Placement, screenFor, webDisplay } from './placement.js';
import { drawRichCard, drawRichCount } from './rich/cards.js';
import { richEntryAt } from './rich/menu.js';
import type { Card, CountCard, Surface } from './screens/card.js';
import { drawSparkles } from './screens/endings.js';
import { drawGrid } from './screens/grid.js';
import { listEntryAt } from './screens/list.js';
import { cellPixels, isPanel, isUpright } from './screens/motion.js';
import { drawPanel } from './screens/panel.js';
import { drawStrip } from './screens/strip.js';
import { drawUpright } from './screens/upright.js';
import { drawGame } from './sized.js';

function drawCard(surface: Surface, card: Card): void {
  if (isRich(surface.frame)) drawRichCard(surface, card);
  else if (isBigGrid(surface.frame)) drawGrid(surface, card);
  else if (isPanel(surface.frame)) drawPanel(surface, card);
  else if (isUpright(surface.frame)) drawUpright(surface, card);
  else drawStrip(surface, card);
}

/** A digit on a dark patch in the middle, with the game still in view around it. */
function drawCount(frame: Frame, count: number): void {
  if (isRich(frame)) return drawRichCount(frame, count);
  const scale = isPanel(frame) ? 2 : 1;
  const side = (cellPixels + 2) * scale;
  const [left, top] = [(frame.width - side) / 2, (frame.height - side) / 2];
  frame.fillRect(left, top, side, side, black);
  if (isPanel(frame)) frame.strokeRect(left, top, side, side, yellow);
  drawCentredText(frame, String(count), { scale, colour: yellow });
}

interface Output {
  readonly display: DisplayInfo;
  readonly mounted: Frame;
  /** What is drawn into. It is `mounted` itself unless the display is stood on end. */
  readonly frame: Frame;
}

const frameFor = (screen: Screen): Frame => (isRich(screen) ? new LetteredFrame(screen) : new Frame(screen));

function outputFor(display: DisplayInfo, game?: Game): Output {
  const mounted = frameFor(display.kind === 'web' ? screenFor(game, display) : display);
  return { display, mounted, frame: isTurned(game, display) ? frameFor(screenFor(game, display)) : mounted };
}

/** A frame for every display, and what belongs on each. The frames are drawn again in place on every tick. */
export class Renderer {
  /** What the displays are arranged for. Undefined for the menu. */
  game: Game | undefined;
  playedOn = webDisplay;
  /** As mounted, by the display's id. */
  frames: ReadonlyMap<string, Frame> = new Map();
  #shown: readonly Output[] = [];
  #spares: readonly Output[] = [];
  #told: readonly string[] = [];
  #card: Card | CountCard | undefined;
  #cardTicks = 0;
  #endedTicks = 0;
  #ticks = 0;

  get isTurned(): boolean {
    return isTurned(this.game, this.playedOn);
  }

  /** Those that show the game. */
  get screens(): Screen[] {
    return this.#shown.map(({ frame }) => frame);
  }

  /** Gives what the player has not yet been told: a restart does not say it all again. */
  arrange(displays: readonly DisplayInfo[], { playedOn, mirrors, notices }: Placement, game?: Game): string[] {
    const layFlat = this.isTurned && !isTurned(game, playedOn) ? [`Lay the ${this.playedOn.title} flat again.`] : [];
    const told = game?.name === this.game?.name ? this.#told : [];
    const untold = notices.filter((notice) => !told.includes(notice));
    const shown = [playedOn, ...mirrors];
    this.game = game;
    this.playedOn = playedOn;
    this.#shown = shown.map((display) => outputFor(display, game));
    this.#spares = displays.filter((display) => !shown.includes(display)).map((display) => outputFor(display));
    this.frames = new Map([...this.#shown, ...this.#spares].map(({ display, mounted }) => [display.id, mounted]));
    this.#told = [...told, ...untold];
    this.#card = undefined;
    this.#ticks = 0;
    return [...layFlat, ...untold];
  }

  /** Shows the card, or the game if there is none. A card's animation starts again when another takes its place. */
  draw(card: Card | CountCard | undefined, run?: GameRun): void {
    this.#cardTicks = card === this.#card ? this.#cardTicks + 1 : 0;
    this.#card = card;
    this.#endedTicks = run?.outcome ? this.#endedTicks + 1 : 0;
    for (const output of this.#shown) this.#drawShown(output, run);
    for (const output of this.#spares) this.#drawSpare(output, run);
    this.#ticks++;
  }

  /** A click on one of a display's mounted pixels, in the game's own, if the game is shown there. */
  clickAt(id: string, x: number, y: number): Command | undefined {
    const output = this.#shown.find(({ display }) => display.id === id);
    if (!output?.mounted.contains(x, y)) return undefined;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const { frame, mounted } = output;
    return frame === mounted ? clickCommand(column, row, frame) : clickCommand(frame.width - 1 - row, column, frame);
  }

  /** Which entry of a menu is under a mounted pixel. A display that shows one at a time is all that one. */
  entryAt(card: Card | CountCard | undefined, id: string, x: number, y: number): number | undefined {
    const output = this.#shown.find(({ display }) => display.id === id);
    // A card that has not been drawn yet is not what was clicked on.
    if (card !== this.#card || card?.kind !== 'menu' || !output?.mounted.contains(x, y)) return undefined;
    const at = this.clickAt(id, x, y);
    if (isRich(output.frame)) return richEntryAt(output.frame, card, Number(at?.x), Number(at?.y));
    return isPanel(output.frame)
      ? listEntryAt(this.#surfaceOf(output), card, Number(at?.x), Number(at?.y))
      : card.index;
  }

  /** The text in a rich screen's newest frame. */
  letteringOn(id: string): readonly Lettering[] {
    const frame = [...this.#shown, ...this.#spares].find(({ display }) => display.id === id)?.frame;
    return frame instanceof LetteredFrame ? frame.lettering : [];
  }

  /** For the browser's screen, and for one that is too fine for a terminal. Others show what their chips hold. */
  inCharacters(id: string, run?: GameRun): (() => readonly CharacterPicture[]) | undefined {
    const isTooFine = id === this.playedOn.id && isRich(this.playedOn);
    if ((id !== webDisplay.id && !isTooFine) || this.#card || !run?.game.inCharacters) return undefined;
    return () => run.game.inCharacters?.(run.state) ?? [];
  }

  #surfaceOf({ display, frame }: Output, run?: GameRun): Surface {
    const isSpare = display !== this.playedOn && this.playedOn !== webDisplay;
    return { frame, speed: display.speed, ageTicks: this.#cardTicks, isSpare, game: this.game, outcome: run?.outcome };
  }

  #drawShown(output: Output, run?: GameRun): void {
    const { frame, mounted } = output;
    const card = this.#card;
    frame.clear();
    if (card && card.kind !== 'count') {
      drawCard(this.#surfaceOf(output, run), card);
    } else {
      if (run) drawGame(run.game, run.state, frame);
      if (card) drawCount(frame, card.count);
      // A game that keeps its picture is cheered over it.
      else if (run?.outcome?.isWin && isPanel(frame))
        drawSparkles({ ...this.#surfaceOf(output), ageTicks: this.#endedTicks });
    }
    // The top of the upright picture goes to the display's left end.
    if (frame !== mounted) copyPicture(mounted, frame, 0, 0, 270);
  }

  #drawSpare({ display, frame }: Output, run?: GameRun): void {
    frame.clear();
    if (run?.game.drawSpare) return run.game.drawSpare(run.state, frame);
    const text = run?.status;
    if (text)
      drawCard({ frame, speed: display.speed, ageTicks: this.#ticks, isSpare: true }, { kind: 'message', text });
  }
}
