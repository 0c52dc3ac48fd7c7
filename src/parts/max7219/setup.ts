// The matrix's steps in `setup` and `doctor`.
import { black, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { runsSketch } from '../../link/dialect.js';
import type { DoctorContext, PartToolContext, SetupContext } from '../setup/context.js';
import { type DisplayQuestion, DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { askValue } from '../setup/questions.js';
import { findLatched } from '../setup/search/latched.js';
import { checkTestPicture, drawTestPicture, isShown, isWatched, testPictureWords } from '../setup/test-picture.js';
import { askWiring } from '../setup/wiring.js';
import type { Workbench } from '../setup/workbench.js';
import { flatPlace, matrixMount, type MatrixPart, moduleCount, moduleSide, rowCount } from './config.js';
import { wirings } from './driver.js';

const moduleSize = { width: moduleSide, height: moduleSide };
const advice = 'Check VCC and GND, that the wires go into the end marked DIN, and the numbers of modules and rows.';

/** Where these modules are if `guess` is right, in words such as "top left". */
function placeOf(guess: MatrixPart, ...modules: number[]): string {
  const mount = matrixMount(guess);
  const places = modules.map((module) => mount.indexOf(...flatPlace(guess, module, 0, 0)));
  const side = (length: number, positions: number[], near: string, far: string): string[] => {
    if (length === moduleSide) return [];
    if (positions.every((position) => position < moduleSide)) return [near];
    return positions.every((position) => position >= length - moduleSide) ? [far] : [];
  };
  const [xs, ys] = [places.map((at) => at % mount.width), places.map((at) => Math.floor(at / mount.width))];
  return [...side(mount.height, ys, 'top', 'bottom'), ...side(mount.width, xs, 'left', 'right')].join(' ');
}

/** Where on a module the line is, if `guess` is right, that `assumed` takes for the start of its top row. */
function lineOn(module: number, assumed: MatrixPart, guess: MatrixPart): string {
  const mount = matrixMount(guess);
  const pixels = Array.from(
    { length: moduleSide ** 2 },
    (_, at) => [at % moduleSide, Math.floor(at / moduleSide)] as const,
  );
  const placeOfLed = (x: number): number => {
    const led = wirings[assumed.wiring](x, 0).join();
    const [ownX, ownY] = pixels.find((pixel) => wirings[guess.wiring](...pixel).join() === led) ?? [0, 0];
    const at = mount.indexOf(...flatPlace(guess, module, ownX, ownY));
    return (Math.floor(at / mount.width) % moduleSide) * moduleSide + (at % moduleSide);
  };
  return whereIs(moduleSize, placeOfLed(0), placeOfLed(1));
}

async function askShape(context: SetupContext<MatrixPart>): Promise<Pick<MatrixPart, 'modules' | 'rows'>> {
  const { modules, rows } = await askValue(context, 'How many 8x8 modules are there in all?', '4', moduleCount);
  if (modules === 1) return { modules };
  const question = 'How many rows do they make? A single strip is 1, even if it stands on end.';
  const count = rows ?? (await askValue(context, question, '1', (field) => rowCount(field, modules)));
  return count > 1 ? { modules, rows: count } : { modules };
}

const walls = (['top', 'bottom'] as const).flatMap((firstRow) =>
  (['rows', 'serpentine'] as const).map((layout) => ({ layout, firstRow })),
);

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
  const moduleOf = (x: number, y: number): number =>
    Math.floor(y / moduleSide) * (frame.width / moduleSide) + Math.floor(x / moduleSide);
  const isRight = (index: number): boolean => moduleOf(index % frame.width, Math.floor(index / frame.width)) < modules;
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

/** MAX7219 datasheet, "Display-Test Register": every LED, whatever else is set. */
const displayTest = (isOn: boolean): number[] => [0x0f, Number(isOn)];

function askWires(
  context: SetupContext<MatrixPart>,
  modules: number,
): Promise<Pick<MatrixPart, 'data' | 'cs' | 'clock'>> {
  return askWiring(context, {
    title: 'matrix',
    terminals: { data: 'DIN', cs: 'CS', clock: 'CLK' },
    // The second is that of the LedControl library's examples, which kits copy.
    usual: [
      { data: 11, cs: 10, clock: 13 },
      { data: 12, cs: 10, clock: 11 },
    ],
    shares: ['data', 'clock'],
    ask: async (pins) => ({
      data: await pins.shared('data', 'DIN', 11),
      cs: await pins.one('CS', 10),
      clock: await pins.shared('clock', 'CLK', 13),
    }),
    looks: 'One whole module lights up.',
    search: (search, usual) =>
      findLatched(search, usual, { on: displayTest(true), off: displayTest(false), chainBytes: 2 * modules }),
  });
}

export async function findMatrix(context: SetupContext<MatrixPart>): Promise<MatrixPart> {
  const shape = await askShape(context);
  const assumed: MatrixPart = {
    ...(await askWires(context, shape.modules)),
    ...shape,
    wiring: 'fc16',
    input: 'left',
    brightness: 0,
    ...flat,
  };
  const guesses = mountings.flatMap((mounting) =>
    (['fc16', 'generic', 'parola', 'icstation'] as const).flatMap((wiring) =>
      (['right', 'left'] as const).flatMap((input) =>
        (assumed.rows ? walls : [{}]).map((wall): MatrixPart => ({ ...assumed, ...mounting, ...wall, wiring, input })),
      ),
    ),
  );
  const display = await context.drive(assumed);
  const lineInRow = (row: number) => () =>
    display.draw((frame) => frame.fillRect(0, row * moduleSide, moduleSide / 2, 1));
  const across = assumed.modules / (assumed.rows ?? 1);
  const ofWall: DisplayQuestion<MatrixPart>[] = [
    {
      question: 'Which side of the wall is lit?',
      show: () => display.draw((frame) => frame.fillRect(0, 0, frame.width, moduleSide)),
      seenIf: (guess) => `The ${placeOf(guess, 0, across - 1)}`,
    },
    {
      question: 'Now the line is on another module. Where on its module is it?',
      show: lineInRow(1),
      seenIf: (guess) => lineOn(across, assumed, guess),
    },
  ];
  const questions = new DisplayQuestions(context, advice);
  const part = await questions.narrow(guesses, [
    {
      question: 'Which module has a short line on it?',
      show: lineInRow(0),
      seenIf: (guess) => `The ${placeOf(guess, 0)} one`,
    },
    { question: 'Where on its module is the line?', show: lineInRow(0), seenIf: (guess) => lineOn(0, assumed, guess) },
    ...(assumed.rows ? ofWall : []),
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
