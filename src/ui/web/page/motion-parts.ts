// The encoder and the tilt sensor.
import { html, type TemplateResult } from 'lit';
import type { Turn } from '../../../core/controls.js';
import type { Model } from './model.js';
import { arrowSteps, clamped, grab, isDragging, isMainPress, type Point, pointOn } from './pointing.js';

const degreesPerClick = 18;
/** A touchpad sends many small scrolls where a mouse's wheel sends one of about twice this. */
const scrollPerClick = 50;
const keyTilt = 1 / 8;
const level = { x: 0.5, y: 0.5 };
let angle = 0;
let scrolled = 0;
/** The board reports a tilt a little later, so a key goes on from what was last asked for. */
let asked: Point = level;

/** For the virtual board. Its switch is button A. */
export function encoder({ send }: Model): TemplateResult {
  const click = (turn: Turn): void => {
    angle += turn * degreesPerClick;
    document.querySelector('wokwi-ky-040')?.setAttribute('angle', String(angle));
    send({ type: 'encoder', turn });
  };
  const scroll = (event: WheelEvent): void => {
    event.preventDefault();
    scrolled +=
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : Math.sign(event.deltaY) * scrollPerClick;
    if (Math.abs(scrolled) < scrollPerClick) return;
    click(scrolled > 0 ? 1 : -1);
    scrolled = 0;
  };
  const arrow = (turn: Turn, way: string, caption: string): TemplateResult =>
    html`<button
      class="control soft"
      aria-label="Turn the encoder ${way}"
      @pointerdown=${(event: Event) => event.preventDefault()}
      @click=${() => click(turn)}
    >
      ${caption}
    </button>`;
  return html`<div class="encoder" role="group" aria-label="Encoder" @wheel=${scroll}>
    ${arrow(-1, 'anticlockwise', '↺')}
    <wokwi-ky-040 inert></wokwi-ky-040>
    ${arrow(1, 'clockwise', '↻')}
  </div>`;
}

/** A ball in a tray, which shows what the game reads. On a real board it cannot be moved from here. */
export function tilt({ state, send }: Model): TemplateResult {
  const { isVirtual } = state.setup;
  const { x = level.x, y = level.y } = state.inputs.pots;
  const tip = (to: Point): void => {
    asked = { x: clamped(to.x), y: clamped(to.y) };
    send({ type: 'tilt', ...asked });
  };
  const press = (event: PointerEvent): void => {
    if (!isMainPress(event)) return;
    grab(event);
    tip(pointOn(event));
  };
  const key = (event: KeyboardEvent): void => {
    const step = arrowSteps[event.key];
    if (!step && event.key !== 'Home') return;
    event.preventDefault();
    tip(step ? { x: asked.x + step.x * keyTilt, y: asked.y + step.y * keyTilt } : level);
  };
  return html`<div
    class="tilt"
    role="application"
    tabindex=${isVirtual ? 0 : -1}
    aria-label="Tilt"
    aria-disabled=${!isVirtual}
    @pointerdown=${press}
    @pointermove=${(event: PointerEvent) => isDragging(event) && tip(pointOn(event))}
    @dblclick=${() => tip(level)}
    @keydown=${key}
  >
    <svg viewBox="-12 -12 124 124" aria-hidden="true">
      <path d="M50 0V100M0 50H100"></path>
      <circle cx=${x * 100} cy=${y * 100} r="10"></circle>
    </svg>
    <span>Tilt</span>
  </div>`;
}
