import { textPicture } from '../../src/graphics/text-picture.js';
import { startConsole } from '../support/console.js';
import { rigOf } from '../support/desk.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
// Everything is turned or winds about, so that the libraries' own coordinates differ from the picture's.
const rig = rigOf(`
matrix: { data: 11, clock: 13, cs: 10, modules: 2, wiring: generic, rotation: 90 }
pixels: { pins: [6, 5], width: 4, height: 4, layout: serpentine, order: RGB, brightness: 100% }
oled: { address: 0x3C, height: 32, rotation: 180 }
buttons: { a: 7, b: { pin: A2, pull: down } }
pots: { x: A0 }
buzzer: 9
power: { maxMilliamps: 300 }`);
const lit = (picture) => [...picture.pixels.keys()].filter((index) => picture.pixels[index]);
const milliampsOf = ({ pixels }) =>
  pixels.reduce((sum, colour) => sum + (colour >> 16) + ((colour >> 8) & 255) + (colour & 255), 0) * (20 / 255);

describe.each(['stock', 'arcade'])('on %s firmware', (firmware) => {
  let running, uno, notices, five, pixel, Oled, board, arcade;
  beforeAll(async () => {
    running = await startConsole({ dataDir: newFolder(), game: 'canvas', rig, firmware });
    ({ uno, notices } = running);
    ({ five, pixel, Oled, board, arcade } = running.globals);
    await running.idle();
  });
  beforeEach(() => {
    arcade.clear();
    notices.length = 0;
  });
  afterAll(() => running.stop());
  const settle = () => running.idle().then(() => uno.run(3));
  const pixels = () => textPicture(uno.picture('pixels'), 1).map((row) => row.toUpperCase());

  test('require gives the same classes as the globals', () => {
    const { modules } = running;
    expect([modules['johnny-five'], modules['node-pixel'], modules['oled-js']]).toEqual([five, pixel, Oled]);
    expect(five.Led.Matrix.CHARS.A).toHaveLength(8);
  });

  test('a short strip draws pokes along the wire, and shifts within its own length', async () => {
    const strip = new pixel.Strip({ board, data: 5, length: 6 });
    expect([strip instanceof pixel.Strip, strip.length]).toEqual([true, 6]);
    strip.pixel(0).color('red');
    strip.pixel(5).color(0x0000ff);
    strip.show();
    await settle();
    expect(pixels()).toEqual(['....', '....', 'R...', '..B.']);
    strip.shift(1, pixel.FORWARD, true);
    strip.show();
    await settle();
    expect(pixels()).toEqual(['....', '....', 'BR..', '....']);
    strip.shift(1, pixel.BACKWARD, false);
    strip.show();
    await settle();
    expect(pixels()).toEqual(['....', '....', 'R...', '....']);
    strip.off();
    expect(running.arcade.parts.displays.get('pixels').pokes.count).toBe(0);
    expect(notices).toEqual([]);
  });

  test('a strip that is too long is cut short, with a notice', async () => {
    const strip = pixel.Strip({ board, data: 6, length: 12 });
    strip.color('lime');
    strip.show();
    await settle();
    expect(pixels()).toEqual(['GGGG', 'GGGG', '....', '....']);
    expect(notices).toEqual([expect.stringContaining('8 NeoPixels on D6')]);
  });

  test("a strip on a free pin joins the rig's, and both keep within one budget", async () => {
    const own = new pixel.Strip({ board, strips: [6, 5].map((pin) => ({ pin, length: 8 })) });
    own.color('white');
    own.show();
    await settle();
    // 300 mA less the board's 50, the matrix's 36, the OLED's 20, the buzzer's 10, the inputs' 2 and 16 dark pixels.
    const spare = 166;
    expect(milliampsOf(uno.picture('pixels'))).toBeGreaterThan(0.8 * spare);
    expect(milliampsOf(uno.picture('pixels'))).toBeLessThanOrEqual(spare);

    const extra = new pixel.Strip({ board, data: 4, length: 16 });
    await settle();
    uno.clearPinHistory();
    extra.color('white');
    extra.show();
    await settle();
    // Two edges a bit.
    expect(uno.pin(4).edges).toBe(16 * 24 * 2);
    expect(pixels()).toEqual(Array(4).fill('WWWW'));
    expect(milliampsOf(uno.picture('pixels'))).toBeLessThanOrEqual((spare - 16) / 2);
    extra.off();
    expect(() => new pixel.Strip({ board, data: 3, length: 500 })).toThrow('532 NeoPixels');
    expect(() => new pixel.Strip({ board, data: 3, length: 150 })).toThrow('no current left');
    expect(notices).toEqual([]);
  });

  test('a matrix writes the registers that Johnny-Five would, as pokes', async () => {
    class Sign extends five.Led.Matrix {
      corner() {
        this.led(1, 7, 0, 1);
      }
    }
    const sign = new Sign({ board, pins: { data: 11, clock: '13', latch: 10 }, devices: 2 });
    sign.draw(0, [1, 2, 3, 4, 5, 6, 7, 0x1f0]);
    sign.corner();
    sign.led(1, 0, 8, 1).led(2, 0, 0, 1);
    await settle();
    expect(uno.matrixRegisters().map(({ digits }) => [...digits])).toEqual([
      [1, 2, 3, 4, 5, 6, 7, 0xf0],
      [0, 0, 0, 0, 0, 0, 0, 0x80],
    ]);
    expect(notices).toEqual([]);
    sign.brightness(100);
    await settle();
    expect(uno.matrixRegisters().map(({ intensity }) => intensity)).toEqual([0, 0]);
    expect(notices).toEqual([expect.stringContaining('budget keeps the matrix at brightness 0')]);
    arcade.clear();
    await settle();
    expect(lit(uno.picture('matrix'))).toEqual([]);
  });

  test("an Oled draws pokes on the screen as it lies flat, and leaves oled-js's reset pin alone", async () => {
    const screen = new Oled(board, five, { address: 0x3c, resetPin: 7 });
    screen.drawPixel([[1, 0, 1]]);
    await settle();
    expect(lit(uno.picture('oled'))).toEqual([128 * 32 - 2]);
    expect([screen.buffer[1], uno.pin(7).mode, notices]).toEqual([1, 'pullup', []]);
    screen.clearDisplay();
    await settle();
    expect(lit(uno.picture('oled'))).toEqual([]);
  });

  test('a Piezo, and the global buzzer, sound a note for its whole length', async () => {
    for (const piezo of [new five.Piezo(9), running.globals.buzzer]) {
      piezo.note('a4', 250);
      await uno.run(200);
      // Stock firmware has only the pitch of timer 1's PWM.
      expect(Math.abs(uno.buzzerHertz - (firmware === 'stock' ? 490 : 440))).toBeLessThan(4);
      piezo.noTone();
      await uno.run(25);
      expect(uno.buzzerHertz).toBe(0);
    }
    expect(notices).toEqual(firmware === 'stock' ? [expect.stringContaining('one pitch')] : []);
    expect(() => running.globals.buzzer.frequency(440)).toThrow("A note's length");
  });

  test('a Button is down when the real one is, however it is said to be wired', async () => {
    const [plain, inverted] = [new five.Button(7), new five.Button({ pin: 'A2', invert: true, id: 'mine' })];
    // A collection has no way to stop its timer, which would keep jest from ending.
    const timers = jest.spyOn(globalThis, 'setInterval');
    const collected = new five.Buttons([7, 'A2']);
    for (const { value } of timers.mock.results) clearInterval(value);
    timers.mockRestore();
    const states = () => [plain, inverted, ...collected].map(({ isDown }) => isDown);
    for (const isDown of [false, true, false]) {
      for (const name of ['a', 'b']) uno.setButton(name, isDown);
      await uno.run(60);
      expect(states()).toEqual(Array(4).fill(isDown));
      expect(running.arcade.controls.down.size).toBe(isDown ? 2 : 0);
    }
    expect([inverted.id, notices]).toEqual(['mine', []]);
  });

  test("a Sensor or a Switch reads the rig's input, which keeps its pull-up", async () => {
    const sensor = new five.Sensor({ board, pin: 'A0', enabled: false });
    const contact = new five.Switch({ board, pin: 7 });
    const level = new five.Sensor({ board, pin: 7, type: 'digital', enabled: false });
    uno.setPot('x', 1);
    await uno.run(60);
    expect([sensor.value > 1015, contact.isOpen, level.value, uno.pin(7).mode]).toEqual([true, true, 1, 'pullup']);
    expect(notices).toEqual([]);
  });

  test('a timer or an I2C address that is taken gets one warning, which names the part', async () => {
    for (const pin of [2, 8]) board.io.servoConfig(pin, 600, 2400);
    board.io.pinMode(3, board.io.MODES.PWM);
    board.io.i2cConfig();
    for (const address of [0x3c, 0x3c, 0x68]) board.io.i2cWrite(address, [0, 0xe3]);
    await uno.run(5);
    expect(notices).toEqual([
      expect.stringMatching(/^I2C address 0x3C belongs to the rig \(oled\)/),
      expect.stringMatching(
        firmware === 'stock'
          ? /^Your servo on D2 takes timer 1, which stops the rig's buzzer on D9\. .* D3, D5, D6 and D11\.$/
          : /^The rig's buzzer on D9 takes timer 2, which stops your PWM on D3 during each note\. .* D5 and D6\.$/,
      ),
    ]);
  });
});

