export interface Target {
  atMost?: number;
  atLeast?: number;
  /** Printed after the verdict: the unmodified libraries' figure, or how it was measured. */
  note?: string;
}

const rounded = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 1 });

/** Prints one figure beside its target. A miss makes the benchmark exit with 1. */
export function report(what: string, value: number, unit: string, { atMost, atLeast, note }: Target = {}): void {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const limit = atMost ?? atLeast;
  const target = limit === undefined ? '' : `${atMost === undefined ? '>=' : '<='} ${rounded(limit)}`;
  const verdict = met ? target && `ok (${target})` : `MISSED (${target})`;
  if (!met) process.exitCode = 1;
  console.log(`${what.padEnd(58)} ${rounded(value).padStart(10)} ${unit.padEnd(9)} ${verdict} ${note ?? ''}`.trimEnd());
}

export function percentile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Runs a benchmark's body: the bundle is CommonJS, which has no top-level await. */
export function benchmark(body: () => Promise<void> | void): void {
  Promise.resolve()
    .then(body)
    .catch((error: unknown) => {
      console.error(error);
      process.exit(1);
    });
}
