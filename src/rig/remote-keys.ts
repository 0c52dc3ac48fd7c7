import type { IrPart } from './rig.js';

/** The 21-key remote of many starter kits. In Minesweeper, `a` digs and `b` flags. */
export const defaultRemoteKeys: IrPart['keys'] = {
  up: 0x00ff629d, // VOL+
  down: 0x00ff02fd, // play
  left: 0x00ff22dd, // seek back
  right: 0x00ffc23d, // seek forward
  a: 0x00ffe01f, // down arrow
  b: 0x00ffa857, // VOL-
  restart: 0x00ff906f, // up arrow
};
