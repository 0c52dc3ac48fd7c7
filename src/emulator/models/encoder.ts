// A mechanical encoder of the EC11 kind, as on a KY-040 module: two contacts to ground, and a switch in the shaft.
import type { EncoderPart } from '../../parts/encoder/encoder.js';
import { CYCLES_PER_MS } from '../timeline.js';
import type { Breadboard, Model } from './model.js';

/** Which contacts are closed, going clockwise. It rests at the first, and the kind with twice the clicks at the third too. */
const TRACK = [
  { a: false, b: false },
  { a: true, b: false },
  { a: true, b: true },
  { a: false, b: true },
] as const;
/** Makers promise 2 or 3 ms. A contact chatters only at the edge of its track, so never until the next edge. */
const LONGEST_BOUNCE_MS = 5;
const MOST_BOUNCE_SHARE = 0.5;
/** Each edge comes early or late by up to this share of the time between two. */
const UNEVENNESS = 0.1;

export class RotaryEncoder implements Model {
  #place = 0;
  /** When the turns that have been asked for so far will be over. */
  #restCycle = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: EncoderPart,
  ) {
    const { buttons } = breadboard;
    for (const contact of ['a', 'b'] as const)
      buttons.addOnPin(`encoder ${contact}`, { pin: part[contact], pull: 'internal' });
    if (part.press !== undefined) buttons.addOnPin('a', { pin: part.press, pull: 'internal' });
  }

  turn(clicks: number, clicksPerSecond: number): void {
    const { timeline, random } = this.breadboard;
    const edgesPerClick = this.part.cycle === 'half' ? 2 : 4;
    const gapMs = 1000 / clicksPerSecond / edgesPerClick;
    const edges = Math.abs(clicks) * edgesPerClick;
    const startCycle = Math.max(timeline.cycles, this.#restCycle);
    this.#restCycle = startCycle + edges * gapMs * CYCLES_PER_MS;
    const schedule = (edge: number): void => {
      if (edge === edges) return;
      const place = edge + 0.5 + UNEVENNESS * (2 * random.fraction() - 1);
      timeline.at(Math.round(startCycle + place * gapMs * CYCLES_PER_MS), () => {
        this.#cross(Math.sign(clicks), Math.min(LONGEST_BOUNCE_MS, MOST_BOUNCE_SHARE * gapMs));
        schedule(edge + 1);
      });
    };
    schedule(0);
  }

  #cross(way: number, longestBounceMs: number): void {
    this.#place = (this.#place + way + TRACK.length) % TRACK.length;
    for (const [contact, isClosed] of Object.entries(TRACK[this.#place] ?? {}))
      this.breadboard.buttons.set(`encoder ${contact}`, isClosed === true, longestBounceMs);
  }
}
