import type { ArcadeConsole } from '../../app/console.js';
import { boards } from '../../boards/index.js';
import { runsSketch } from '../../link/dialect.js';
import type { BoardState, PageSide } from '../protocol.js';

function stateOf({ uno, setup: { connection, rig } }: ArcadeConsole): BoardState {
  const { link, path } = connection;
  const firmware = runsSketch(link) ? 'arcade' : 'stock';
  const hasChoice = boards[rig.board].firmware.arcade !== undefined;
  const state = { firmware, hasChoice, isLost: !link.isUp } as const;
  if (uno) return { ...state, words: `The ${uno.title} runs${hasChoice ? '' : ' stock firmware'}` };
  if (!link.isUp) return { ...state, words: `Waiting for the board on ${path}` };
  const rate = link.dialect.baudRate ? ` at ${link.dialect.baudRate.toLocaleString('en')} baud` : '';
  return { ...state, words: `On ${path}: ${firmware === 'arcade' ? 'our sketch' : 'Firmata'}${rate}` };
}

/** Keeps the page's bar told which board is in use. */
export function reportBoard(arcade: ArcadeConsole, page: PageSide): void {
  const report = (): void => page.board(stateOf(arcade));
  arcade.setup.connection.on('lost', report).on('back', report);
  report();
}
