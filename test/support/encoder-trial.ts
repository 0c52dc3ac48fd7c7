// An encoder turned to and fro at 20 clicks a second, with its contacts bouncing, while every display is kept busy.
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { Desk, type DeskOptions, rigOf } from './desk.js';
import { seeded, speckles } from './frames.js';

export interface Trial {
  /** The rig's parts besides the encoder, as YAML. */
  readonly beside: string;
  readonly encoder: string;
  readonly firmware: string;
  readonly adapter?: DeskOptions['adapter'];
  readonly clicks: number;
  readonly seed?: number;
}

const clickMs = 50;
const bounceMs = 5;
const longestRun = 12;
const frameMs = 16;

/** Every other second, only one pixel or one colour changes, which packs shows and long fills as closely as they go. */
function drawOn(desk: Desk, count: number, seed: number): void {
  for (const name of desk.parts.displays.keys()) {
    const isQuick = Math.floor(count / 60) % 2 === 1;
    desk.show(name, (frame) => {
      if (!isQuick) return speckles(seed + count)(frame);
      const isFilled = name === 'tft';
      frame.fillRect(0, 0, isFilled ? frame.width : 1, isFilled ? frame.height : 1, count % 2 ? 0xff0000 : 0x0000ff);
    });
  }
}

/** Gives the clicks that were made and those that were heard, in order, and the displays whose last picture was wrong. */
export async function turnToAndFro({ beside, encoder, firmware, adapter, clicks, seed = 1 }: Trial) {
  const rig = rigOf(`${beside}\nencoder: ${encoder}`);
  const desk = await Desk.start(rig, { firmware: firmwareFile(firmware, '.', rig.board), adapter, seed });
  try {
    const { uno } = desk;
    await desk.settle();
    await uno.run(50);
    uno.faults.bounce(bounceMs);
    const random = seeded(seed);
    const made: number[] = [];
    for (let way = 1; made.length < clicks; way = -way) {
      const run = Math.min(clicks - made.length, 1 + Math.floor(random() * longestRun));
      uno.turnEncoder(way * run, 1000 / clickMs);
      made.push(...Array<number>(run).fill(way));
    }
    const frames = Math.ceil((clicks * clickMs + 200) / frameMs);
    for (let count = 0; count < frames; count++) {
      drawOn(desk, count, seed);
      await uno.run(frameMs);
    }
    await desk.settle();
    const spoilt = [...desk.parts.displays.keys()].filter((name) => !desk.showsItsPicture(name));
    return { made, heard: desk.clicks, notices: desk.notices, spoilt };
  } finally {
    await desk.stop();
  }
}

/** How many of the clicks that were made are not among those heard, in their order, and how many more were heard. */
export function mistakesIn({ made, heard }: { made: readonly number[]; heard: readonly number[] }): number {
  let shared = Array<number>(heard.length + 1).fill(0);
  for (const turn of made) {
    const next = [0];
    heard.forEach((other, at) =>
      next.push(other === turn ? (shared[at] ?? 0) + 1 : Math.max(next[at] ?? 0, shared[at + 1] ?? 0)),
    );
    shared = next;
  }
  return made.length + heard.length - 2 * (shared.at(-1) ?? 0);
}
