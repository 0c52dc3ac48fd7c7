// Modules that look alike differ in inversion, colour order and offsets. Each is found by asking what is seen.
import { ArcadeError } from '../../core/errors.js';
import { green, red, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { sketchNeeded } from '../../link/sketch/features.js';
import { Mount, type Mounting } from '../common/mount.js';
import type { SetupContext } from '../setup/context.js';
import { DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { askScreenWires, type SpiScreen } from '../setup/screen-wires.js';
import { plainModule, sizeName, type TftKind, tftKinds, type TftOffsets, type TftPart } from './config.js';

const advice = 'Check its power, its backlight (LED or BLK) and each of its wires, and its size.';

/** Of the modules on sale, as [colstart, rowstart] in Adafruit's library and TFT_eSPI. The commonest come first. */
// prettier-ignore
const knownOffsets: Readonly<Record<string, readonly (readonly [number, number])[]>> = {
  '160x128': [[0, 0], [2, 1]],
  '128x128': [[2, 3], [2, 1], [0, 32], [0, 0]],
  '160x80': [[26, 1], [24, 0], [0, 0]],
  '240x240': [[0, 0], [0, 80]],
};

const offsetsOf = (kind: TftKind): TftOffsets[] =>
  (knownOffsets[sizeName(kind)] ?? []).map(([columnOffset, rowOffset]) => ({ columnOffset, rowOffset }));

function drawFrame(frame: Frame): void {
  frame.strokeRect(0, 0, frame.width, frame.height, white);
  frame.fillRect(frame.width / 2 - 12, frame.height / 2 - 12, 24, 24, red);
}

function drawBar(frame: Frame): void {
  frame.strokeRect(0, 0, frame.width, frame.height, white);
  frame.fillRect(0, 0, frame.width / 3, 10, green);
}

function barIf(mounting: Mounting): string {
  const mount = new Mount({ width: 2, height: 2 }, mounting);
  return whereIs(mount, mount.indexOf(0, 0), mount.indexOf(1, 0));
}

type Colours = Pick<TftPart, 'order' | 'invert'>;

/** What becomes of a red square on black, sent as to the plain module. */
function squareIf(plain: Colours, { order, invert }: Colours): string {
  const isSwapped = order !== plain.order;
  if (invert === plain.invert) return `A ${isSwapped ? 'blue' : 'red'} square on black`;
  return `A ${isSwapped ? 'yellow' : 'light blue'} square on white`;
}

const screen: SpiScreen = {
  title: 'TFT',
  labels: { clock: ['SCK', 'SCL'], data: ['SDA', 'MOSI'], dc: ['DC', 'A0'] },
  // The second is that of Adafruit's example, and the third is for a module with no CS.
  usual: [
    { clock: 13, data: 11, dc: 9, cs: 10, reset: 8 },
    { clock: 13, data: 11, dc: 8, cs: 10, reset: 9 },
    { clock: 13, data: 11, dc: 9, reset: 8 },
    { clock: 13, data: 11, dc: 9, cs: 10 },
  ],
  // ST7735 datasheet: SLPOUT, DISPON and DISPOFF. They show whatever its memory holds.
  signal: { on: [[0x11], [0x29]], off: [0x28], waitMs: 130 },
  looks: 'It shows specks or an old picture for a moment.',
  async askOwn(pins) {
    const cs = await pins.ask('CS', ' ("none" if it has no CS.)', 10, (field, reader) => reader.optional(field));
    // Only a reset can make a module with no CS count its bits afresh.
    const reset = await (cs === undefined ? pins.one('RES', 8) : pins.optional('RES'));
    return { ...(cs !== undefined && { cs }), ...(reset !== undefined && { reset }) };
  },
};

async function findOffsets(context: SetupContext<TftPart>, part: TftPart): Promise<TftOffsets> {
  for (const offsets of offsetsOf(part)) {
    await (await context.drive({ ...part, ...offsets })).draw(drawFrame);
    context.virtual?.look(context.id);
    const question = 'Is there a thin white line round the very edge, on all four sides, with no specks beyond it?';
    if (await context.dialogue.confirm(question)) return offsets;
  }
  throw new ArcadeError(
    `It is not one of the ${sizeName(part)} modules that setup knows. Check its size, or write its ` +
      'columnOffset and rowOffset in the rig file: its maker may call them colstart and rowstart.',
  );
}

export async function findTft(context: SetupContext<TftPart>): Promise<TftPart> {
  const needed = sketchNeeded(context.bench.link, 'tft');
  if (needed) throw new ArcadeError(`The TFT ${needed}`);
  const kind = await context.dialogue.choose(
    'Which TFT is it? The size is usually printed on its back.',
    tftKinds.map((value) => ({ name: `${sizeName(value)}, with an ${value.driver.toUpperCase()}`, value })),
  );
  const plain: TftPart = {
    ...kind,
    ...(await askScreenWires(context, screen)),
    ...plainModule(kind),
    ...offsetsOf(kind)[0],
    ...flat,
  };
  const show = async (part: TftPart, draw: (frame: Frame) => void) => (await context.drive(part)).draw(draw);

  const questions = new DisplayQuestions(context, advice);
  const guesses = [false, true].flatMap((invert) => (['RGB', 'BGR'] as const).map((order) => ({ order, invert })));
  const colours = await questions.narrow(guesses, [
    {
      question: 'What is near the middle of the TFT?',
      show: () => show(plain, drawFrame),
      seenIf: (guess) => squareIf(plain, guess),
    },
  ]);
  const part = { ...plain, ...colours, ...(await findOffsets(context, { ...plain, ...colours })) };
  const mounting = await questions.narrow(mountings, [
    { question: 'Where in the frame is the thick green line?', show: () => show(part, drawBar), seenIf: barIf },
  ]);
  return questions.confirm({ ...part, ...mounting });
}
