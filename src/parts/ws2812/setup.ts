import { firmwareAdvice, pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { ArcadeError } from '../../core/errors.js';
import { type Colour, green, red, white } from '../../graphics/colour.js';
import type { Link } from '../../link/link.js';
import type { Field } from '../common/field.js';
import { Mount, type Size } from '../common/mount.js';
import type { PinReader } from '../common/pin-reader.js';
import { size, wholeNumber } from '../common/values.js';
import type { SetupContext } from '../setup/context.js';
import { type DisplayQuestion, DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { askValue, PinQuestions } from '../setup/questions.js';
import type { PixelsPart } from './config.js';
import { pixelsAlongStrips } from './layout.js';
import { maxPixelsFor, maxPixelsOnAnyBoard, maxStrips, pixelCountProblem, pixelPinProblem } from './limits.js';

const advice = 'Check 5V and GND, that the wire goes into the end marked DIN, and the size.';
/** Any smaller, and there is no telling one end of a line from the other. */
const shortestSide = 4;
const orders = ['GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'] as const;
const colourNames: Readonly<Record<string, string>> = { R: 'Red', G: 'Green', B: 'Blue' };

function readSize(field: Field, strips: number, maxPixels: number): Size {
  const given = size(field) ?? field.refuse('but a size is like 8x8.');
  const side = (text: Field): number => wholeNumber(text, shortestSide, maxPixelsOnAnyBoard);
  const [width, height] = [side(given.width), side(given.height)];
  const tooMany = pixelCountProblem(width * height, maxPixels);
  if (tooMany) field.refuse(`which makes ${width * height} pixels, but ${tooMany}`);
  if (width % strips !== 0 && height % strips !== 0) field.refuse(`which ${strips} strips cannot share equally.`);
  return { width, height };
}

/** Every way that a grid which is seen at this size can be wired. */
function guessesFor(base: PixelsPart): PixelsPart[] {
  return mountings
    .map((mounting) => {
      const { width, height } = new Mount(base, mounting);
      return { ...base, ...mounting, width, height };
    })
    .filter(({ height, pins }) => height % pins.length === 0)
    .flatMap((turned) =>
      (['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const).flatMap((start) =>
        (['rows', 'serpentine'] as const).map((layout) => ({ ...turned, start, layout })),
      ),
    );
}

/** Where the line is that starts at this LED. */
function lineFrom(led: number, guess: PixelsPart): string {
  const mount = new Mount(guess, guess);
  const [first = 0, second = 0] = pixelsAlongStrips(guess, mount).slice(led);
  return whereIs(mount, first, second);
}

export function readStripPins(field: Field, reader: PinReader, link: Pick<Link, 'dialect'>): Pin[] {
  const pins = reader.several(field);
  for (const pin of pins) {
    const problem = pixelPinProblem(pin, link);
    if (problem) throw new ArcadeError(`That names ${pinName(reader.board, pin)}, but ${problem}`);
  }
  return pins;
}

export async function findPixels(context: SetupContext<PixelsPart>): Promise<PixelsPart> {
  const { boardInfo, link } = context.bench;
  if (!boardInfo.hasPixels) {
    throw new ArcadeError(
      `${boardInfo.firmwareName} cannot drive NeoPixels. ${firmwareAdvice(context.board, 'stock')}`,
    );
  }
  const hint = ' For several strips, list theirs in order, as in 2-9.';
  const pins = await new PinQuestions(context, 'NeoPixel grid').ask('DIN', hint, 6, (field, reader) =>
    readStripPins(field, reader, link),
  );
  if (pins.length > maxStrips) throw new ArcadeError(`The firmware drives at most ${maxStrips} strips. Chain some.`);
  const seenSize = await askValue(context, 'How many pixels is it across and down?', '8x8', (field) =>
    readSize(field, pins.length, maxPixelsFor(link)),
  );
  const guesses = guessesFor({ pins, ...seenSize, layout: 'rows', start: 'top-left', order: 'GRB', ...flat });

  // Driven as plain rows, a picture's pixels are the LEDs in their order along the strips.
  const count = seenSize.width * seenSize.height;
  const plain = { width: count / pins.length, height: pins.length };
  const display = await context.drive({ pins, ...plain, layout: 'rows', start: 'top-left', order: 'GRB', ...flat });
  const light = (first: number, length: number, colour: Colour): Promise<unknown> =>
    display.draw(({ pixels }) => pixels.fill(colour, first, first + length));
  const questions = new DisplayQuestions(context, advice);

  const colourOf = (byte: number, sent: Colour, question: string): DisplayQuestion<PixelsPart['order']> => ({
    question,
    show: () => light(0, count, sent),
    seenIf: (order) => colourNames[order.charAt(byte)] ?? '',
  });
  const order = await questions.narrow(orders, [
    colourOf(0, green, 'What colour is the whole grid?'),
    colourOf(1, red, 'What colour is it now?'),
  ]);

  const line = (led: number, question: string): DisplayQuestion<PixelsPart> => ({
    question,
    show: () => light(led, shortestSide / 2, white),
    seenIf: (guess) => lineFrom(led, guess),
  });
  const firstLine = line(0, 'Where is the short line?');
  const start = await questions.narrow(guesses, [firstLine]);
  const alike = guesses.filter((guess) => firstLine.seenIf(guess) === firstLine.seenIf(start));
  const part = await questions.narrow(alike, [line(start.width, 'Where is the line now?')]);
  return questions.confirm({ ...part, order });
}
