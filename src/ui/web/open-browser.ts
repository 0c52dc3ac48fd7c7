import { spawn } from 'node:child_process';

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
