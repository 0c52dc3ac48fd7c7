// The controls under the display: the rig's own parts, and plain keys for the buttons that it lacks.
import { html, nothing, type TemplateResult } from 'lit';
import { type Action, actions, type AnyAction, axes, type Button, ofPlayer2 } from '../../../core/controls.js';
import { joystick, knob } from './analog-parts.js';
import { isActivation } from './keyboard.js';
import { canLeaveGame, type Model } from './model.js';
import { encoder, tilt } from './motion-parts.js';
import { grab, isMainPress } from './pointing.js';

const captions: Readonly<Record<Action, string>> = {
  up: '▲',
  down: '▼',
  left: '◀\ufe0e',
  right: '▶\ufe0e',
  a: 'A',
  b: 'B',
  pause: 'Pause',
  restart: 'Restart',
};
const capColours: Readonly<Partial<Record<Action, string>>> = { a: '#ffd23f', b: '#3ecf8e' };

function button(
  { state, send }: Model,
  name: Action,
  on: 'board' | 'pad' | 'remote',
  sent: AnyAction = name,
): TemplateResult {
  const isOnRig = on === 'board';
  const isLit = state.inputs.down.includes(sent);
  const isIdle = (name === 'pause' || name === 'restart') && !canLeaveGame(state);
  const set = (isDown: boolean): void => send({ type: 'button', on, name: sent, isDown });
  const press = (event: PointerEvent): void => {
    if (!isMainPress(event)) return;
    grab(event);
    set(true);
  };
  const key = (event: KeyboardEvent): void => {
    if (!isActivation(event)) return;
    event.preventDefault();
    set(event.type === 'keydown');
  };
  const colour = capColours[name] ?? '#aab3c5';
  return html`<button
    class="control ${name} ${isOnRig ? 'part' : 'soft'} ${isLit ? 'lit' : ''}"
    aria-label="${on === 'remote' ? 'Remote' : sent === name ? 'Button' : 'Player 2'} ${name}"
    aria-disabled=${isIdle || nothing}
    @pointerdown=${press}
    @lostpointercapture=${() => set(false)}
    @keydown=${key}
    @keyup=${key}
    @blur=${() => set(false)}
    @contextmenu=${(event: Event) => event.preventDefault()}
  >
    ${isOnRig ? html`<wokwi-pushbutton inert .color=${colour} .pressed=${isLit}></wokwi-pushbutton>` : nothing}
    <span>${captions[name]}</span>
  </button>`;
}

/** It has the keys that the rig gives a code, and no others. */
export function remote(model: Model): TemplateResult {
  const { inputs } = model.state.setup;
  const keys = actions.filter((name) => inputs.some(({ kind, control }) => kind === 'remote' && control === name));
  return html`<figure class="remote">
    <div class="handset">${keys.map((name) => button(model, name, 'remote'))}</div>
    ${keys.includes('pause') ? html`<figcaption>For the list of games, press Pause and choose Games.</figcaption>` : nothing}
  </figure>`;
}

/** Only the buttons that the rig has. */
function player2(model: Model): TemplateResult | typeof nothing {
  const { inputs } = model.state.setup;
  const order: Button[] = ['left', 'up', 'down', 'right', 'b', 'a'];
  const wired = order.filter((name) => inputs.some(({ control }) => control === ofPlayer2(name)));
  if (wired.length === 0) return nothing;
  return html`<div class="player2" role="group" aria-label="Player 2">
    <span>Player 2</span>${wired.map((name) => button(model, name, 'board', ofPlayer2(name)))}
  </div>`;
}

export function deck(model: Model): TemplateResult {
  const { inputs, hasSpeaker, isVirtual } = model.state.setup;
  const has = (part: string, name: string): boolean =>
    inputs.some(({ kind, control }) => kind === part && control === name);
  const knobs = axes.filter((axis) => has('knob', axis));
  const buttons = (...names: Action[]): TemplateResult[] =>
    names.map((name) => button(model, name, has('button', name) ? 'board' : 'pad'));
  return html`<section class="deck" aria-label="Controller">
    <div class="cross">${buttons('up', 'left', 'right', 'down')}</div>
    <div class="middle">
      <div class="parts">
        ${knobs.map((axis) => knob(model, axis))}
        ${isVirtual && inputs.some(({ kind }) => kind === 'stick') ? joystick(model) : nothing}
        ${isVirtual && has('encoder', 'encoder') ? encoder(model) : nothing} ${has('tilt', 'x') ? tilt(model) : nothing}
        ${hasSpeaker ? html`<wokwi-buzzer inert .hasSignal=${model.isSounding}></wokwi-buzzer>` : nothing}
      </div>
      ${player2(model)}
      <div class="system">${buttons('pause', 'restart')}</div>
    </div>
    <div class="actions">${buttons('b', 'a')}</div>
  </section>`;
}

export function remoteAdvice({ state: { setup } }: Model): TemplateResult {
  const fix = setup.isVirtual
    ? html`Start with <code>--firmware arcade</code>.`
    : html`On an Uno, Nano or Mega, run <code>j5-arcade flash --firmware arcade</code>.`;
  return html`<p class="hint">The remote needs our sketch. ${fix}</p>`;
}
