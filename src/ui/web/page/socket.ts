import { fullStatus, socketPath } from '../state.js';
import type { Connect } from './connection.js';

const retryMs = 500;

/** A browser does not tell a page why its socket was refused, so the page asks. */
async function askWhy(): Promise<string | undefined> {
  try {
    const response = await fetch(socketPath);
    return response.status === fullStatus ? await response.text() : undefined;
  } catch {
    // Nothing is listening.
    return undefined;
  }
}

/** Tries again for as long as the console is away. */
export const connectBySocket: Connect = (listener) => {
  let socket: WebSocket;
  (function open() {
    socket = new WebSocket(`ws://${location.host}${socketPath}`);
    socket.addEventListener('message', ({ data }) => listener.received(data));
    socket.addEventListener('close', async () => {
      listener.lost(await askWhy());
      setTimeout(open, retryMs);
    });
  })();
  return (text) => socket.readyState === WebSocket.OPEN && socket.send(text);
};
