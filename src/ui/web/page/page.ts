// First, so that a game's own styles come after the page's.
import './styles/frame.css';
import './styles/footer.css';
import './styles/displays.css';
import './styles/deck.css';
import './styles/panels.css';
import './styles/picker.css';
import { render } from 'lit';
import { yellow } from '../../../graphics/colour.js';
import type { LinkSample } from '../../../app/view.js';
import type { Update } from '../state.js';
import { app, waiting } from './app.js';
import { AudioPlayer } from './audio-player.js';
import type { Connect, Send } from './connection.js';
import { ignoreStrayDoubleClicks } from './double-click.js';
import { followGamepads } from './gamepad.js';
import { followKeyboard } from './keyboard.js';
import { withSample } from './link-plot.js';
import type { Choices, WholeState } from './model.js';

/** Draws the console in `root`, and takes the keyboard and gamepads for it. */
export function startPage(root: HTMLElement, connect: Connect): void {
  let state: WholeState | undefined;
  let isConnected = false;
  /** Why the console will not take this tab, if it has said. */
  let refusal: string | undefined;
  let linkHistory: readonly LinkSample[] = [];
  let choices: Choices = { hasSound: true, hasLetters: true, brush: yellow };
  let isDrawDue = false;

  const audioPlayer = new AudioPlayer(redraw);
  const post = connect({ received, lost });
  // Each message says which screen it was made on, and the console drops one that comes too late for that.
  const send: Send = (message) => post(JSON.stringify({ ...message, screen: state?.progress.screen }));

  function received(text: string): void {
    send({ type: 'ack' });
    const changes: Update = JSON.parse(text);
    if (!isConnected) linkHistory = [];
    // A connection's first update has every part.
    state = { ...state, ...changes } as WholeState;
    isConnected = true;
    if (changes.link) linkHistory = withSample(linkHistory, changes.link);
    if (changes.tune) audioPlayer.loop(changes.tune);
    if (changes.sound) audioPlayer.play(changes.sound);
    if (changes.game) document.title = `${changes.game.title} · j5-arcade`;
    redraw();
  }

  function lost(reason?: string): void {
    isConnected = false;
    refusal = reason;
    audioPlayer.loop([]);
    redraw();
  }

  function choose(changes: Partial<Choices>): void {
    choices = { ...choices, ...changes };
    audioPlayer.isOn = choices.hasSound;
    redraw();
  }

  function redraw(): void {
    if (!isDrawDue) requestAnimationFrame(draw);
    isDrawDue = true;
  }

  function draw(): void {
    isDrawDue = false;
    const model = state && {
      state,
      isConnected,
      refusal,
      isSounding: audioPlayer.isSounding,
      linkHistory,
      choices,
      send,
      choose,
    };
    render(model ? app(model) : waiting(refusal), root);
  }

  followKeyboard(() => state, send);
  ignoreStrayDoubleClicks(() => state?.progress.screen);
  followGamepads(send, () => state?.game.hasPlayer2 === true);
  // A key that comes up in another window is never reported to this one.
  addEventListener('blur', () => send({ type: 'release' }));
  redraw();
}
