import { ArcadeError } from '../../base/errors.js';
import type { Dialogue } from '../workbench/dialogue.js';

/** What the doctor has found, printed as it is found. */
export class Findings {
  failures = 0;

  constructor(private readonly dialogue: Dialogue) {}

  pass(subject: string, detail: string): void {
    this.dialogue.say(`${subject}: ${detail}`, 'ok    ');
  }

  /** Worth knowing, but nothing is broken. */
  note(subject: string, detail: string): void {
    this.dialogue.say(`${subject}: ${detail}`, 'note  ');
  }

  /** `detail` ends with the fix. */
  fail(subject: string, detail: string): void {
    this.failures++;
    this.dialogue.say(`${subject}: ${detail}`, 'FAIL  ');
  }

  /** Runs a check in which an ArcadeError is a failure, and gives undefined if there was one. */
  async attempt<Result>(subject: string, check: () => Promise<Result> | Result): Promise<Result | undefined> {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof ArcadeError)) throw error;
      this.fail(subject, error.message);
      return undefined;
    }
  }
}
