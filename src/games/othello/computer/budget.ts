export interface Limits {
  /** How many positions to look at. Unlike time, this gives the same move on every computer. */
  readonly nodes?: number;
  readonly isOutOfTime?: () => boolean;
}

/** Unwinds a search that has reached a limit. */
export class OutOfBudget extends Error {}

const nodesPerCheck = 1024;

export class Budget {
  nodes = 0;
  #nextCheck = nodesPerCheck;
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  spend(nodes: number): void {
    this.nodes += nodes;
    if (this.nodes >= this.#nextCheck) this.#check();
  }

  #check(): void {
    this.#nextCheck = this.nodes + nodesPerCheck;
    if (this.nodes >= (this.#limits.nodes ?? Infinity) || this.#limits.isOutOfTime?.()) throw new OutOfBudget();
  }
}
