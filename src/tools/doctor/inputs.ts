import type { Pin } from '../../boards/profile.js';
import { every, sleep } from '../../core/clock.js';
import { columns } from '../../core/columns.js';
import type { Turn } from '../../core/controls.js';
import { listed } from '../../core/text.js';
import { runsSketch } from '../../link/dialect.js';
import { PotFilter } from '../../parts/common/pot-filter.js';
import { logicRail, type Rail } from '../../parts/common/wires.js';
import type { Findings, ToolContext } from '../../parts/setup/context.js';
import { Parts } from '../../rig/parts.js';
import { inputsOf, partsOf, type Rig } from '../../rig/rig.js';

const handsOffMs = 1500;
const sampleMs = 19;
/** More presses than this, while nobody is meant to touch it, are not a slip of the hand. */
const mostStrayPresses = 2;
const leastTurnCounts = 200;
const leastTilt = 0.2;
const joystickCentre = { least: 312, most: 712 };

/** One of the rig's inputs, and what it has done so far. */
export interface Watched {
  readonly title: string;
  readonly where: string;
  reading(): string;
  hasBeenUsed(): boolean;
  /** What is wrong with it, to judge by a time in which nobody touched it, and the fix. */
  fault(): string | undefined;
}

class WatchedButton implements Watched {
  #isDown = false;
  #presses = 0;

  constructor(
    readonly title: string,
    readonly where: string,
    private readonly resistorFix: string,
  ) {}

  moved(isDown: boolean): void {
    this.#isDown = isDown;
    this.#presses += Number(isDown);
  }

