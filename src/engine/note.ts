/** One step of a sound or a tune. 0 hertz is a rest. */
export interface Note {
  readonly hertz: number;
  readonly ms: number;
}
