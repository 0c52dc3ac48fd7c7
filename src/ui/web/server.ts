import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import type { ViewedConsole } from '../../app/input.js';
import { mostMessageBytes } from '../../app/messages.js';
import { type Clock, wallClock } from '../../core/clock.js';
import { isOurs, listen, loopback, serveFiles } from './site.js';
import { fullStatus, socketPath } from './state.js';
import { Tabs } from './tabs.js';

export interface WebServerOptions {
  /** Default: 8080 or the next free one. 0 lets the system choose. */
  readonly port?: number;
  /** The built page. */
  readonly folder: string;
  readonly clock?: Clock;
  /** Hears of a failure in something that a page asked for. The console carries on. */
  readonly onError: (error: unknown) => void;
}

export interface WebServer extends Pick<Tabs, 'refresh' | 'sound'> {
  readonly url: string;
  close(): Promise<void>;
}

const mostTabs = 16;
const fullNotice = `The console is already open in ${mostTabs} tabs, which is the most it takes. Close one, and this page carries on.`;
const mostMessagesASecond = 500;
/** RFC 6455, section 7.4.1. */
const policyViolation = 1008;

/** Counts messages, and says whether each is within the rate. */
function rateLimit(clock: Clock): () => boolean {
  let second = { startMs: clock.now(), count: 0 };
  return () => {
    if (clock.now() - second.startMs >= 1000) second = { startMs: clock.now(), count: 0 };
    return ++second.count <= mostMessagesASecond;
  };
}

function refusalOf(request: IncomingMessage, tabCount: number): number | undefined {
  if (!isOurs(request) || request.headers.origin === undefined) return 403;
  if (request.url !== socketPath) return 404;
  return tabCount >= mostTabs ? fullStatus : undefined;
}

function refuse(socket: Duplex, status: number): void {
  socket.on('error', () => socket.destroy());
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
}

export async function startWebServer(arcade: ViewedConsole, options: WebServerOptions): Promise<WebServer> {
  const { folder, clock = wallClock, onError } = options;
  const sockets = new WebSocketServer({ noServer: true, maxPayload: mostMessageBytes });
  const http = createServer(serveFiles(folder, () => (sockets.clients.size >= mostTabs ? fullNotice : undefined)));
  const tabs = new Tabs(arcade, onError);

  function welcome(socket: WebSocket): void {
    const tab = tabs.join((text) => socket.send(text));
    const isWithinRate = rateLimit(clock);
    const dismiss = (reason: string): void => {
      tab.leave();
      socket.close(policyViolation, reason);
    };
    socket.on('close', tab.leave).on('error', tab.leave);
    socket.on('message', (data, isBinary) => {
      if (!isWithinRate()) dismiss(`More than ${mostMessagesASecond} messages a second`);
      else if (isBinary || !tab.receive(data.toString())) dismiss('Not a control message');
    });
  }

  http.on('upgrade', (request, socket, head) => {
    const status = refusalOf(request, sockets.clients.size);
    if (status) refuse(socket, status);
    else sockets.handleUpgrade(request, socket, head, welcome);
  });
  const port = await listen(http, options.port);
  http.on('error', onError);

  return {
    url: `http://${loopback}:${port}/`,
    refresh: () => tabs.refresh(),
    sound: (notes) => tabs.sound(notes),
    close() {
      for (const socket of sockets.clients) socket.terminate();
      return new Promise((resolve) => http.close(() => resolve()).closeAllConnections());
    },
  };
}
