const mostRemembered = 500;

/** The lines that have been entered, and where among them the user is looking. */
export class History {
  readonly #lines: string[] = [];
  /** How far back the line on view is from, and what was being typed before going there. */
  #stepsBack = 0;
  #draft = '';

  /** The oldest first. */
  constructor(earlier: readonly string[] = []) {
    for (const line of earlier) this.add(line);
  }

  get lines(): readonly string[] {
    return this.#lines;
  }

  add(line: string): void {
    if (line.trim() !== '' && line !== this.#lines.at(-1)) this.#lines.push(line);
    if (this.#lines.length > mostRemembered) this.#lines.shift();
    this.leave();
  }

  /** The next step back starts from the newest line. */
  leave(): void {
    this.#stepsBack = 0;
  }

  /** The line to show in place of `typed`, or undefined if there is none that way. */
  step(direction: 'back' | 'on', typed: string): string | undefined {
    const stepsBack = this.#stepsBack + (direction === 'back' ? 1 : -1);
    if (stepsBack < 0 || stepsBack > this.#lines.length) return undefined;
    if (this.#stepsBack === 0) this.#draft = typed;
    this.#stepsBack = stepsBack;
    return this.#lines[this.#lines.length - stepsBack] ?? this.#draft;
  }
}
