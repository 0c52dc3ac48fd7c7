// Going back a question. The talk is run again from its start, and every answer but the last is given for the user.
import { type Choice, type Dialogue, GoingBack } from '../core/dialogue.js';

interface Answer {
  readonly question: string;
  /** The names that were chosen, or the text that was typed. A watch has nothing that could be given again. */
  readonly words?: readonly string[];
}

/** A stretch of the talk that is passed over whole, unless the way back leads into it. */
interface Passage {
  ending?: { readonly at: number; readonly result: unknown };
}

const isAnswer = (entry: Answer | Passage | undefined): entry is Answer => entry !== undefined && 'question' in entry;

class History {
  /** The answer that was taken back last. */
  undone: Answer | undefined;
  readonly #entries: (Answer | Passage)[] = [];
  #at = 0;

  get isRetracing(): boolean {
    return this.#entries.findLastIndex(isAnswer) >= this.#at;
  }

  /** Gives whether there was an answer to take back. */
  goBack(): boolean {
    const last = this.#entries.findLastIndex(isAnswer);
    this.undone = this.#entries.findLast(isAnswer);
    this.#forgetFrom(Math.max(0, last));
    this.#at = 0;
    return last >= 0;
  }

  /** The earlier answer to this question, if the talk has come to it in the same way and `fits` it. */
  recall(question: string, fits: (words: readonly string[]) => boolean): readonly string[] | undefined {
    const entry = this.#entries[this.#at];
    const words = isAnswer(entry) && entry.question === question ? entry.words : undefined;
    if (!words || !fits(words)) return void this.#forgetFrom(this.#at);
    this.#at++;
    return words;
  }

  add(entry: Answer | Passage): void {
    this.#forgetFrom(this.#at);
    this.#at = this.#entries.push(entry);
  }

  async passage<Result>(work: () => Promise<Result>): Promise<Result> {
    const entry = this.#entries[this.#at];
    const passage: Passage = entry && !isAnswer(entry) ? entry : {};
    if (passage.ending) {
      this.#at = passage.ending.at;
      return passage.ending.result as Result;
    }
    if (passage === entry) this.#at++;
    else this.add(passage);
    const result = await work();
    this.#forgetFrom(this.#at);
    passage.ending = { at: this.#at, result };
    return result;
  }

  #forgetFrom(index: number): void {
    this.#entries.length = index;
    for (const entry of this.#entries) if (!isAnswer(entry) && (entry.ending?.at ?? 0) > index) delete entry.ending;
  }
}

function retracing(user: Dialogue, history: History): Dialogue {
  const undone = (question: string): readonly string[] | undefined =>
    history.undone?.question === question ? history.undone.words : undefined;

  async function chosen<Value>(
    question: string,
    choices: readonly Choice<Value>[],
    ask: () => Promise<Value[]>,
  ): Promise<Value[]> {
    const named = (name: string): Choice<Value> | undefined => choices.find((choice) => choice.name === name);
    const names = history.recall(question, (words) => words.every(named));
    if (names) return choices.filter(({ name }) => names.includes(name)).map(({ value }) => value);
    const values = await ask();
    history.add({ question, words: choices.filter(({ value }) => values.includes(value)).map(({ name }) => name) });
    return values;
  }

  const yesOrNo = [true, false].map((value) => ({ name: String(value), value }));
  return {
    isInteractive: user.isInteractive,
    say: (...text) => void (history.isRetracing || user.say(...text)),
    print: (...lines) => void (history.isRetracing || user.print(...lines)),
    show: (...picture) => void (history.isRetracing || user.show(...picture)),
    progressBar: () => user.progressBar(),
    confirmDestructive: (question) => user.confirmDestructive(question),
    confirm: async (question) =>
      (await chosen(question, yesOrNo, async () => [await user.confirm(question)])).includes(true),
    async choose<Value>(question: string, choices: readonly Choice<Value>[]) {
      return (await chosen(question, choices, async () => [await user.choose(question, choices)]))[0] as Value;
    },
    chooseMany(question, choices) {
      const ticked = choices.map((choice) => ({
        ...choice,
        checked: undone(question)?.includes(choice.name) ?? choice.checked,
      }));
      return chosen(question, choices, () => user.chooseMany(question, ticked));
    },
    async type(question, suggestion, read) {
      const [earlier] = history.recall(question, () => true) ?? [];
      if (earlier !== undefined) return read(earlier);
      const typed = await user.type(question, undone(question)?.[0] ?? suggestion, (text) => ({
        text,
        value: read(text),
      }));
      history.add({ question, words: [typed.text] });
      return typed.value;
    },
    async watch(text, done) {
      await user.watch(text, done);
      history.add({ question: '' });
    },
    remember: (work) => history.passage(work),
  };
}

/** Runs a talk in which the user can go back from any question to the one before. */
export async function withWayBack<Result>(
  user: Dialogue,
  talk: (dialogue: Dialogue) => Promise<Result>,
): Promise<Result> {
  const history = new History();
  const dialogue = retracing(user.withBackKey?.() ?? user, history);
  for (;;) {
    try {
      return await talk(dialogue);
    } catch (error) {
      if (!(error instanceof GoingBack)) throw error;
      if (!history.goBack()) user.say('This is the first question. Ctrl-C quits.');
    }
  }
}
