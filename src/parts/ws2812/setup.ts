import { firmwareAdvice, pinName } from '../../boards/index.js';
import { type Pin, pinRange } from '../../boards/profile.js';
import { sleep } from '../../core/clock.js';
import { ArcadeError } from '../../core/errors.js';
import { type Colour, dimmed, green, red, white } from '../../graphics/colour.js';
import type { Link } from '../../link/link.js';
import type { Field } from '../common/field.js';
import { Mount } from '../common/mount.js';
import type { PinReader } from '../common/pin-reader.js';
import { wholeNumber } from '../common/values.js';
import type { SetupContext } from '../setup/context.js';
import { type DisplayQuestion, DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { askValue } from '../setup/questions.js';
import { flashMs, type PinSearch } from '../setup/search/search.js';
import { askWiring } from '../setup/wiring.js';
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

/** Lights the first few pixels on each of these pins. */
async function flashStrips({ bench, drive }: SetupContext<PixelsPart>, all: readonly Pin[]): Promise<void> {
  for (let first = 0; first < all.length; first += maxStrips) {
    const pins = all.slice(first, first + maxStrips);
    const display = await drive(asPlainStrips(pins, shortestSide * pins.length));
    await display.draw(({ pixels }) => pixels.fill(dimmed(white, 0.5)));
    await sleep(bench.clock, flashMs);
    await bench.darken();
  }
}

async function searchForStrips(search: PinSearch, context: SetupContext<PixelsPart>): Promise<Pin[]> {
  const question = 'How many data wires go from the board to the NeoPixels? A panel has one.';
  const count = await askValue(context, question, '1', (field) => wholeNumber(field, 1, maxStrips));
  const found: Pin[] = [];
  while (found.length < count) {
    const left = search.pins.filter((pin) => !found.includes(pin) && !pixelPinProblem(pin, context.bench.link));
    if (count > 1 && found.length === 0) context.dialogue.say('Count the strips in order, starting from either side.');
    const pin = await search.find(left, {
      flash: (pins) => flashStrips(context, pins),
      ms: ({ length }) => Math.ceil(length / maxStrips) * 1.5 * flashMs,
      watched: count > 1 ? `NeoPixels of strip ${found.length + 1}` : undefined,
      isSure: found.length > 0,
    });
    found.push(pin);
  }
  return found;
}

function askWires(context: SetupContext<PixelsPart>): Promise<{ pins: Pin[] }> {
  const hint = ' For several strips, list theirs in order, as in 2-9.';
  return askWiring(context, {
    title: 'NeoPixel grid',
    terminals: { pins: 'DIN' },
    usual: [{ pins: [6] }, { pins: pinRange(2, 9) }],
    ask: async (pins) => ({
      pins: await pins.ask('DIN', hint, 6, (field, reader) => readStripPins(field, reader, context.bench.link)),
    }),
    looks: 'Only the first few pixels light up.',
    search: async (search) => ({ pins: await searchForStrips(search, context) }),
  });
}

export async function findPixels(context: SetupContext<PixelsPart>): Promise<PixelsPart> {
  const { boardInfo } = context.bench;
  if (!boardInfo.hasPixels) {
    throw new ArcadeError(
      `${boardInfo.firmwareName} cannot drive NeoPixels. ${firmwareAdvice(context.board, 'stock')}`,
    );
  }
  const { pins } = await askWires(context);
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
