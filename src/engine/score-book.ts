/** The letters in a name that every display can show whole. */
export const longestName = 4;

export interface ScoreKey {
  readonly game: string;
  readonly classic: boolean;
  readonly table?: string;
}

export interface ScoreEntry {
  readonly name: string;
  readonly score: number;
}

/** A score that has been kept, and is waiting for its holder's name. */
export interface Ranking {
  /** 1 for the record. */
  readonly place: number;
  rename(name: string): void;
}

/** The high scores as the engine needs them. Every call answers at once: writing to disk comes later. */
export interface ScoreBook {
  best(key: ScoreKey): ScoreEntry | undefined;
  /** Keeps the score if it is among the best. With `isTime`, the lowest is best. */
  add(key: ScoreKey, entry: ScoreEntry, isTime: boolean): Ranking | undefined;
}
