import type { CommandContext } from '../../src/app/opening/open-board.js';
import type { AdapterName, VirtualUno } from '../../src/emulator/virtual-uno.js';
import { startVirtualUno } from '../../src/hosts/node/virtual-uno.js';
import { openBoard } from '../../src/link/connection/find-board.js';
import type { ToolContext } from '../../src/parts/setup/context.js';
import type { Rig } from '../../src/rig/rig.js';
import { openTool } from '../../src/tools/tool-context.js';
import { hostWith } from './host.js';
import { Person } from './person.js';

export interface Sitting<Result> {
  /** For a command that reads the saved rig. */
  readonly dataDir?: string;
  readonly firmware?: string;
  readonly adapter?: AdapterName;
  prepare?(uno: VirtualUno, person: Person): void;
  run(context: CommandContext): Promise<Result>;
}

/** Sits a person down at a stepped virtual Uno, which passes for a real board, and cleans up as a command does. */
export async function sitDown<Result>(wired: Rig, { dataDir = '', firmware, adapter, prepare, run }: Sitting<Result>) {
  const uno = await startVirtualUno({ rig: wired, firmware, adapter, pace: 'stepped' });
  const person = new Person(uno, wired);
  const cleanUps: (() => unknown)[] = [];
  const lifetime = {
    signal: new AbortController().signal,
    atEnd: (cleanUp: () => unknown) => cleanUps.unshift(cleanUp),
  };
  try {
    prepare?.(uno, person);
    const result = await uno.runUntilSettled(
      run({ host: hostWith(uno, dataDir), dialogue: person, lifetime }),
      900_000,
    );
    for (const cleanUp of cleanUps) await uno.runUntilSettled(Promise.resolve(cleanUp()));
    return { result, uno, person, ms: uno.clock.now(), transcript: person.transcript.join('\n') };
  } finally {
    await uno.stop();
  }
}

/** The same, with the board opened as `setup` opens it. */
export function sitThrough<Result>(
  talk: (tool: ToolContext) => Promise<Result>,
  wired: Rig,
  options: Omit<Sitting<Result>, 'run'> = {},
) {
  async function run(context: CommandContext): Promise<Result> {
    const board = await openBoard(context.host.ports, 'virtual', context.lifetime.signal);
    return talk(await openTool({ source: { provider: context.host.ports, isNamed: true }, board }, wired, context));
  }
  return sitDown(wired, { ...options, run });
}
