import type { BoardDialogue } from '../../app/opening/open-board.js';
import type { Choice } from '../../core/dialogue.js';
import { ArcadeError } from '../../core/errors.js';
import type { PageSide } from '../protocol.js';

export interface PageDialogue extends BoardDialogue {
  /** A question for yes or no, while play goes on. */
  offer(question: string, withdrawn: AbortSignal): Promise<boolean>;
}

const yesOrNo = [{ name: 'Yes' }, { name: 'No' }];

/** The questions that opening a board raises, asked in the page. What was printed just before one is shown with it. */
export function pageDialogue(page: PageSide): PageDialogue {
  let printed: string[] = [];
  function ask(text: string, choices: readonly Omit<Choice<never>, 'value'>[], usual = 0): Promise<number | undefined> {
    const lines = printed;
    printed = [];
    return page.ask({ lines, text, usual, choices: choices.map(({ name, description }) => ({ name, description })) });
  }
  const confirm = async (question: string, usual?: number): Promise<boolean> =>
    (await ask(question, yesOrNo, usual)) === 0;
  return {
    isInteractive: true,
    print(...lines) {
      printed.push(...lines);
      page.log({ text: lines.join('\n').trim(), kind: 'output' });
    },
    progressBar: () => ({
      show: (label, fraction) => page.progress({ label, fraction }),
      end: () => page.progress(undefined),
    }),
    confirm: (question) => confirm(question),
    confirmDestructive: (question) => confirm(question, 1),
    async choose(question, choices) {
      const choice = choices[(await ask(question, choices)) ?? -1];
      if (!choice) throw new ArcadeError('Nothing was chosen.');
      return choice.value;
    },
    offer(question, withdrawn) {
      const withdraw = (): void => page.withdraw();
      withdrawn.addEventListener('abort', withdraw);
      return confirm(question, 1).finally(() => withdrawn.removeEventListener('abort', withdraw));
    },
  };
}