  reading = (): string => (this.#isDown ? 'pressed' : 'let go');
  hasBeenUsed = (): boolean => this.#presses > 0;

  fault(): string | undefined {
    if (this.#presses > mostStrayPresses) return `it presses itself. ${this.resistorFix}`;
    if (!this.#isDown) return undefined;
    return `it is stuck down. On a button with four legs, use two at opposite corners. ${this.resistorFix}`;
  }
}

class WatchedPot implements Watched {
  readonly #filter = new PotFilter();
  #counts: number | undefined;
  #reading = 'no reading';
  #least = Infinity;
  #most = -Infinity;

  constructor(
    readonly title: string,
    readonly where: string,
    readonly pin: Pin,
    private readonly isSprung: boolean,
    private readonly rail: Rail,
  ) {}

  /** `counts` is from 0 to 1023, and `raw` is as the board gave it. */
  read(counts: number, raw: { counts: number; of: number }): void {
    this.#reading = `${raw.counts} of ${raw.of}`;
    this.#filter.read(counts);
    this.#counts = counts;
    this.#least = Math.min(this.#least, counts);
    this.#most = Math.max(this.#most, counts);
  }

  reading = (): string => this.#reading;
  hasBeenUsed = (): boolean => this.#most - this.#least >= leastTurnCounts;

  fault(): string | undefined {
    const fix = `Check that ${this.isSprung ? 'it' : 'its middle leg'} goes to ${this.where}, and that it has both ${this.rail} and GND.`;
    if (this.#counts === undefined || this.#filter.position === undefined)
      return `it never rests, like a floating pin. ${fix}`;
    const isOffCentre = this.#counts < joystickCentre.least || this.#counts > joystickCentre.most;
    return this.isSprung && isOffCentre ? `it rests at ${this.reading()}, far from the middle. ${fix}` : undefined;
  }
}

class WatchedEncoder implements Watched {
  #position = 0;
  #clicks = 0;

  constructor(
    readonly title: string,
    readonly where: string,
  ) {}

  clicked(turn: Turn): void {
    this.#position += turn;
    this.#clicks++;
  }

  reading = (): string => `at ${this.#position}`;
  hasBeenUsed = (): boolean => this.#clicks > 0;
  fault = (): string | undefined =>
    this.#clicks > mostStrayPresses ? 'it turns by itself. Check its wires, and that it has GND.' : undefined;
}

class WatchedTilt implements Watched {
  readonly #positions: number[] = [];

  constructor(
    readonly title: string,
    readonly where: string,
  ) {}

  moved(position: number | undefined): void {
    if (position !== undefined) this.#positions.push(position);
  }

  reading = (): string => this.#positions.at(-1)?.toFixed(2) ?? 'no reading';
  hasBeenUsed = (): boolean => this.#positions.some((at, _, [first = at]) => Math.abs(at - first) >= leastTilt);
  fault = (): string | undefined =>
    this.#positions.length > 0 ? undefined : 'no reading comes. Check its four wires.';
}

function table(inputs: readonly Watched[]): string[] {
  return columns(
    inputs.map((input) => [input.title, input.where, input.reading().padEnd(12), input.hasBeenUsed() ? 'works' : '']),
  ).map((row) => `      ${row}`);
}

/** Where there is no room for them all, those that have answered give way. */
export function liveTable(inputs: readonly Watched[], rows: number): string[] {
  if (inputs.length <= rows) return table(inputs);
  const waiting = inputs.filter((input) => !input.hasBeenUsed());
  const kept = [...new Set([...waiting, ...inputs])].slice(0, Math.max(0, rows - 1));
  const summary = `      ${inputs.length - waiting.length} of ${inputs.length} work so far.`;
  return [...table(inputs.filter((input) => kept.includes(input))), summary];
}

async function tryEach(
  findings: Findings,
  { dialogue, virtual }: ToolContext,
  inputs: readonly Watched[],
): Promise<void> {
  virtual?.workEverything();
  const tip = inputs.some((input) => input instanceof WatchedTilt) ? ', tip the board each way' : '';
  const knob = inputs.some((input) => input instanceof WatchedEncoder) ? 'knob' : 'pot';
  const request = `Press each button${tip} and turn each ${knob}, then press Enter. `;
  // A row is left spare, since some terminals copy a screen that is cleared from the top into their history.
  await dialogue.watch((rows) => [...liveTable(inputs, rows - 2), request].join('\n'));
  const unused = inputs.filter((input) => !input.hasBeenUsed());
  if (unused.length === 0) return findings.pass('Inputs', 'every one answers.');
  const names = listed(
    unused.map(({ title, where }) => `${title.toLowerCase()} (${where})`),
    'and',
  );
  if (!(await dialogue.confirm(`Nothing came from ${names}. Did you try ${unused.length > 1 ? 'them' : 'it'}?`))) {
    return findings.note('Inputs', `${unused.length} of ${inputs.length} were not tried.`);
  }
  for (const { title, where } of unused) {
    findings.fail(title, `nothing comes from ${where}. Check its wires, or run "j5-arcade setup" to find where it is.`);
  }
}

export async function checkInputs(findings: Findings, tool: ToolContext, rig: Rig): Promise<void> {
  const { bench, dialogue } = tool;
  const buttons = new Map<string, WatchedButton>();
  const pots: WatchedPot[] = [];
  const tilts = new Map<string, WatchedTilt>();
  const encoders: WatchedEncoder[] = [];
  for (const input of inputsOf(rig)) {
    const { kind, title, where, part, control } = input;
    if ('pin' in input) pots.push(new WatchedPot(title, where, input.pin, kind === 'stick', logicRail(rig.board)));
    else if (input.kind === 'encoder') encoders.push(new WatchedEncoder(title, where));
    else if (input.kind === 'tilt') tilts.set(`${part} ${control}`, new WatchedTilt(title, where));
    else if (kind !== 'remote' || runsSketch(bench.link)) {
      buttons.set(`${part} ${control}`, new WatchedButton(title, where, input.fix));
    }
  }
  const inputs: Watched[] = [...buttons.values(), ...pots, ...encoders, ...tilts.values()];
  if (inputs.length === 0) return;

  // The pots are not listened to, but judged here from their raw readings.
  const components = new Parts(
    await bench.johnnyFive(dialogue.say),
    rig,
    {
      button: (part, name, isDown) => buttons.get(`${part} ${name}`)?.moved(isDown),
      axis: (name, position, part) => tilts.get(`${part} ${name}`)?.moved(position),
      click: (turn) => encoders.forEach((encoder) => encoder.clicked(turn)),
    },
    partsOf(rig).filter(({ type }) => type.inputs),
  );
  const stopSampling = every(bench.clock, sampleMs, () => {
    for (const pot of pots) {
      const [counts, raw] = [bench.counts(pot.pin), bench.reading(pot.pin)];
      if (counts !== undefined && raw) pot.read(counts, raw);
    }
  });
  try {
    if (dialogue.isInteractive) dialogue.say('Hands off the buttons and pots for a moment...', '      ');
    await sleep(bench.clock, handsOffMs);
    // Readings from a board that has gone would look perfectly steady.
    await bench.send(() => {});
    const working = inputs.filter((input) => {
      const fault = input.fault();
      if (fault) findings.fail(`${input.title} on ${input.where}`, fault);
      return !fault;
    });
    if (working.length === inputs.length) findings.pass('Inputs', 'none is stuck or floating.');
    if (working.length === 0) return;
    if (dialogue.isInteractive) await tryEach(findings, tool, working);
    else for (const row of table(working)) dialogue.say(row);
  } finally {
    stopSampling();
    components.close();
  }
}
