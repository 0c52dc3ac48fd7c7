// Counts a display's frames inside the page.
import type { Page } from 'playwright-core';
import type { LinkSample } from '../src/app/view.js';

/** Every paint begins with a clear, which this makes visible to a MutationObserver. */
export function markPaints(): void {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    this.canvas.toggleAttribute('data-paints');
    clearRect.apply(this, area);
  };
}

/** How many a second the board has shown whole, how many pictures reach the page, and how many it paints. */
export function frameRates(
  page: Page,
  display: string,
  seconds: number,
): Promise<{ whole: number; received: number; painted: number }> {
  return page.evaluate(
    async ({ seconds, display }) => {
      const times = { received: [] as number[], painted: [] as number[] };
      const samples: LinkSample[] = [];
      // Every update is parsed once.
      const { parse } = JSON;
      JSON.parse = (text: string) => {
        if (text.includes(`"${display}":`)) times.received.push(performance.now());
        const update = parse(text);
        if (update?.link) samples.push(update.link);
        return update;
      };
      const observer = new MutationObserver(() => times.painted.push(performance.now()));
      observer.observe(document.querySelector('.stage canvas') ?? document, { attributeFilter: ['data-paints'] });
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      JSON.parse = parse;
      observer.disconnect();
      const rate = (list: number[]): number => ((list.length - 1) * 1000) / ((list.at(-1) ?? 0) - (list[0] ?? 0));
      const [first, last] = [samples[0], samples.at(-1)];
      const whole = first && last ? (1000 * (last.frames - first.frames)) / (last.atMs - first.atMs) : NaN;
      return { whole, received: rate(times.received), painted: rate(times.painted) };
    },
    { seconds, display },
  );
}
