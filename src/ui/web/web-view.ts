import { spawn } from 'node:child_process';
import type { ArcadeConsole } from '../../app/console.js';
import { startWebServer, type WebServer } from './server.js';
import { keepUpToDate } from './tabs.js';

/** The program that opens an address in the usual browser, and its arguments. None of them goes through a shell. */
export function openerFor(platform: NodeJS.Platform, url: string): [program: string, args: string[]] {
  if (platform === 'win32') return ['rundll32', ['url.dll,FileProtocolHandler', url]];
  return [platform === 'darwin' ? 'open' : 'xdg-open', [url]];
}

/** Opens the page if it can. The address has been printed, so a machine with no browser loses nothing. */
export function openBrowser(url: string): void {
  if (process.env['BROWSER'] === 'none') return;
  const [program, args] = openerFor(process.platform, url);
  spawn(program, args, { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}

export interface WebViewOptions {
  readonly web?: boolean;
  readonly webPort?: number;
  /** The built page. */
  readonly folder: string;
  /** Left out when nobody is at a terminal. */
  readonly openBrowser?: (url: string) => void;
}

/**
 * Serves the browser view: at once if the options ask for it, and otherwise from the moment that a game with a view of
 * its own is played. Gives the way to stop.
 */
export async function serveWebView(
  arcade: ArcadeConsole,
  { web, webPort, folder, openBrowser }: WebViewOptions,
): Promise<() => Promise<void>> {
  const { engine } = arcade;
  const { display, print, onFailure } = arcade.setup;
  const hasOwnView = (): boolean => engine.game?.view !== undefined;
  let serving: Promise<WebServer | undefined> | undefined;

  async function serve(): Promise<WebServer> {
    const server = await startWebServer(arcade, { port: webPort, folder, onError: onFailure });
    keepUpToDate(server, arcade);
    print(`The browser view is at ${server.url}`);
    // Somebody who plays on the rig's own displays has no need of a window in the way.
    if (display === 'web' || (hasOwnView() && engine.playedOn === 'web')) openBrowser?.(server.url);
    return server;
  }

  /** The game is on the terminal too, so it goes on without a page that nobody asked for. */
  function serveUnasked(): void {
    if (hasOwnView()) serving ??= serve().catch((error: unknown) => void onFailure(error));
  }

  if (web || webPort !== undefined || display === 'web') serving = serve();
  serveUnasked();
  await serving;
  arcade.on('tick', serveUnasked);
  return async () => {
    arcade.off('tick', serveUnasked);
    await (await serving)?.close();
  };
}
