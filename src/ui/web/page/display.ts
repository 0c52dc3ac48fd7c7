import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { DisplayEntry } from '../../../app/view.js';
import type { Coordinates } from '../../../engine/game.js';
import { stoodOnEnd } from '../../../graphics/copy.js';
import { isRich } from '../../../graphics/screens.js';
import { pack, type PackedPicture, unpack } from '../state.js';
import { isActivation } from './keyboard.js';
import { paintLight } from './light.js';
import { appearanceOf, focusStage, type Model } from './model.js';
import { arrowSteps, clamped, grab, isDragging, isMainPress, type Point, pointOn } from './pointing.js';

/** The shape of the board that @wokwi/elements draws round a 128x64 OLED. */
const oledModule = { width: 150, height: 116 };

/** Letters above the board and numbers to its left, on the display's frame. */
function rulers({ left, top, cell, columns, rows }: Coordinates): TemplateResult {
  const ruler = (side: string, names: readonly string[], from: number): TemplateResult =>
    html`<div class="ruler ${side}" style=${styleMap({ '--from': from, '--length': cell * names.length })}>
      ${names.map((name) => html`<span>${name}</span>`)}
    </div>`;
  return html`${ruler('columns', columns, left)}${ruler('rows', rows, top)}`;
}

/** One display: its board, its light, and clicking or painting on it. */
class ArcadeDisplay extends LitElement {
  static override properties = {
    entry: {},
    picture: {},
    isSpare: {},
    hasLetters: {},
    canPaint: {},
    coordinates: {},
    nib: { state: true },
  };
  declare entry: DisplayEntry;
  declare picture: PackedPicture;
  declare isSpare: boolean;
  declare hasLetters: boolean;
  declare canPaint: boolean;
  declare coordinates: Coordinates | undefined;
  /** The pixel last pointed at, by the pointer or the arrow keys. */
  declare nib: Point | undefined;
  /** `from` is where a stroke to this pixel began. */
  declare onPixel: (pixel: Point, from?: Point) => void;

  override createRenderRoot(): HTMLElement {
    return this;
  }

  override render(): TemplateResult {
    const { width, height } = this.picture;
    const appearance = appearanceOf(this.entry);
    // The drawn module is mostly board, which would leave little of the stage for its glass.
    const isModule = this.isSpare && appearance === 'mono-screen' && width === 128 && height === 64;
    const shape = isModule ? oledModule : this.picture;
    const { x, y } = this.nib ?? { x: 0, y: 0 };
    const style = { '--shape': shape.width / shape.height, '--columns': width, '--rows': height, '--x': x, '--y': y };
    const title = this.entry.caption;
    const variety = isModule ? 'module' : isRich({ width, height, depth: this.entry.depth }) ? 'rich' : '';
    return html`<div class="display ${appearance} ${variety}" style=${styleMap(style)}>
      ${isModule ? html`<oled-board inert></oled-board>` : nothing}
      <div
        class="glass ${this.canPaint ? 'paintable' : ''}"
        role=${this.canPaint ? 'application' : 'img'}
        aria-label=${this.canPaint ? `${title}: arrow keys move, Enter paints` : title}
        tabindex=${this.canPaint ? 0 : nothing}
        @pointerdown=${this.#press}
        @pointermove=${this.#drag}
        @keydown=${this.#key}
      >
        ${appearance === 'colour-leds' ? html`<neopixel-board inert .rows=${height} .cols=${width}></neopixel-board>` : nothing}
        <canvas></canvas>
        ${this.coordinates ? rulers(this.coordinates) : nothing}
      </div>
    </div>`;
  }

  override updated(): void {
    const canvas = this.querySelector('canvas');
    if (canvas) paintLight(canvas, appearanceOf(this.entry), unpack(this.picture), this.hasLetters);
  }

  #inside({ x, y }: Point): Point {
    return { x: clamped(Math.floor(x), this.picture.width - 1), y: clamped(Math.floor(y), this.picture.height - 1) };
  }

  #pixelUnder(event: PointerEvent): Point {
    const { x, y } = pointOn(event);
    return this.#inside({ x: x * this.picture.width, y: y * this.picture.height });
  }

  #press(event: PointerEvent): void {
    if (!isMainPress(event)) return;
    if (this.canPaint) grab(event);
    else focusStage();
    this.nib = this.#pixelUnder(event);
    this.onPixel(this.nib);
  }

  #drag(event: PointerEvent): void {
    const from = this.nib;
    if (!this.canPaint || !from || !isDragging(event)) return;
    const to = this.#pixelUnder(event);
    if (to.x === from.x && to.y === from.y) return;
    this.nib = to;
    this.onPixel(to, from);
  }

  #key(event: KeyboardEvent): void {
    const nib = this.nib ?? { x: 0, y: 0 };
    const step = arrowSteps[event.key];
    if (step) this.nib = this.#inside({ x: nib.x + step.x, y: nib.y + step.y });
    else if (isActivation(event)) this.onPixel(nib);
    else return;
    event.preventDefault();
  }
}

customElements.define('arcade-display', ArcadeDisplay);

export function display({ state, choices, send }: Model, entry: DisplayEntry, place: 'stage' | 'spare'): unknown {
  const { id } = entry;
  const picture = state[id];
  if (!picture) return nothing;
  const canPaint = state.game.canPaint && id !== 'web';
  const isTurned = state.game.isTurned && id === state.game.playedOn;
  const onPixel = (pixel: Point, from = pixel): void => {
    const mounted = isTurned ? { x: pixel.y, y: picture.height - 1 - pixel.x } : pixel;
    if (canPaint) send({ type: 'paint', display: id, from, ...mounted, colour: choices.brush });
    else send({ type: 'click', display: id, ...mounted });
  };
  return html`<arcade-display
    data-display=${id}
    .entry=${entry}
    .picture=${guard([picture, isTurned], () => (isTurned ? pack(stoodOnEnd(unpack(picture))) : picture))}
    .isSpare=${place === 'spare'}
    .hasLetters=${place === 'stage' && choices.hasLetters && !state.progress.menu}
    .canPaint=${canPaint}
    .coordinates=${id === state.game.playedOn ? state.game.coordinates : undefined}
    .onPixel=${onPixel}
  ></arcade-display>`;
}
