import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { GoingBack } from '../../../src/core/dialogue.js';
import { Lifetime } from '../../../src/core/lifetime.js';
import { terminalDialogue } from '../../../src/ui/terminal/dialogue.js';

afterEach(() => jest.useRealTimers());

function terminal(columns = 80) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()].map((stream) =>
    Object.assign(stream, { isTTY: true, columns }),
  );
  const lifetime = new Lifetime();
  const screen = { text: '' };
  // A prompt ends the stream that it wrote to, unless that is the process's own.
  stdout.on('data', (text) => (screen.text += text)).end = () => stdout;
  async function shows(words) {
    while (!screen.text.includes(words)) await once(stdout, 'data');
  }
  return { stdin, screen, shows, lifetime, dialogue: terminalDialogue({ stdin, stdout, env: {} }, lifetime) };
}

test('what is said is wrapped under its lead, and cannot act on the terminal', () => {
  const { dialogue, screen } = terminal(20);
  dialogue.say('Link: it is\x1b[2J far too slow', 'FAIL  ');
  expect(screen.text).toBe('FAIL  Link: it\n      is\ufffd[2J far too\n      slow\n');
});

test('what is printed is left whole, so that it can be pasted', () => {
  const { dialogue, screen } = terminal(20);
  dialogue.print('avrdude -p atmega2560 -c wiring');
  expect(screen.text).toBe('avrdude -p atmega2560 -c wiring\n');
});

test('Ctrl-C at a destructive question is a no, and does not quit', async () => {
  const { dialogue, stdin, shows, lifetime } = terminal();
  const asking = dialogue.confirmDestructive('Overwrite it?');
  await shows('y/N');
  stdin.write('\x03');
  expect([await asking, lifetime.signal.aborted]).toEqual([false, false]);
});

test('a watched text follows its source until Enter', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });
  const { dialogue, stdin, shows, lifetime } = terminal();
  let reading = 'pot 12';
  const watching = dialogue.watch(() => reading);
  reading = 'pot 900';
  jest.runOnlyPendingTimers();
  await shows('pot 900');
  stdin.write('\r');
  await watching;
  expect(lifetime.signal.aborted).toBe(false);
});

test('a wrong answer gets its reason, and is asked for again', async () => {
  const { dialogue, stdin, shows } = terminal();
  const answer = dialogue.type('Which pin?', 'D6', (text) => {
    if (text === '0') throw new Error('That is the serial port.');
    return `pin ${text}`;
  });
  await shows('Which pin?');
  stdin.write('0\r');
  await shows('That is the serial port.');
  stdin.write('\x7f7\r');
  expect(await answer).toBe('pin 7');
});

test.each([
  ['a question', (dialogue) => dialogue.confirm('Ready?')],
  ['a watched text', (dialogue) => dialogue.watch(() => 'Ready?')],
])('Ctrl-C at %s quits', async (_, ask) => {
  const { dialogue, stdin, shows, lifetime } = terminal();
  const asking = ask(dialogue);
  await shows('Ready?');
  stdin.write('\x03');
  await expect(asking).rejects.toBeDefined();
  expect(lifetime.signal.aborted).toBe(true);
});

test.each([
  ['a yes or no', (dialogue) => dialogue.confirm('Ready?')],
  ['a choice', (dialogue) => dialogue.choose('Ready?', [{ name: 'Yes', value: 1 }])],
  ['a list to tick', (dialogue) => dialogue.chooseMany('Ready?', [{ name: 'Yes', value: 1 }])],
  ['a typed answer', (dialogue) => dialogue.type('Ready?', '', String)],
  ['a watched text', (dialogue) => dialogue.watch(() => 'Ready?')],
])('Escape at %s goes back, and does not quit', async (_, ask) => {
  const { dialogue, stdin, shows, lifetime } = terminal();
  const asking = ask(dialogue.withBackKey());
  await shows('Ready?');
  stdin.emit('keypress', '\x1b', { name: 'escape' });
  await expect(asking).rejects.toBeInstanceOf(GoingBack);
  expect(lifetime.signal.aborted).toBe(false);
});
