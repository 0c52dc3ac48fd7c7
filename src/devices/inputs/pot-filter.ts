export const fullCounts = 1023;
// Noise of 4 counts either way must move nothing.
const noiseCounts = 8;
const endCounts = 12;
// Firmata samples every 19 ms. An unconnected pin can lie still for a moment, so trust takes a longer rest to earn.
const restSamples = { trusted: 4, restless: 5, unproven: 12 } as const;
const samplesUntilRestless = 160;
// A hand turns a knob smoothly and one way. Anything quicker is followed when it comes to rest.
const turnSamples = 4;
const mostTurnCounts = 150;
const leastStraightness = 0.6;
const jumpCounts = 30;

const spread = (samples: readonly number[]): number => Math.max(...samples) - Math.min(...samples);
const stepsOf = (samples: readonly number[]): number[] =>
  samples.slice(1).map((counts, at) => counts - (samples[at] ?? 0));

/** Turns a pot's readings into a steady position, and ignores a pin that never rests. */
export class PotFilter {
  #samples: number[] = [];
  #trust: keyof typeof restSamples = 'unproven';
  #samplesSinceRest = 0;
  #counts: number | undefined;

  /** From 0 to 1, or undefined until the pot has first been seen at rest. */
  get position(): number | undefined {
    if (this.#counts === undefined) return undefined;
    if (this.#counts <= endCounts) return 0;
    return this.#counts >= fullCounts - endCounts ? 1 : this.#counts / fullCounts;
  }

  /** It has not rested for three seconds, and is being ignored until it does. */
  get isRestless(): boolean {
    return this.#samplesSinceRest >= samplesUntilRestless && this.#trust !== 'trusted';
  }

  read(counts: number): void {
    this.#samples = [...this.#samples.slice(1 - restSamples.unproven), counts];
    const recent = this.#samples.slice(-restSamples[this.#trust]);
    if (recent.length === restSamples[this.#trust] && spread(recent) <= noiseCounts) {
      this.#trust = 'trusted';
      this.#samplesSinceRest = 0;
      this.#follow(Math.round(recent.reduce((sum, sample) => sum + sample) / recent.length));
    } else if (this.#trust === 'trusted' && this.#isBeingTurned()) {
      this.#follow(counts);
    } else if (++this.#samplesSinceRest >= samplesUntilRestless && this.#trust === 'trusted') {
      this.#trust = 'restless';
    }
  }

  #follow(counts: number): void {
    if (this.#counts === undefined || Math.abs(counts - this.#counts) > noiseCounts) this.#counts = counts;
  }

  #isBeingTurned(): boolean {
    const steps = stepsOf(this.#samples);
    const jitters = steps.some((step, at) => {
      const before = steps[at - 1] ?? 0;
      return step * before < 0 && Math.min(Math.abs(step), Math.abs(before)) > jumpCounts;
    });
    const latest = steps.slice(1 - turnSamples);
    const travel = latest.reduce((sum, step) => sum + Math.abs(step), 0);
    const progress = Math.abs(latest.reduce((sum, step) => sum + step, 0));
    const isSmooth = latest.every((step) => Math.abs(step) <= mostTurnCounts);
    const hasKeptMoving = latest.every((step) => step !== 0);
    return !jitters && isSmooth && hasKeptMoving && progress > noiseCounts && progress >= leastStraightness * travel;
  }
}
