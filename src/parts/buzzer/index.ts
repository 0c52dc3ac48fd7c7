import type five from 'johnny-five';
import { pinName } from '../../boards/index.js';
import type { BoardProfile, Pin } from '../../boards/profile.js';
import { sleep } from '../../core/clock.js';
import { ArcadeError } from '../../core/errors.js';
import { dot, ink } from '../../graphics/svg.js';
import { adoptionOnPin } from '../common/adoption.js';
import { moduleFields } from '../common/pin-reader.js';
import { lead, metal } from '../common/wires.js';
import { type PartType, pinsUsedAs } from '../part.js';
import type { ToolContext } from '../setup/context.js';
import { findSounder } from '../setup/search/sounder.js';
import { askWiring } from '../setup/wiring.js';
import { Buzzer, speakerFor } from './speakers.js';

export interface BuzzerPart {
  readonly pin: Pin;
}

/** A magnetic buzzer's 16 ohms, and some 25 in the pin itself. */
const ownOhms = 41;

/** The smallest common resistor that keeps the current to what the board's pin can give. */
function limiter({ volts = 5, pinMilliamps }: BoardProfile): { ohms: number } {
  return { ohms: [220, 330, 470, 680].find((ohms) => (1000 * volts) / (ohms + ownOhms) <= pinMilliamps) ?? 1000 };
}

const testNote = { hertz: 880, ms: 150 };

/** Beeps, and on the virtual Uno says whether the buzzer sounded. */
async function beep({ bench, virtual }: ToolContext, pin: Pin): Promise<boolean | undefined> {
  await bench.whenConnected();
  speakerFor(bench.link, pin).play([testNote]);
  const over = sleep(bench.clock, 2 * testNote.ms);
  return virtual ? virtual.listen(over) : over.then(() => undefined);
}

export const buzzer: PartType<'buzzer', BuzzerPart, five.Piezo> = {
  key: 'buzzer',
  aliases: 'piezo speaker',
  title: 'buzzer',

  read(part, pins) {
    const keys = moduleFields(part, { pin: 'signal io s' }, 'pin');
    return { pin: pins.digital(keys.pin ?? part.missing('pin', '9')) };
  },

  write: ({ pin }, written) => [['pin', written(pin)]],
  pins: ({ pin }) => pinsUsedAs('output', { pin }),
  timer: ({ pin }, hasSketch) => ({ kind: hasSketch ? 'tone' : 'pwm', pin }),
  current: () => ({ what: 'buzzer', milliamps: 10 }),

  components: ({ pin }, { board }) => [
    {
      name: 'buzzer',
      item: 'passive buzzer',
      note: 'An active buzzer, which sounds by itself, can play only one note.',
      icon: [dot(18, 18, 17, ink), dot(18, 18, 3, metal)],
      wires: [lead('+', pin, limiter(board)), lead('−', 'GND')],
    },
  ],

  start({ pin }, context) {
    const speaker = new Buzzer(context, pin);
    const { linked } = context;
    const adoptions = [adoptionOnPin(linked.five.Piezo, linked, pin, (options) => speaker.newPiezo(options))];
    return { component: speaker.piezo, adoptions, speaker, close: () => speaker.close() };
  },

  repl: { global: 'buzzer', examples: [['buzzer.frequency(440, 500)', 'five.Piezo: hertz, ms']] },

  setup: {
    title: 'Buzzer',
    order: 40,
    async find(context) {
      const { pin } = await askWiring(context, {
        title: 'buzzer',
        terminals: { pin: '+' },
        usual: [{ pin: 9 }, { pin: 8 }],
        ask: async (pins) => ({ pin: await pins.one('+', 9) }),
        sign: 'beep',
        search: async (search) => ({ pin: await findSounder(search) }),
      });
      if (await beep(context, pin)) context.dialogue.say('The virtual buzzer beeps.');
      if (await context.dialogue.confirm('Did it beep or click?')) return { pin };
      throw new ArcadeError('Check that its + goes to that pin, and its other leg to GND.');
    },
  },

  async doctor({ pin }, context) {
    const { findings, dialogue, board } = context;
    const hasSounded = await beep(context, pin);
    if (hasSounded === undefined && !dialogue.isInteractive) findings.note('Buzzer', 'it should have beeped.');
    else if (hasSounded ?? (await dialogue.confirm('Did the buzzer beep or click?')))
      findings.pass('Buzzer', 'it sounds.');
    else
      findings.fail(
        'Buzzer',
        `it is silent. Check that its + goes to ${pinName(board, pin)}, and its other leg to GND.`,
      );
  },
};
