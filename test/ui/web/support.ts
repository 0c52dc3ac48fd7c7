import { once } from 'node:events';
import { WebSocket } from 'ws';
import { VirtualInputs } from '../../../src/app/virtual-inputs.js';
import { SteppedClock } from '../../../src/core/clock.js';
import { keyMap } from '../../../src/engine/control-map.js';
import { Frame } from '../../../src/graphics/frame.js';
import { packageFile } from '../../../src/hosts/node/package-files.js';
import { startWebServer } from '../../../src/ui/web/server.js';
import { rigFrom } from '../../support/rigs.js';

export const pageFolder = packageFile('dist', 'web');

const rig = rigFrom(`
buttons: { a: 2, b: 3 }
pots: { x: A0, y: A1 }
ir: { pin: 7, keys: { a: 00FF629D } }
`);

/** A console that only notes what is done to it. */
export class NotingConsole {
  readonly calls: unknown[][] = [];
  readonly clock = new SteppedClock();
  readonly pixels = new Frame({ width: 8, height: 8, depth: 'colour' });
  /** Each source and the action that it holds. */
  readonly held = new Set<string>();
  readonly shown = {
    setup: {
      isVirtual: true,
      displays: [{ id: 'pixels' }, { id: 'oled' }, { id: 'web' }],
      games: [{ name: 'pong', title: 'Pong', modes: ['Two players', 'Computer'] }],
    },
    game: { keys: keyMap([{ keys: ['u'], command: { type: 'undo' } }]), canPaint: false },
    listings: [],
    progress: { status: 'first', board: 'COM3', firmware: 'stock' },
  };
  statesTaken = 0;

  readonly controls = {
    hold: (source, action, isDown) => {
      this.held[isDown ? 'add' : 'delete'](`${source}: ${action}`);
      this.calls.push(['hold', action, isDown]);
    },
    tap: this.#noting('tap'),
    command: this.#noting('command'),
  };
  readonly engine = {
    games: [
      { name: 'pong', modes: [{}, {}] },
      { name: 'unlisted', viewCommands: ['dig', 'flag'] },
    ],
    catalogue: { listing: () => undefined, ready: (name) => this.engine.games.find((game) => game.name === name) },
    click: this.#noting('click'),
    phase: 'naming',
    screen: 7,
    scene: { choose: this.#noting('choose') },
    navigation: { open: ({ name }, mode) => void this.calls.push(['play', name, mode]) },
  };
  readonly parts = {
    displays: new Map([
      ['pixels', { pokes: { set: this.#noting('paint', 'pixels'), clear: this.#noting('clearPokes') } }],
    ]),
  };
  uno? = {
    setButton: this.#noting('press', 'board'),
    sendRemote: this.#noting('sendRemote'),
    setPot: this.#noting('turnPot'),
    setJoystick: this.#noting('tiltJoystick'),
  };
  readonly virtualInputs = new VirtualInputs(
    { ...rig, ...rigFrom('joystick: { x: A2, y: A3 }') },
    this.clock,
    () => this.uno,
  );

  get view() {
    this.statesTaken++;
    return { ...this.shown, displays: [{ id: 'pixels', picture: this.pixels, fullLevel: 255 }] };
  }

  #noting(...call: string[]) {
    return (...args) => void this.calls.push([...call, ...args]);
  }
}

/** The page's end of the socket. It answers updates only when told to. */
export class Tab {
  readonly updates: Record<string, unknown>[] = [];
  readonly socket: WebSocket;
  readonly closed: Promise<{ code: number; reason: string }>;

  constructor(url: string) {
    this.socket = new WebSocket(new URL('socket', url), { origin: new URL(url).origin });
    this.socket.on('message', (data) => this.updates.push(JSON.parse(String(data))));
    this.closed = new Promise((resolve) =>
      this.socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
    );
  }

  static async open(url: string): Promise<Tab> {
    const tab = new Tab(url);
    await once(tab.socket, 'message');
    return tab;
  }

  /** Resolves when the server has dealt with these, and all that it sent before then has arrived. */
  async say(...messages: unknown[]): Promise<void> {
    for (const message of messages) this.socket.send(JSON.stringify(message));
    this.socket.ping();
    await Promise.race([once(this.socket, 'pong'), this.closed]);
  }
}

/** Gives a function that serves a console on a free port until the test ends. */
export function servers() {
  const started: { close(): Promise<void> }[] = [];
  afterEach(() => Promise.all(started.splice(0).map((server) => server.close())));
  return async (options = {}, console = new NotingConsole()) => {
    const errors: unknown[] = [];
    const onError = (error) => errors.push(error);
    const server = await startWebServer(console, {
      port: 0,
      folder: pageFolder,
      clock: console.clock,
      onError,
      ...options,
    });
    started.push(server);
    return { server, console, errors, port: Number(new URL(server.url).port), open: () => Tab.open(server.url) };
  };
}
