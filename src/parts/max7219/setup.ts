// The matrix's steps in `setup` and `doctor`.
import { black, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { runsSketch } from '../../link/dialect.js';
import { Mount } from '../common/mount.js';
import type { DoctorContext, PartToolContext, SetupContext } from '../setup/context.js';
import { DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { askValue, PinQuestions } from '../setup/questions.js';
import { checkTestPicture, drawTestPicture, isShown, isWatched, testPictureWords } from '../setup/test-picture.js';
import type { Workbench } from '../setup/workbench.js';
import { matrixMount, type MatrixPart, moduleCount, moduleSide } from './config.js';
import { wirings } from './driver.js';

const moduleSize = { width: moduleSide, height: moduleSide };
const advice = 'Check VCC and GND, that the wires go into the end marked DIN, and the number of modules.';

function firstModuleEnd(guess: MatrixPart): string {
  if (guess.modules === 1) return 'The only one';
  const mount = matrixMount(guess);
  const place = mount.indexOf(guess.input === 'left' ? 0 : guess.modules * moduleSide - 1, 0);
  if (mount.width > moduleSide) return place % mount.width < moduleSide ? 'The left one' : 'The right one';
  return place < moduleSide ** 2 ? 'The top one' : 'The bottom one';
}

/** Where in its module the LED is, if `guess` is right, that `assumed` takes for column x of the top row. */
function placeInModule(x: number, assumed: MatrixPart, guess: MatrixPart): number {
  const led = wirings[assumed.wiring](x, 0).join();
  const places = Array.from(
    { length: moduleSide ** 2 },
    (_, at) => [at % moduleSide, Math.floor(at / moduleSide)] as const,
  );
  const [flatX, flatY] = places.find((place) => wirings[guess.wiring](...place).join() === led) ?? [0, 0];
  return new Mount(moduleSize, guess).indexOf(flatX, flatY);
}

const shortLatchWords = {
  trying: 'Now the same picture with short latches, a quicker way to send it that not every module takes.',
  question: (frame: Frame): string => `Does it show ${testPictureWords(frame)} again, and nothing else?`,
};

/** Our sketch is quick without them, and one module has next to nothing to gain. */
const gainsFromShortLatches = ({ modules }: MatrixPart, { link }: Workbench): boolean =>
  !runsSketch(link) && modules > 1;

/** The test picture on that many modules, and its negative on the rest. */
const rightOn = (modules: number) => (frame: Frame) => {
  drawTestPicture(frame);
  const isRight = (index: number): boolean =>
    Math.max(index % frame.width, Math.floor(index / frame.width)) < modules * moduleSide;
  frame.pixels.set(frame.pixels.map((colour, index) => ((colour !== black) === isRight(index) ? white : black)));
};

/** Draws the test picture with short latches, so that any which the chips pass over leaves a wrong row in sight. */
export async function drawWithShortLatches(part: MatrixPart, { drive }: PartToolContext<MatrixPart>): Promise<Frame> {
  await (await drive({ ...part, shortLatches: false })).draw(rightOn(0));
  const display = await drive({ ...part, shortLatches: true });
  // A refresh goes in whole words, and would put the picture right while the user was looking at it.
  display.isRefreshed = false;
  // A module at a time, since only a small change gives the latches of under a word that play does.
  for (let modules = 0; modules < part.modules; modules++) await display.draw(rightOn(modules));
  return display.draw(drawTestPicture);
}

/** For a matrix that is known to be right with whole words. */
async function offerShortLatches(part: MatrixPart, context: SetupContext<MatrixPart>): Promise<MatrixPart> {
  const { bench, dialogue, virtual, id } = context;
  if (!gainsFromShortLatches(part, bench)) return part;
  dialogue.say(shortLatchWords.trying);
  const frame = await drawWithShortLatches(part, context);
  virtual?.look(id);
  if (!(await dialogue.confirm(shortLatchWords.question(frame)))) {
    dialogue.say('Nothing is broken. Your modules will be sent pictures in the usual way.');
    return part;
  }
  return { ...part, shortLatches: await dialogue.confirm('Use short latches, for quicker play?') };
}

export async function findMatrix(context: SetupContext<MatrixPart>): Promise<MatrixPart> {
  const pins = new PinQuestions(context, 'matrix');
  const assumed: MatrixPart = {
    data: await pins.shared('data', 'DIN', 11),
    cs: await pins.one('CS', 10),
    clock: await pins.shared('clock', 'CLK', 13),
    modules: await askValue(context, 'How many 8x8 modules are in the row?', '4', moduleCount),
    wiring: 'fc16',
    input: 'left',
    brightness: 0,
    ...flat,
  };
  const guesses = mountings.flatMap((mounting) =>
    (['fc16', 'generic', 'parola', 'icstation'] as const).flatMap((wiring) =>
      (['right', 'left'] as const).map((input): MatrixPart => ({ ...assumed, ...mounting, wiring, input })),
    ),
  );
  const display = await context.drive(assumed);
  const show = (): Promise<unknown> => display.draw((frame) => frame.fillRect(0, 0, moduleSide / 2, 1));
  const questions = new DisplayQuestions(context, advice);
  const part = await questions.narrow(guesses, [
    { question: 'Which module has a short line on it?', show, seenIf: firstModuleEnd },
    {
      question: 'Where on its module is the line?',
      show,
      seenIf: (guess) => whereIs(moduleSize, placeInModule(0, assumed, guess), placeInModule(1, assumed, guess)),
    },
  ]);
  return offerShortLatches(await questions.confirm(part), context);
}

export async function checkMatrix(part: MatrixPart, context: DoctorContext<MatrixPart>): Promise<void> {
  const { bench, dialogue, findings } = context;
  const isInRig = part.shortLatches ?? false;
  const hint = isInRig ? ' If it does not, try the rig without "shortLatches".' : '';
  // Whole words first, to tell a fault in the wiring from chips that refuse short latches.
  if (!(await checkTestPicture(isWatched(context) ? { ...part, shortLatches: false } : part, context, hint))) return;
  if (isInRig ? runsSketch(bench.link) : !gainsFromShortLatches(part, bench)) return;

  dialogue.say(shortLatchWords.trying, '      ');
  const frame = await drawWithShortLatches(part, context);
  const isRight = await isShown(context, frame, shortLatchWords.question(frame));
  const title = 'Short latches';
  if (isRight && isInRig) findings.pass(title, 'the matrix takes them.');
  else if (isRight)
    findings.note(title, 'the matrix takes them. For quicker play, add "shortLatches: true" to it in the rig.');
  else if (isInRig) findings.fail(title, 'the picture is wrong only with them. Take "shortLatches" out of the rig.');
  else findings.note(title, 'the matrix does not take them, and the rig rightly does without.');
}
