// The bar's buttons for the board. Only the page may show the browser's port chooser; the worker opens the port.
import { html, nothing, render } from 'lit';
import { messageOf } from '../../core/errors.js';
import { type ChosenPort, haveSameIds, type Serial, type SerialPort } from '../../hosts/browser/web-serial.js';
import type { BoardState, StartOptions } from '../protocol.js';
import type { PageContext } from './tools.js';

const noWebSerial =
  'This browser has no Web Serial, so it cannot reach a real board. Open the page in Chrome or Edge on a computer. The virtual board works here.';
const notSecure =
  'A browser lets a page reach a board only from a file or from an https address. Save this page, and open the file. The virtual board works here.';
const noneChosen =
  'No board was chosen. If yours was not in the list, try a cable that carries data. A clone may need the CH340 driver.';

export class BoardControls {
  #port: SerialPort | undefined;
  #state: BoardState | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly context: Pick<PageContext, 'worker' | 'log'>,
    private readonly serial: Serial | undefined,
  ) {
    for (const event of ['starting', 'change']) context.worker.addEventListener(event, () => this.#render());
    for (const name of ['connect', 'disconnect'])
      serial?.addEventListener(name, (event) => void this.#follow(serial, event));
    this.#render();
  }

  show(state: BoardState): void {
    this.#state = state;
    this.#render();
  }

  /** Keeps the worker's options true for its next start. A board that has been plugged in again is a new port. */
  async #follow(serial: Serial, { target }: Event): Promise<void> {
    const { worker } = this.context;
    const ports = await serial.getPorts();
    const { real } = worker.options;
    if (!real) return;
    const alike = ports.filter((port) => haveSameIds(port.getInfo(), real.chosen));
    this.#port = alike.find((port) => port === this.#port) ?? alike.find((port) => port === target);
    const place = alike.findIndex((port) => port === this.#port);
    worker.options = { ...worker.options, real: { ...real, chosen: { ...real.chosen, place } } };
  }

  async #choose(): Promise<{ port: SerialPort; chosen: ChosenPort; isNew: boolean } | undefined> {
    const { serial } = this;
    const tell = (text: string): undefined => void this.context.log.add({ text, kind: 'notice' });
    if (!serial) return tell(isSecureContext ? noWebSerial : notSecure);
    try {
      const granted = await serial.getPorts();
      // No filter, since a clone may have any USB ids.
      const port = await serial.requestPort();
      const ids = port.getInfo();
      const alike = (await serial.getPorts()).filter((other) => haveSameIds(other.getInfo(), ids));
      return { port, chosen: { ...ids, place: alike.indexOf(port) }, isNew: !granted.includes(port) };
    } catch (error) {
      if (error instanceof DOMException && error.name === 'NotFoundError') return tell(noneChosen);
      return tell(`The browser will not let this page use a serial port: ${messageOf(error)}`);
    }
  }

  async #connect(isToFlash: boolean): Promise<void> {
    const { worker } = this.context;
    const choice = await this.#choose();
    if (!choice) return;
    const { port, chosen, isNew } = choice;
    const { real } = worker.options;
    const flashing = isToFlash ? { connectsAnyway: real !== undefined && port === this.#port } : undefined;
    this.#port = port;
    // The browser had forgotten the board that was unplugged. The console is looking for it, and now can see it.
    if (real && isNew && !flashing && haveSameIds(real.chosen, chosen))
      worker.options = { ...worker.options, real: { chosen } };
    else await worker.start({ real: { chosen, flashing } });
  }

  #render(): void {
    const { worker } = this.context;
    const { isStarting } = worker;
    const state = isStarting ? undefined : this.#state;
    const isReal = worker.options.real !== undefined;
    const button = (name: string, act: () => Promise<void>): unknown =>
      html`<button class="option" ?disabled=${isStarting} @click=${act}>${name}</button>`;
    const firmware = (name: string, value: StartOptions['firmware']): unknown =>
      html`<button
        class="option"
        aria-pressed=${this.#state?.firmware === value}
        ?disabled=${isStarting}
        @click=${() => this.#state?.firmware === value || worker.start({ firmware: value })}
      >
        ${name}
      </button>`;
    render(
      html`${!isReal || state?.isLost ? button('Connect a board', () => this.#connect(false)) : nothing}
        ${isReal ? button('Disconnect', () => worker.start({ real: undefined })) : nothing}
        ${button('Flash a board', () => this.#connect(true))}
        <span class="board-state" role="status">${state?.words}</span>
        ${isReal || !this.#state?.hasChoice ? nothing : [firmware('our sketch', 'arcade'), firmware('stock firmware', 'stock')]}`,
      this.root,
    );
  }
}
