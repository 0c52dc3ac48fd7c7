import { PassThrough } from 'node:stream';
import { flash } from '../../../src/cli/commands/flash.js';
import { VirtualUno } from '../../../src/virtual/virtual-uno.js';
import { buildOptiboot, idleSketch, withBootloaders, writeHex } from '../../support/bootloaders.js';
import { scratchFolders } from '../../support/scratch.js';

const baseDir = scratchFolders()();
const uno = { path: 'COM3', vendorId: '2341', productId: '0043' };
const clone = { path: 'COM4', vendorId: '1A86', productId: '7523' };
const mega = { path: 'COM5', vendorId: '2341', productId: '0042' };
const modem = { path: 'COM6', vendorId: '12d1', productId: '1001' };

/** Runs the command with these ports plugged in. Opening one fails, which shows that it got that far. */
function run(ports, options = {}, { isTTY = false, answer = 'y\n', refusal = 'Resource busy' } = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()].map((stream) => Object.assign(stream, { isTTY }));
  // A prompt ends the stream that it wrote to, unless that is stdout.
  output.end = () => output;
  const open = jest.fn().mockRejectedValue(new Error(refusal));
  const seen = { text: '' };
  output.on('data', (text) => (seen.text += text));
  output.once('data', () =>
    setTimeout(function answerWhenAsked() {
      if (seen.text.includes('Overwrite it?') || !isTTY) input.write(answer);
      else setTimeout(answerWhenAsked, 5);
    }),
  );
  const provider = { list: async () => ports, open };
  return {
    open,
    seen,
    done: flash({ provider, firmware: 'stock', baseDir, yes: false, board: 'uno', ...options }, { input, output }),
  };
}

test('a yes on a pipe is not an answer', async () => {
  const { done, open, seen } = run([uno]);
  await expect(done).rejects.toThrow('needs --yes');
  expect(seen.text).toContain('This overwrites the sketch on COM3 (Uno)');
  expect(open).not.toHaveBeenCalled();
});

test.each(['n\n', '\n'])('on a terminal, the answer %j leaves the board alone', async (answer) => {
  const { done, open, seen } = run([uno], {}, { isTTY: true, answer });
  expect(await done).toBe(false);
  expect(open).not.toHaveBeenCalled();
  expect(seen.text).toContain('Nothing was written.');
});

test('on a terminal, a yes goes ahead with the one port that looks like a board', async () => {
  await expect(run([modem, clone], {}, { isTTY: true }).done).rejects.toThrow('COM4 is busy');
});

test('a port that is missing is reported before anything is asked', async () => {
  const { done, seen } = run([uno], { port: 'COM9' }, { isTTY: true, refusal: 'Opening COM9: File not found' });
  await expect(done).rejects.toThrow('There is no port COM9');
  expect(seen.text).toBe('');
});

test('an unlisted port that is there, such as a symlink, is not opened before the answer', async () => {
  const { done, open } = run([], { port: baseDir }, { isTTY: true, answer: 'n\n' });
  expect(await done).toBe(false);
  expect(open).not.toHaveBeenCalled();
});

test.each([
  [[uno, clone], {}, 'COM3 (Uno) and COM4 (CH340). Choose one with --port'],
  [[modem], {}, 'No board was found'],
  [[uno], { firmware: 'arcad' }, 'Did you mean "arcade"?'],
  [[mega], { firmware: 'arcade' }, 'for the Uno and Nano'],
])('even --yes opens no port when there is doubt: %#', async (ports, options, message) => {
  const { done, open } = run(ports, { ...options, yes: true });
  await expect(done).rejects.toThrow(message);
  expect(open).not.toHaveBeenCalled();
});

test.each([
  ['its USB ids', [mega], 'uno', /^avrdude -p atmega2560 .* -P COM5 .*stock-mega\.hex:i/m],
  ['the rig', [], 'leonardo', /^avrdude -p atmega32u4 .* -P PORT .*stock-leonardo\.hex:i/m],
])('another board, known by %s, gets the avrdude command', async (_, ports, board, command) => {
  const { done, seen } = run(ports, { board, yes: true });
  expect(await done).toBe(false);
  expect(seen.text).toMatch(command);
});

withBootloaders('on the real optiboot (needs arduino-core-avr and gcc-avr)', () => {
  test('a file named by a relative path is written, with progress', async () => {
    const sketch = idleSketch(512);
    writeHex(baseDir, sketch);
    const provider = await VirtualUno.start({ bootloader: buildOptiboot(baseDir), pace: 'stepped' });
    try {
      const { done, seen } = run([], { provider, firmware: 'sketch.hex', yes: true });
      expect(await provider.runUntilSettled(done)).toBe(true);
      expect(provider.readFlash().subarray(0, sketch.length)).toEqual(sketch);
      expect(seen.text).toContain('Writing  [###############...............]  50%\n');
      expect(seen.text).toMatch(/Checking \[#+\] 100%\nDone/);
    } finally {
      await provider.stop();
    }
  });
});
