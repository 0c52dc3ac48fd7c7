// What the page's Files panel asks of the running console.
import { startReplay } from '../../app/begin.js';
import type { ArcadeConsole } from '../../app/console.js';
import { messageOf } from '../../core/errors.js';
import { parseRig } from '../../rig/read.js';
import { decodeReplay, encodeReplay } from '../../store/replay.js';

export interface FilesService {
  /** Takes in a score or a save that another tab, or the user, has stored. */
  reread(path: string): Promise<void>;
  /** What is wrong with a rig file, if anything. */
  rigProblem(bytes: Uint8Array, fileName: string): string | undefined;
  /** Of the games played since this console started. Undefined if there were none. */
  replay(): Uint8Array | undefined;
  playReplay(bytes: Uint8Array): Promise<void>;
}

export const filesService = (running: () => ArcadeConsole | undefined): FilesService => ({
  async reread(path) {
    await (path.startsWith('scores/') ? running()?.scores.refresh() : running()?.saves.reread(path));
  },
  rigProblem(bytes, fileName) {
    try {
      return void parseRig(bytes, fileName);
    } catch (error) {
      return messageOf(error);
    }
  },
  replay() {
    const recording = running()?.engine.recording ?? [];
    return recording.length > 0 ? encodeReplay(recording) : undefined;
  },
  async playReplay(bytes) {
    const arcade = running();
    if (!arcade) return;
    const recording = decodeReplay(bytes);
    for (const { game } of recording) await arcade.engine.catalogue.load(game);
    startReplay(arcade, recording);
  },
});
