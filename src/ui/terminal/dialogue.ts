import { createInterface, type Key } from 'node:readline';
import type { DisplayView } from '../../app/view.js';
import { type Dialogue, GoingBack, type ProgressBar } from '../../core/dialogue.js';
import { messageOf } from '../../core/errors.js';
import type { Lifetime } from '../../core/lifetime.js';
import { printable } from '../../core/text.js';
import { Palette } from './palette.js';
import { colourModeOf, panelOf, PanelPainter } from './panel.js';
import { stylesFor } from './styles.js';
import { wrapped } from './text.js';

const redrawMs = 100;
const barColumns = 30;
const plainSteps = 4;
const pageSize = 16;
/** With a question below it, a picture still fits 80x24. */
const largestPanel = { columns: 80, rows: 11 };

// Loaded at the first question, so that a game which asks none does not wait for it.
const prompts = () => import('@inquirer/prompts');

function pictureRows({ id, picture, look }: Omit<DisplayView, 'fullLevel'>, palette: Palette): string[] {
  // A NeoPixel's colours arrive dimmed to fit the power budget.
  const fullLevel = picture.pixels.reduce(
    (most, colour) => Math.max(most, colour >> 16, (colour >> 8) & 0xff, colour & 0xff),
    1,
  );
  const display = { id, look, picture, fullLevel };
  const panel = stylesFor(picture, colourModeOf(display, palette.hasColour))
    .map((style) => panelOf(display, style))
    .find(({ columns, rows }) => columns <= largestPanel.columns && rows <= largestPanel.rows);
  return panel ? new PanelPainter(palette).rowsOf(panel) : [];
}

function refusal(read: (text: string) => unknown, text: string): string | true {
  try {
    read(text);
    return true;
  } catch (error) {
    return messageOf(error);
  }
}

/** A bar that is redrawn in place on a terminal, and a line each quarter elsewhere. */
function progressBar(output: NodeJS.WriteStream): ProgressBar {
  let shown = '';
  let isLineOpen = false;
  return {
    show(label, fraction) {
      const steps = output.isTTY ? 100 : plainSteps;
      const percent = (Math.floor(fraction * steps) * 100) / steps;
      const bar = '#'.repeat(Math.floor((percent * barColumns) / 100)).padEnd(barColumns, '.');
      const line = `${label} [${bar}] ${String(percent).padStart(3)}%`;
      if (line === shown) return;
      shown = line;
      isLineOpen = output.isTTY === true && fraction < 1;
      output.write(`${output.isTTY ? '\r' : ''}${line}${isLineOpen ? '' : '\n'}`);
    },
    end() {
      if (isLineOpen) output.write('\n');
    },
  };
}

export function terminalDialogue(
  terminal: Pick<NodeJS.Process, 'stdin' | 'stdout' | 'env'>,
  lifetime: Lifetime,
  hasBackKey = false,
): Dialogue {
  const { stdin, stdout, env } = terminal;
  const { signal } = lifetime;
  const context = { input: stdin, output: stdout, signal };
  const palette = new Palette(stdout.isTTY ? env : { NO_COLOR: '1' });
  const keysHelpTip = (keys: [key: string, action: string][]): string =>
    [...keys.map((words) => words.join(' ')), 'Esc back'].join(' • ');
  const theme = hasBackKey ? { style: { keysHelpTip } } : {};
  const print = (lines: readonly string[]): void => void (signal.aborted || stdout.write(`${lines.join('\n')}\n`));

  /** Calls back if Escape is pressed, until it is stopped. */
  function onBackKey(goBack: () => void): () => void {
    const listener = (_: unknown, key?: Key): void => void (hasBackKey && key?.name === 'escape' && goBack());
    stdin.on('keypress', listener);
    return () => void stdin.off('keypress', listener);
  }

  async function ask<Answer>(
    prompt: (all: Awaited<ReturnType<typeof prompts>>, given: typeof context) => Promise<Answer>,
  ): Promise<Answer> {
    const all = await prompts();
    const withdrawn = new AbortController();
    const withdraw = (): void => withdrawn.abort();
    signal.throwIfAborted();
    const given = { ...context, signal: withdrawn.signal, clearPromptOnDone: false };
    // A question that is left by the way back is wiped, so that it does not seem still to be asked.
    const stopListening = onBackKey(() => ((given.clearPromptOnDone = true), withdraw()));
    signal.addEventListener('abort', withdraw);
    try {
      return await prompt(all, given);
    } catch (error) {
      if (withdrawn.signal.aborted && !signal.aborted) throw new GoingBack();
      // Otherwise a prompt rejects only at Ctrl-C or the end of input.
      lifetime.quit();
      throw error;
    } finally {
      stopListening();
      signal.removeEventListener('abort', withdraw);
    }
  }

  async function watch(text: (rows: number) => string, done?: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const reader = createInterface({ input: stdin, output: stdout, terminal: true });
    const redraw = (): void => {
      // The cursor cannot go back over rows that have left the screen.
      const shown = text(stdout.rows || Infinity);
      if (reader.getPrompt() === shown) return;
      reader.setPrompt(shown);
      reader.prompt(true);
    };
    const timer = setInterval(redraw, redrawMs);
    const giveUp = (): void => lifetime.quit();
    redraw();
    let isGoingBack = false;
    let stopListening = (): void => {};
    const ending = await new Promise<string>((resolve) => {
      stopListening = onBackKey(() => ((isGoingBack = true), resolve('\n')));
      reader
        .on('line', () => resolve(''))
        .on('SIGINT', giveUp)
        .on('close', giveUp);
      done?.addEventListener('abort', () => resolve('\n'));
      void lifetime.ended.then(() => resolve('\n'));
    });
    clearInterval(timer);
    stopListening();
    reader.off('close', giveUp).close();
    stdout.write(ending);
    signal.throwIfAborted();
    if (isGoingBack) throw new GoingBack();
  }

  return {
    isInteractive: Boolean(stdin.isTTY && stdout.isTTY),
    say(text, lead = '') {
      const rows = wrapped(printable(text), (stdout.columns || Infinity) - lead.length);
      print(rows.map((row, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + row));
    },
    print: (...lines) => print(lines.map(printable)),
    progressBar: () => progressBar(stdout),
    show: (id, picture, look) => print(pictureRows({ id, picture, look }, palette)),
    confirm: (message) => ask(({ confirm }, given) => confirm({ message }, given)),
    confirmDestructive: async (message) =>
      (await prompts()).confirm({ message, default: false }, context).catch(() => false),
    choose: (message, choices) => ask(({ select }, given) => select({ message, choices, pageSize, theme }, given)),
    chooseMany: (message, choices) =>
      ask(({ checkbox }, given) => checkbox({ message, choices, pageSize, theme }, given)),
    type: (message, suggestion, read) =>
      ask(({ input }, given) =>
        input({ message, default: suggestion, validate: (text) => refusal(read, text) }, given),
      ).then(read),
    watch,
    withBackKey: () => terminalDialogue(terminal, lifetime, true),
  };
}
