// Loads a game that nobody has vouched for. All of its code runs in QuickJS, and only checked data comes out.
import { printable } from '../core/text.js';
import type { Game } from '../engine/game.js';
import { Mistake, type Place } from '../own-games/mistakes.js';
import { loadSprigGame } from '../sprig/game.js';
import { isSprigGame, sprigName } from '../sprig/header.js';
import { limits } from './limits.js';
import { loadOurs } from './own-game.js';

export { pictureImport } from '../own-games/inline-picture.js';
export { confinedWork, doConfinedWork, type WorkOrder, type WorkResult } from './work.js';

/** Something for an editor to mark. Lines and columns count from 1, and are left out if it is about the whole file. */
export interface Problem {
  /** An error stops the game, and is thrown too. After a warning, play goes on. */
  readonly severity: 'error' | 'warning';
  readonly line?: number;
  readonly column?: number;
  readonly message: string;
}

export interface GameText {
  /** A game with no name of its own is named after it. If it ends in `.ts`, the text is TypeScript. */
  readonly fileName: string;
  readonly text: string;
  /** Takes the place of the game's own name, which its scores and saves are kept under. */
  readonly name?: string;
  /** Hears of each problem, while the game loads and whenever it is played. */
  onProblem?(problem: Problem): void;
}

/** A game in our format or in Sprig's. What it throws, now or in play, is a `Mistake` that is ready to print. */
export async function loadConfinedGame({ fileName, text: given, name, onProblem }: GameText): Promise<Game> {
  const text = given.replace(/^\ufeff/, '');
  const tell = (severity: Problem['severity'], { line, column }: Place, message: string): void =>
    onProblem?.({ severity, line, column, message: message.split('\n').map(printable).join('\n') });
  const failed = (mistake: Mistake): Mistake => (tell('error', mistake.place, mistake.reason), mistake);

  if (text.length > limits.fileCharacters) {
    const message = `A game may have at most ${limits.fileCharacters / 1e6} MB. Take something out.`;
    throw failed(new Mistake({ path: fileName }, message));
  }
  if (!isSprigGame(text)) {
    return loadOurs(
      { fileName, text, name },
      { failed, onWarning: (place, message) => tell('warning', place, message) },
    );
  }
  return loadSprigGame({
    name: name ?? sprigName(fileName),
    code: text,
    explain(fault, goesOn) {
      const lines = text.split('\n', fault.line ?? 0);
      // A bracket that is never closed is found after the last line.
      const line = lines.length || undefined;
      const place = {
        path: fileName,
        line,
        column: line === fault.line ? fault.column : undefined,
        text: lines.at(-1),
      };
      tell(goesOn ? 'warning' : 'error', place, fault.message);
      return new Mistake(place, fault.message, fault);
    },
  }) as Promise<Game>;
}
