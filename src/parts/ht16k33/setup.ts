// The backpack's step in `setup`. It needs no pins to be named, and its address is found by asking the bus.
import { capitalised } from '../../core/text.js';
import { Mount } from '../common/mount.js';
import type { SetupContext } from '../setup/context.js';
import { type DisplayQuestion, DisplayQuestions, flat, mountings } from '../setup/display-questions.js';
import { findAddress, takeI2cPins } from '../setup/i2c.js';
import { backpackAddresses, type BackpackPart, linesOf, usualBrightness } from './config.js';

const advice = 'Check its size, and that the LED matrix is soldered to its backpack the right way round.';

/** Where the LED between these two lines is, if `guess` is right. */
function placeOf(guess: BackpackPart, com: number, row: number): string {
  const mount = new Mount(guess, guess);
  const pixels = Array.from(
    { length: guess.width * guess.height },
    (_, at) => [at % guess.width, Math.floor(at / guess.width)] as const,
  );
  const [x, y] = pixels.find((pixel) => String(linesOf(guess, ...pixel)) === String([com, row])) ?? [0, 0];
  const at = mount.indexOf(x, y);
  const from = (place: number, length: number, near: string, far: string): string => {
    const [distance, side] = place < length / 2 ? [place, near] : [length - 1 - place, far];
    return distance === 0 ? `at the ${side}` : `${distance + 1}${['nd', 'rd'][distance - 1] ?? 'th'} from the ${side}`;
  };
  const words = `${from(Math.floor(at / mount.width), mount.height, 'top', 'bottom')}, ${from(at % mount.width, mount.width, 'left', 'right')}`;
  return capitalised(words);
}

export async function findBackpack(context: SetupContext<BackpackPart>): Promise<BackpackPart> {
  takeI2cPins(context);
  const address = await findAddress(context, 'HT16K33', backpackAddresses);
  const assumed: BackpackPart = {
    driver: 'ht16k33',
    address,
    width: 16,
    height: 8,
    wiring: 'plain',
    brightness: usualBrightness,
    ...flat,
  };
  const display = await context.drive(assumed);
  // With several on the bus, this shows which one the questions are about.
  await display.draw((frame) => frame.strokeRect(0, 0, frame.width, frame.height));
  const { width, isOnEnd } = await context.dialogue.choose('How big is the matrix that has lit up?', [
    { name: '8x8: square', value: { width: 8, isOnEnd: undefined } },
    { name: '16x8: wide', value: { width: 16, isOnEnd: false } },
    { name: '8x16: tall', value: { width: 16, isOnEnd: true } },
  ] as const);
  const turns = mountings.filter(({ rotation }) => isOnEnd !== (rotation % 180 === 0));
  const wirings = width === 8 ? (['adafruit', 'plain'] as const) : (['adafruit', 'mini'] as const);
  const guesses = turns.flatMap((mounting) =>
    wirings.map((wiring): BackpackPart => ({ ...assumed, ...mounting, width, wiring })),
  );
  const dotAt = (com: number, row: number, question: string): DisplayQuestion<BackpackPart> => ({
    question,
    show: () => display.draw((frame) => frame.set(row, com)),
    seenIf: (guess) => placeOf(guess, com, row),
  });
  const questions = new DisplayQuestions(context, advice);
  return questions.confirm(
    await questions.narrow(guesses, [dotAt(0, 0, 'Where is the dot?'), dotAt(0, 1, 'Where is the dot now?')]),
  );
}
