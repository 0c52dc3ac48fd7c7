import { firmwareAdvice, pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { ArcadeError } from '../../core/errors.js';
import { type Colour, green, red, white } from '../../graphics/colour.js';
import type { Link } from '../../link/link.js';
import type { Field } from '../common/field.js';
import { Mount } from '../common/mount.js';
import type { PinReader } from '../common/pin-reader.js';
import type { SetupContext } from '../setup/context.js';
import { type DisplayQuestion, DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { PinQuestions } from '../setup/questions.js';
import type { PixelsPart } from './config.js';
import { asPlainStrips, findSize, shortestSide } from './find-size.js';
import { linesOf, pixelsAlongStrips } from './layout.js';
import { maxStrips, pixelPinProblem } from './limits.js';

const advice = 'Check 5V and GND, that the wire goes into the end marked DIN, and the size.';
const layouts = ['rows', 'serpentine', 'columns', 'serpentine-columns'] as const;
const orders = ['GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'] as const;
const colourNames: Readonly<Record<string, string>> = { R: 'Red', G: 'Green', B: 'Blue' };

/** Every way that a grid which is seen at this size can be wired. */
function guessesFor(base: PixelsPart): PixelsPart[] {
  return mountings
    .map((mounting) => {
      const { width, height } = new Mount(base, mounting);
      return { ...base, ...mounting, width, height };
    })
    .flatMap((turned) =>
      (['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const).flatMap((start) =>
        layouts.map((layout) => ({ ...turned, start, layout })),
      ),
    )
    .filter((guess) => linesOf(guess).count % guess.pins.length === 0);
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
  const seenSize = await findSize(context, pins);
  const guesses = guessesFor({ pins, ...seenSize, layout: 'rows', start: 'top-left', order: 'GRB', ...flat });

  const count = seenSize.width * seenSize.height;
  const display = await context.drive(asPlainStrips(pins, count));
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
  const part = await questions.narrow(alike, [line(linesOf(start).length, 'Where is the line now?')]);
  return questions.confirm({ ...part, order });
}
