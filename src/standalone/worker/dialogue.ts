import type { BoardDialogue } from '../../app/opening/open-board.js';
import type { Choice } from '../../core/dialogue.js';
import { ArcadeError } from '../../core/errors.js';
import { forPage } from '../advice.js';
import type { PageSide } from '../protocol.js';

export interface PageDialogue extends BoardDialogue {
  /** A question for yes or no, while play goes on. */
  offer(question: string, withdrawn: AbortSignal): Promise<boolean>;
  /** Shows what has been printed since the last question: a line or two as a notice, and more in a dialog. */
  showUnread(): Promise<void>;
}

const mostNoticeLines = 2;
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
    print(...given) {
      const lines = given.map(forPage);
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
    async showUnread() {
      if (printed.length > mostNoticeLines) await ask('Close this when you are ready.', [{ name: 'Close' }]);
      else page.log({ text: printed.splice(0).at(-1) ?? '', kind: 'notice' });
    },
    offer(question, withdrawn) {
      const withdraw = (): void => page.withdraw();
      withdrawn.addEventListener('abort', withdraw);
      return confirm(question, 1).finally(() => withdrawn.removeEventListener('abort', withdraw));
    },
  };
}
