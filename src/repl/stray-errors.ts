import type { Cancel, Clock } from '../core/clock.js';
import type { PromptHost } from './host.js';

const periodMs = 10_000;
const mostInPeriod = 3;

export interface StrayErrorOptions extends Pick<PromptHost, 'onUncaught'> {
  readonly clock: Clock;
  describe(error: unknown): string;
  report(text: string): void;
}

/** Keeps errors in timers, listeners and promises from ending the process. Repeats are counted, not shown. */
export function catchStrayErrors({ onUncaught, clock, describe, report }: StrayErrorOptions): Cancel {
  const shown = new Set<string>();
  let hiddenCount = 0;
  let cancelPeriod: Cancel | undefined;

  function endPeriod(): void {
    cancelPeriod = undefined;
    shown.clear();
    if (hiddenCount > 0) report(`${hiddenCount} more like that. clearInterval stops a timer.`);
    hiddenCount = 0;
  }

  function onError(error: unknown): void {
    cancelPeriod ??= clock.after(periodMs, endPeriod);
    const text = describe(error);
    if (shown.has(text) || shown.size >= mostInPeriod) {
      hiddenCount++;
    } else {
      shown.add(text);
      report(text);
    }
  }

  const stopListening = onUncaught(onError);
  return () => {
    cancelPeriod?.();
    stopListening();
  };
}
