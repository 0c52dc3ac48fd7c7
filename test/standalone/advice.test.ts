import { ideSteps } from '../../src/app/opening/ide-steps.js';
import { rigAdvice } from '../../src/app/opening/choose-rig.js';
import { boardProfiles, firmwareAdvice } from '../../src/boards/index.js';
import { BoardError } from '../../src/link/connection/port-errors.js';
import { stockDialect, stockSpeed } from '../../src/link/dialect.js';
import { notStarted } from '../../src/link/flash/flash.js';
import { ArcadeDialect } from '../../src/link/sketch/dialect.js';
import { newerSketchAdvice, sketchNeeded, slowSketchAdvice } from '../../src/link/sketch/features.js';
import { forPage } from '../../src/standalone/advice.js';

const path = 'USB port 1';
// The provider can tell no other reason why a port did not open.
const problems = ['missing', 'unopenable', 'silent', 'garbled', 'unanswered', 'noisy', 'unreadable', 'unplugged'];
const errors = problems.flatMap((problem) =>
  [{}, { hasNativeUsb: true }, { otherBoard: 'ESP32', rig: 'esp32' }].map(
    (details) => new BoardError(problem, path, new Error('Failed to open serial port.'), details),
  ),
);
const [stock, older] = [stockDialect(stockSpeed), new ArcadeDialect(57_600, 5.76, false, 2)].map((dialect) => ({
  dialect,
}));

test('no advice about a board names a command or an option in the page', () => {
  const advice = [
    ...errors.flatMap((error) => [error.message, notStarted(error).message]),
    ...boardProfiles.flatMap((board) => [
      firmwareAdvice(board.name, 'stock'),
      firmwareAdvice(board.name, 'arcade'),
      rigAdvice([board.name]),
      ...('ide' in board.upload ? ideSteps(board, board.upload.ide) : []),
    ]),
    sketchNeeded(stock, 'tft'),
    sketchNeeded(older, 'tft'),
    newerSketchAdvice(older),
    slowSketchAdvice(older),
  ];
  expect(advice.map(forPage).filter((text) => /"j5-arcade |--[a-z]/.test(text))).toEqual([]);
});

test.each([
  [
    new BoardError('silent', path).message,
    'No Firmata reply on USB port 1: the board is silent. Press "Flash a board" to put it right.',
  ],
  [
    `The TFT ${sketchNeeded(stock, 'tft')}`,
    'The TFT needs our sketch: press "Flash a board" and choose our sketch. For the virtual board, choose it at the top of the page.',
  ],
  ['The board is back on USB port 1.', 'The board is back on USB port 1.'],
])('it names the button instead: %s', (message, inPage) => {
  expect(forPage(message)).toBe(inPage);
});