test('on a rig with no NeoPixels, a strip that could pass the budget gets a warning, as do clashes of pins', async () => {
  const running = await startConsole({ dataDir: newFolder(), rig: rigOf('pots: { x: A4 }\nbuttons: { a: 7 }') });
  const { pixel, board } = running.globals;
  new pixel.Strip({ board, data: 6, length: 6 });
  new pixel.Strip({ board, data: 7, length: 64 });
  board.io.i2cConfig();
  board.io.pinMode(10, board.io.MODES.PWM);
  board.io.pinMode(2, board.io.MODES.SERVO);
  await running.stop();
  expect(running.notices).toEqual([
    expect.stringMatching(/^D7 belongs to the rig \(buttons\.a\)/),
    expect.stringMatching(/64 NeoPixels would take 3904 mA, .* leaves 399 mA/),
    expect.stringMatching(/^A4 belongs to the rig \(pots\.x\).* I2C/),
    expect.stringMatching(/^Your servo on D2 takes timer 1, which stops your PWM on D10\./),
  ]);
});

test.each([
  ['pixels: { pins: [6], width: 4, height: 1 }', 'the rig has it'],
  ['buttons: { a: 7 }', 'it is on a free pin'],
])('a strip takes numbers and hsl() with the rig %j, where %s', async (parts) => {
  const wired = rigOf('pixels: { pins: [6], width: 4, height: 1 }');
  const running = await startConsole({ dataDir: newFolder(), game: 'canvas', rig: rigOf(parts), wired });
  const { pixel, board } = running.globals;
  try {
    const strip = new pixel.Strip({ board, data: 6, length: 4 });
    strip.color('hsl(240, 100%, 50%)');
    strip.pixel(0).color(0xff0000);
    strip.pixel(1).colour('hsl(120, 100%, 50%)');
    strip.pixel(2).color(0);
    strip.show();
    await running.uno.run(300);
    expect(running.picture('pixels')).toEqual(['RG.B']);
  } finally {
    await running.stop();
  }
});
