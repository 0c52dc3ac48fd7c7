import { pinName } from '../../boards/index.js';
import { sleep } from '../../core/clock.js';
import { blue, green, red } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { textPicture } from '../../graphics/text-picture.js';
import type { DoctorContext, ToolContext } from './context.js';

const unwatchedPictureMs = 1500;
const refreshMs = 20;
/** Above this many pixels each way a display has room for a thicker pen. */
const mostLeds = 24;
const inset = 4;

const penOf = ({ width, height }: Frame): number => (Math.min(width, height) > mostLeds ? 4 : 1);

/** No turn, flip, zigzag or swap of colours leaves it looking the same. */
export function drawTestPicture(frame: Frame): void {
  const { width, height } = frame;
  const pen = penOf(frame);
  const corner = pen > 1 ? inset : 0;
  const tall = height > 5 ? 5 : 3;
  frame.fillRect(corner, corner, pen, tall * pen, red);
  frame.fillRect(corner, corner, 3 * pen, pen, red);
  frame.fillRect(corner, corner + (tall >> 1) * pen, 2 * pen, pen, red);
  // An SH1106 that is driven as an SSD1306 loses the two columns at one side.
  if (pen > 1) return frame.strokeRect(0, 0, width, height);
  frame.fillRect(0, height - 1, width, 1, green);
  frame.set(width - 1, 0, blue);
}

export function testPictureWords(frame: Frame): string {
  if (penOf(frame) > 1) {
    return frame.depth === 'colour'
      ? 'a red F at the top left, inside a whole white frame, on black'
      : 'an F at the top left, inside a whole frame';
  }
  return frame.depth === 'colour'
    ? 'a red F at the top left, a blue dot at the top right and a green line along the bottom'
    : 'an F at the top left, a dot at the top right and a line along the bottom';
}

/** Whether anyone can say what a display shows. */
export const isWatched = ({ virtual, dialogue }: ToolContext): boolean =>
  virtual !== undefined || dialogue.isInteractive;

/** Whether the display shows this frame. The user is asked, unless it is the virtual Uno's. */
export async function isShown(context: DoctorContext, frame: Frame, question: string): Promise<boolean> {
  const { bench, dialogue, virtual, id, title } = context;
  await sleep(bench.clock, refreshMs);
  if (!virtual) {
    context.show(title, frame);
    return dialogue.confirm(question);
  }
  const picture = virtual.look(id);
  return picture !== undefined && textPicture(picture, 1).join() === textPicture(frame, 1).join();
}

/** The doctor's check of any display. Gives whether the picture was seen to be right. */
export async function checkTestPicture<Config>(
  config: Config,
  context: DoctorContext<Config>,
  hint = '',
): Promise<boolean> {
  const { bench, findings, title, board, ownPins } = context;
  const frame = await (await context.drive(config)).draw(drawTestPicture);
  const words = testPictureWords(frame);
  if (!isWatched(context)) {
    findings.note(title, `it should now show ${words}.${hint} With no terminal, nobody was asked.`);
    await sleep(bench.clock, unwatchedPictureMs);
    return false;
  }
  if (await isShown(context, frame, `Does it show ${words}?`)) {
    findings.pass(title, 'it shows the test picture.');
    return true;
  }
  const wires = ownPins.map(({ part, pin }) => `${part.replace('pins', 'data')} on ${pinName(board, pin)}`);
  findings.fail(
    title,
    `the test picture is wrong. If it is dark, check its power and its wires: ${wires.join(', ')}. ` +
      'If it is turned, mirrored, scrambled or in other colours, run "j5-arcade setup".',
  );
  return false;
}
