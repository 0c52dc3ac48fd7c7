import type { Pin } from '../../boards/profile.js';
import { sleep } from '../../core/clock.js';
import type { Frame } from '../../graphics/frame.js';
import { runsSketch } from '../../link/dialect.js';
import type { Job } from '../../link/scheduling/wire.js';
import { Mount, type Mounting } from '../common/mount.js';
import { resetSteps } from '../common/reset.js';
import type { PartToolContext, SetupContext } from '../setup/context.js';
import { DisplayQuestions, flat, mountings, whereIs } from '../setup/display-questions.js';
import { findAddress, takeI2cPins } from '../setup/i2c.js';
import { PinQuestions } from '../setup/questions.js';
import { askScreenWires, type SpiScreen } from '../setup/screen-wires.js';
import type { Workbench } from '../setup/workbench.js';
import { oledBusFor } from './buses.js';
import { Command, resetStepMs } from './commands.js';
import { oledAddresses, type OledPart, type OledWiring } from './config.js';

const advice = 'Check its power and each of its wires, and its size.';
// SSD1306 datasheet, "Charge Pump Setting".
const chargePumpOff = [Command.chargePump, 0x10];
const barThickness = 8;

/** What each chip makes of the SSD1309's commands. An SSD1306's charge pump is left off, and an SH1106 is wider. */
const looks: Readonly<Record<OledPart['driver'], string>> = {
  ssd1306: 'Nothing at all',
  sh1106: 'Specks, or a frame with a side missing',
  ssd1309: 'A whole frame and a thick line, with no specks',
};

function frameAndBar(frame: Frame): void {
  frame.strokeRect(0, 0, frame.width, frame.height);
  frame.fillRect(0, 0, frame.width / 3, barThickness);
}

function barIf(mounting: Mounting): string {
  const mount = new Mount({ width: 2, height: 2 }, mounting);
  return whereIs(mount, mount.indexOf(0, 0), mount.indexOf(1, 0));
}

export async function resetOled(bench: Workbench, pin: Pin | undefined): Promise<void> {
  for (const step of resetSteps(pin)) {
    await bench.send(step);
    await sleep(bench.clock, resetStepMs);
  }
}

const onSpi: SpiScreen = {
  title: 'OLED',
  labels: { clock: ['SCL', 'D0'], data: ['SDA', 'D1'], dc: ['DC'] },
  // The second is that of Adafruit's example.
  usual: [
    { clock: 13, data: 11, dc: 9, cs: 10, reset: 8 },
    { clock: 10, data: 9, dc: 11, cs: 12, reset: 13 },
  ],
  signal: {
    on: [[Command.chargePump, 0x14, Command.allLit, Command.on]],
    off: [Command.showMemory, Command.off],
    waitMs: 1.2 * resetStepMs,
  },
  askOwn: async (pins) => ({ cs: await pins.optional('CS'), reset: await pins.optional('RES') }),
};

async function askBus(context: SetupContext): Promise<OledWiring & { reset?: Pin }> {
  const bus = await context.dialogue.choose('How is the OLED connected?', [
    { name: 'I2C: SDA and SCL, and no DC wire', value: 'i2c' },
    { name: 'SPI: it has a DC wire', value: 'spi' },
  ] as const);
  if (bus === 'spi') return { bus, ...(await askScreenWires(context, onSpi)) };
  takeI2cPins(context);
  return { bus, address: oledAddresses.usual, reset: await new PinQuestions(context, 'OLED').optional('RES') };
}

async function withAddress(context: PartToolContext, part: OledPart): Promise<OledPart> {
  if (part.bus === 'spi') return part;
  return { ...part, address: await findAddress(context, 'OLED', Object.values(oledAddresses)) };
}

export async function findOled(context: SetupContext<OledPart>): Promise<OledPart> {
  const { bench, dialogue } = context;
  const sendNow = (job: Job): Promise<void> => bench.send(() => Array.from(job));
  const wires = await askBus(context);
  const height = await dialogue.choose('What shape is its picture?', [
    { name: '128x64: twice as long as it is wide', value: 64 },
    { name: '128x32: a narrow strip', value: 32 },
  ] as const);
  const described: OledPart = { ...wires, driver: 'ssd1309', width: 128, height, ...flat };
  await sendNow(oledBusFor(bench.link, described).setUp());
  // A module with a reset pin answers only once that has been pulsed.
  await resetOled(bench, described.reset);
  const part = await withAddress(context, described);
  // An earlier program may have left it on.
  await sendNow(oledBusFor(bench.link, part).command(chargePumpOff));

  let drivenAs: OledPart['driver'] | undefined;
  const showAs = async (driver: OledPart['driver']): Promise<void> => {
    if (driver === drivenAs) return;
    drivenAs = driver;
    await (await context.drive({ ...part, driver })).draw(frameAndBar);
  };
  if (part.bus === 'spi' && !runsSketch(bench.link)) dialogue.say('Each picture takes up to 10 seconds.');
  const questions = new DisplayQuestions(context, advice);
  const driver = await questions.narrow(['ssd1306', 'sh1106', 'ssd1309'] as const, [
    { question: 'What does the OLED show?', show: () => showAs('ssd1309'), seenIf: (guess) => looks[guess] },
  ]);
  const mounting = await questions.narrow(mountings, [
    { question: 'Where in the frame is the thick line?', show: () => showAs(driver), seenIf: barIf },
  ]);
  return questions.confirm({ ...part, driver, ...mounting });
}
