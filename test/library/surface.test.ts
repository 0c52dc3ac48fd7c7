import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

// Taking a name off either list breaks somebody's program.
const values = `Frame black blue connect cyan dimmed disconnect drawCentredText drawLine drawSprite drawText fastMatrix
  fastOled fastStrip fastTft fillDisc five green irRemote loadAnimation loadFrame loadSprite magenta
  normalFont oledFont orange overlaps playSound random randomBelow red rgb rotaryEncoder scrollSideways
  shiftRegisterButtons shuffled sprite strokeDisc textPicture textWidth ticksPerSecond tiltSensor tinyFont
  tune virtualUno white yellow`.split(/\s+/);
const types = `AnimationFrame AnyColour BackpackOptions Box Button Colour Command ConnectOptions DisplayName
  EncoderOptions Font Game GameOptions Input IrRemote Json MatrixOptions Note OledOptions Outcome Painting
  Picture PictureOptions PictureSize PlayerInput RemoteOptions RotaryEncoder Screen Seed
  ShiftRegisterOptions Size Sound Sprite SpriteStyle Strip StripOptions TextStyle Tft TftOptions
  TiltOptions VirtualUno VirtualUnoOptions`.split(/\s+/);

test('the built package gives the same things, and only these, by import and by require', () => {
  const program = `import('j5-arcade').then((imported) => {
    const required = require('j5-arcade');
    const names = Object.keys(required).sort();
    console.log(JSON.stringify([names, names.filter((name) => imported[name] !== required[name])]));
  })`;
  expect(JSON.parse(execFileSync(process.execPath, ['-e', program], { encoding: 'utf8' }))).toEqual([values, []]);
});

test('it exports these types', () => {
  const source = ['src/index.ts', 'src/games/api.ts'].map((file) => readFileSync(file, 'utf8')).join('');
  const exported = source
    .match(/(?<=export (?:type )?\{)[^}]*|(?<=export interface )\w+/g)
    .flatMap((list) => list.match(/\w+/g));
  expect(exported.filter((name) => name !== 'type' && !values.includes(name)).sort()).toEqual(types);
});

test('the manual names every one', () => {
  const words = new Set(readFileSync('docs/library.md', 'utf8').match(/\w+/g));
  expect([...values, ...types].filter((name) => !words.has(name))).toEqual([]);
});
