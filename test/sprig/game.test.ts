import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayInfo } from '../../src/app/displays.js';
import { keyHintsOf } from '../../src/app/key-hints.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { parts, probe, Seat } from '../support/engine.js';
import { scratchFolders } from '../support/scratch.js';
import { block, crates, sprigGame } from '../support/sprig.js';

const newFolder = scratchFolders();
const tft = displayInfo('tft', { width: 160, height: 128, depth: 'colour' });
const oneTile = `setLegend(['p', ${block('3')}]); setMap('p');`.replaceAll('\n', '\\n');

async function play(code: string, setup = {}): Promise<Seat> {
  const game = await sprigGame(code);
  return new Seat({ games: [game], displays: [tft], records: true, ...setup }).play(game).wait();
}

/** Prints each of these keys when it is pressed. */
const echo = (keys: string): string => `${oneTile} for (const key of '${keys}') onInput(key, () => console.log(key));`;

test("a game plays by Sprig's rules, and its text is the status", async () => {
  const seat = await play(crates);
  expect(seat.tap('down', 'right', 'up', 'right').engine.status).toBe('A=J');
  expect(seat.tap('right').engine.status).toBe('You win');
  expect(seat.tap('a').engine.status).toBe('A=J');
});

describe('keys', () => {
  test.each([
    ['j', 'j'],
    ['jl', 'lj'],
    ['ijkl', 'ik'],
  ])('a game that uses %s gets %s from a and b', async (used, pressed) => {
    expect((await play(echo(used))).tap('a', 'b').all('news').join('')).toBe(pressed);
  });

  test('all eight can be pressed, and a held one repeats', async () => {
    const seat = await play(echo('wasdijkl'));
    const pad = ['up', 'left', 'down', 'right'];
    seat.tap(...pad, ...pad.map((way) => `player2.${way}`), 'player2.a', 'player2.b');
    expect(seat.hold('up').wait(21).all('news').join('')).toBe('wasdijklljwww');
  });

  test('a and b get what a second player with two directions lacks', async () => {
    const seat = await play(echo('ijkl'), { controls: ['a', 'b', 'player2.up', 'player2.down'] });
    expect(seat.tap('a', 'b').all('news')).toEqual(['l', 'j']);
    expect(seat.all('notices')).toEqual([expect.stringMatching("a is L, button b is J, player 2's up is I, ")]);
  });

  test('the mapping is shown, and a handler with nothing in it takes no button', async () => {
    const seat = await play(crates);
    expect(seat.all('notices')).toEqual(['Directions are W A S D, button a is J. The keyboard has all eight.']);
    expect(keyHintsOf(seat.engine)).toContainEqual({ label: 'key J', keys: ['enter', 'space'] });
  });
});

describe('mistakes', () => {
  test('a handler that throws is reported once, and play goes on', async () => {
    const seat = await play(`${echo('d')}\nonInput('w', () => getFirst('x').y--);`);
    seat.tap('up', 'up', 'right');
    expect(seat.all('notices').slice(1)).toEqual([expect.stringMatching(/^2: TypeError/)]);
    expect([seat.all('news'), seat.engine.phase]).toEqual([['d'], 'playing']);
  });

  test.each([
    ['\nlet x = (;', /^2: SyntaxError/],
    ['if (true) {\nlet x = 1;\n', /^2: SyntaxError: the file ends too soon/],
    ["\n\nsetMap('x')", /^3: Error: Unknown sprite type: x/],
    ["setLegend(['p', '0\\nZ'])", /^1: Error: The bitmap "p" has a "Z"/],
    ["onInput('q', () => {})", /^1: Error: There is no key "q"/],
    ['new ArrayBuffer(1e9)', /64 MB/],
    ["setLegend(...Array(5000).fill(['p', '0']))", /more than 4096 kinds/],
    [`${oneTile} JSON.stringify = () => '{"view":7}'`, /cannot be drawn/],
  ])('%j does not load', async (code, message) => {
    await expect(sprigGame(code)).rejects.toThrow(message);
  });

  test('a game that goes past a limit stops, and can be started again', async () => {
    const seat = await play(`${oneTile}\nonInput('w', () => new ArrayBuffer(1e9));`);
    expect(seat.tap('up').all('failure')[0].error.message).toMatch(/^2: It was stopped/);
    seat.engine.restart();
    expect(seat.wait().engine.phase).toBe('playing');
  });
});

