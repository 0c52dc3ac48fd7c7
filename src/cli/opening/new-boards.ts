import { sleep } from '../../base/clock.js';
import type { PortInfo, PortProvider } from '../../base/port.js';
import { likelyBoards } from '../../board/usb-ids.js';

const lookEveryMs = 1500;

export interface NewBoardWatch {
  readonly provider: PortProvider;
  /** The ports that were there at the start, and have been tried. */
  readonly ports: readonly PortInfo[];
  readonly signal: AbortSignal;
  /** `gone` is aborted when that port goes away again. */
  onBoard(path: string, gone: AbortSignal): void;
}

/** Looks at the list of ports, opening none, and reports each board that is plugged in. */
export async function watchForBoards({ provider, ports, signal, onBoard }: NewBoardWatch): Promise<void> {
  const present = new Map(ports.map(({ path }) => [path, new AbortController()]));
  for (;;) {
    await sleep(provider.clock, lookEveryMs);
    const paths = signal.aborted ? [] : likelyBoards(await provider.list()).map(({ path }) => path);
    for (const [path, gone] of present) {
      if (paths.includes(path)) continue;
      present.delete(path);
      gone.abort();
    }
    if (signal.aborted) return;
    for (const path of paths.filter((other) => !present.has(other))) {
      const gone = new AbortController();
      present.set(path, gone);
      onBoard(path, gone.signal);
    }
  }
}
