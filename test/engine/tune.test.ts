import { tune } from '../../src/engine/tune.js';

test('notes have the pitches of equal temperament', () => {
  expect(tune('A4 c5:2 | Bb3:0.5, F#5\n - e', 100)).toEqual([
    { hertz: 440, ms: 100 },
    { hertz: 523, ms: 200 },
    { hertz: 233, ms: 50 },
    { hertz: 740, ms: 100 },
    { hertz: 0, ms: 100 },
    { hertz: 330, ms: 100 },
  ]);
});

test.each([
  [['C5 H5'], '"H5" is not a note'],
  [['C5E5'], '"C5E5" is not a note'],
  [['C5:0'], '"C5:0" is not a note'],
  [[['C5']], 'A tune must be notes in quotes'],
  [['C5', 0.25], 'in milliseconds, must be a number from 5 to 2000'],
])('tune(...%j) is refused', (given, message) => expect(() => tune(...given)).toThrow(message));