describe('time and chance', () => {
  const dice = `${oneTile} let sum = 0;
    setInterval(() => { clearText(); addText(String(sum += Math.floor(Math.random() * 1000))); }, 100);
    onInput('w', () => (sum += Date.now() % 1000));`;

  test('timers follow ticks, and stand still in a pause', async () => {
    const seat = await play(`${oneTile} setInterval(() => console.log('beat'), 500);`);
    expect(seat.wait(58).all('news')).toHaveLength(1);
    expect(seat.wait().all('news')).toHaveLength(2);
    expect(seat.tap('pause').wait(120).all('news')).toHaveLength(2);
  });

  test('a replay and a resumed game come to the same place', async () => {
    const { engine } = (await play(dice, { now: () => 1_234_567 })).wait(20).tap('up').wait(20);
    const games = [await sprigGame(dice)];
    const watcher = new Seat({ games, displays: [tft], seed: 9 });
    watcher.engine.replay(decodeReplay(encodeReplay(engine.recording)));
    const resumer = new Seat({ games, displays: [tft], seed: 9 });
    resumer.engine.restore(JSON.parse(JSON.stringify(engine.snapshot())));
    expect(engine.status).toMatch(/^\d{4}$/);
    expect(watcher.wait(43).engine.state.session.check).toBe(engine.state.session.check);
    expect(resumer.wait(5).engine.state.session.check).toBe(engine.state.session.check);
    expect((await play(dice, { seed: 2 })).wait(20).tap('up').wait(20).engine.status).not.toBe(engine.status);
  });
});

describe('tunes', () => {
  test('a short one is a sound, of the top notes', async () => {
    const sounds = (await play(crates)).tap('right', 'right').all('sounds');
    expect(sounds).toEqual([
      [
        { hertz: 659, ms: 100 },
        { hertz: 784, ms: 100 },
      ],
    ]);
  });

  test('one that repeats is the music, until it is over or ended', async () => {
    const seat = await play(`${oneTile}
      const theme = playTune('250: A4~125, 250: 81~250', Infinity);
      onInput('i', () => playTune('250: C4~250', 2));
      onInput('k', () => theme.end());`);
    const tune = () => seat.reports.at(-1).tune?.map(({ hertz, ms }) => `${hertz}:${ms}`);
    expect(tune()).toEqual(['440:125', '0:125', '880:250']);
    expect([seat.tap('a').wait(27) && tune(), seat.wait(3) && tune()?.length]).toEqual([['262:250'], 3]);
    expect(seat.tap('b') && tune()).toBeUndefined();
  });
});

describe('displays', () => {
  const growing = `${oneTile} onInput('i', () => setMap('p........')); onInput('k', () => setMap('p.'));`;

  test('with none that will do, it is 160x128 in the page', async () => {
    const seat = await play(crates, { displays: parts('matrix') });
    expect([seat.engine.playedOn, seat.frame().width, seat.frame().height]).toEqual(['web', 160, 128]);
    expect(seat.all('notices')[0]).toMatch('No display of this rig can show Crates');
  });

  test('a first map that is too large for the display goes on another', async () => {
    const seat = await play(`${oneTile} setMap('p........')`, { displays: parts('pixels', 'oled'), display: 'pixels' });
    expect([seat.engine.playedOn, seat.all('notices')[0]]).toEqual([
      'oled',
      expect.stringMatching('does not fit the 8x8'),
    ]);
  });

  test('so does a later one, and the game comes back when it can', async () => {
    const seat = await play(growing, { displays: parts('pixels', 'oled'), display: 'pixels' });
    expect([seat.engine.playedOn, seat.tap('a').engine.playedOn, seat.tap('b').engine.playedOn]).toEqual([
      'pixels',
      'oled',
      'pixels',
    ]);
    expect(seat.all('notices').slice(1)).toEqual([
      expect.stringMatching(/too big for the 8x8 .*Playing on the OLED/),
      expect.stringMatching(/^Playing on the NeoPixel/),
    ]);
  });

  test('beside NeoPixels, a spare display has the text', async () => {
    const seat = await play(crates, { displays: parts('pixels', 'oled'), display: 'pixels' });
    const saying = new Seat({ displays: parts('pixels', 'oled'), display: 'pixels' });
    saying.play(probe({ status: () => 'You win' })).wait();
    expect(seat.picture('oled')).not.toEqual(saying.picture('oled'));
    expect(seat.tap('right', 'right').picture('oled')).toEqual(saying.picture('oled'));
  });
});

describe('files', () => {
  function saved(name: string, contents: string | Buffer): GameFile {
    const path = join(newFolder(), name);
    writeFileSync(path, contents);
    return new GameFile(path);
  }

  test("one may have a built-in game's name, and be saved by Notepad", async () => {
    const file = saved('pong.js', Buffer.from(`\ufeff${crates.replaceAll('\n', '\r\n')}`, 'utf16le'));
    const game = await file.load();
    expect([game.name, game.title]).toEqual(['sprig-pong', 'Crates']);
    expect(new Seat().play(game).tap('right', 'right').engine.status).toBe('You win');
  });

  test('a mistake names the file and the line, and an export does not get a game out of the sandbox', async () => {
    const file = saved('sly.js', '// @title: Sly\n// @addedOn: 2025-01-01\nmodule.exports = process.pid;');
    await expect(file.load()).rejects.toThrow(/sly\.js:3: ReferenceError: 'module' is not defined\n {2}3 \| module/);
  });

  test('one that is too large is refused', async () => {
    await expect(saved('vast.js', crates + ' '.repeat(8e6)).load()).rejects.toThrow('at most 8 MB');
  });
});
