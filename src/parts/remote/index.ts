import type { Pin } from '../../boards/profile.js';
import type { Cancel } from '../../core/clock.js';
import { type Action, actions } from '../../core/controls.js';
import { ArcadeError } from '../../core/errors.js';
import { hex } from '../../core/text.js';
import { box, dot, ink } from '../../graphics/svg.js';
import { runsSketch } from '../../link/dialect.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import { PinMode } from '../../link/firmata/protocol.js';
import { type Field, readEach } from '../common/field.js';
import { isNecCode, reversedCode, sentCode } from '../common/nec.js';
import { isRail, supplyKeys } from '../common/pin-reader.js';
import { buttonKeys, distinctPerButton, readings } from '../common/values.js';
import { darkMetal, guardResistor, lead, legs, logicRail } from '../common/wires.js';
import { type Line, type PartType, pinsUsedAs } from '../part.js';
import type { SetupContext } from '../setup/context.js';
import { askButtonNames, PinQuestions, waitFor } from '../setup/questions.js';
import { findChatteringPin } from '../setup/search/chatter.js';
import { askWiring } from '../setup/wiring.js';
import { remotePinProblem } from './pins.js';
import { defaultRemoteKeys, keyProblems, necForm, Remote } from './remote.js';

export interface IrPart {
  readonly pin: Pin;
  /** Pins held high and low to power the receiver. */
  readonly power?: Pin;
  readonly ground?: Pin;
  /** Each button's NEC code as 32 bits, in either order. */
  readonly keys: Readonly<Partial<Record<Action, number>>>;
}

function necCode(field: Field): number {
  const numbers = readings(field.word.replace(/[ _:]/g, ''));
  const [code, other] = new Set(
    numbers.some(isNecCode) ? numbers.filter(isNecCode) : numbers.flatMap((number) => sentCode(number) ?? []),
  );
  if (other !== undefined) field.refuse('which could be decimal or hexadecimal. Write it in hexadecimal, after 0x.');
  return code ?? field.refuse(`which is not an NEC code. ${necForm} "j5-arcade setup" can learn it.`);
}

function remoteKeyLines(keys: IrPart['keys']): Line[] {
  const codes = new Map(Object.entries(keys));
  const names = new Set([...Object.keys(defaultRemoteKeys), ...codes.keys()]);
  const lines = [...names].map((name): Line => {
    const code = codes.get(name);
    return [`  ${name}`, code === undefined ? 'none' : hex(code, 8)];
  });
  return [['keys', '', 'NEC codes, first bit highest'], ...lines];
}

const ledPin = 13;
const blinkMs = 50;

/** The board's own LED shows that a code has arrived, known key or not. */
function blinkAtEachCode(remote: Remote, { io, transport: { link } }: LinkedBoard): void {
  let cancelBlink: Cancel | undefined;
  remote.on('code', () => {
    cancelBlink?.();
    io.pinMode(ledPin, PinMode.output);
    io.digitalWrite(ledPin, 1);
    cancelBlink = link.clock.after(blinkMs, () => io.digitalWrite(ledPin, 0));
  });
}

async function askWires(context: SetupContext<IrPart>): Promise<Pick<IrPart, 'pin' | 'power' | 'ground'>> {
  const { board, dialogue } = context;
  const checked = (pin: Pin): Pin => {
    const problem = remotePinProblem(board, pin);
    if (problem) throw new ArcadeError(problem);
    return pin;
  };
  const askOut = (pins: PinQuestions): Promise<Pin> =>
    pins.ask('OUT', '', 12, (field, reader) => checked(reader.digital(field)), 'input');
  const isOnPins = await dialogue.choose('How is the receiver powered?', [
    { name: `From ${logicRail(board)} and GND`, value: false },
    { name: 'From two other pins', value: true },
  ]);
  // A guess at those could power it backwards.
  if (isOnPins) {
    const pins = new PinQuestions(context, 'receiver');
    return { pin: await askOut(pins), power: await pins.one('VCC', 10), ground: await pins.optional('GND') };
  }
  return askWiring(context, {
    title: 'receiver',
    terminals: { pin: 'OUT' },
    usual: [{ pin: 12 }, { pin: 11 }].filter(({ pin }) => !remotePinProblem(board, pin)),
    ask: async (pins) => ({ pin: await askOut(pins) }),
    async listen() {
      context.virtual?.pressKey('a');
      const pin = await findChatteringPin(context, 'Point the remote at the receiver, and press any key.');
      if (pin === undefined) throw new ArcadeError(noKeyAdvice);
      return { pin: checked(pin) };
    },
  });
}

const noKeyAdvice =
  "No key was heard. Check the order of the receiver's legs, the battery, and that it is an NEC remote.";

async function find(context: SetupContext<IrPart>): Promise<IrPart> {
  const { bench, dialogue, virtual } = context;
  const wires = await askWires(context);
  if (!runsSketch(bench.link)) {
    dialogue.say(
      'The remote works only with our sketch, so for now it gets the keys of the common 21-key one. ' +
        'To learn yours, run "j5-arcade flash --firmware arcade" and then setup again.',
    );
    return { ...wires, keys: defaultRemoteKeys };
  }

  const { board } = await bench.johnnyFive(dialogue.say);
  const keys: Partial<Record<Action, number>> = {};
  let heard: number | undefined;
  new Remote({ ...wires, board, clock: bench.clock })
    .on('error', ({ message }) => dialogue.say(message))
    .on('code', (code) => Object.values(keys).includes(code) || (heard = code));
  for (const name of await askButtonNames(context, 'Which of these should the remote have a key for?')) {
    heard = undefined;
    virtual?.pressKey(name);
    const code = await waitFor(context, `Press the remote's key for ${name}.`, () => heard);
    if (code === undefined) continue;
    keys[name] = code;
    dialogue.say(`That is ${hex(code, 8)}.`);
  }
  if (Object.keys(keys).length > 0) return { ...wires, keys };
  throw new ArcadeError(noKeyAdvice);
}

/** An infrared receiver, whose remote's keys are buttons. It starts to work whenever the board runs our sketch. */
export const remote: PartType<'ir', IrPart, Remote> = {
  key: 'ir',
  aliases: 'remote infrared irreceiver',
  title: 'remote',
  needs: 'sketch',
  problem: ({ pin }, _link, board) => remotePinProblem(board, pin),

  read(part, pins) {
    const keys = part.fields({ pin: 'signal out data dat s', keys: 'codes buttons', ...supplyKeys }, 'pin');
    const pin = pins.digital(keys.pin ?? part.missing('pin', '12'));
    const supply = readEach(supplyKeys, (rail) => {
      const field = keys[rail];
      return field && !isRail(field, rail) ? pins.optional(field) : undefined;
    });
    const named = keys.keys?.fields(buttonKeys) ?? {};
    const own = distinctPerButton(named, necCode);
    const codes = readEach(buttonKeys, (name) => {
      const usual = defaultRemoteKeys[name];
      return named[name] || Object.values(own).some((code) => code === usual || reversedCode(code) === usual)
        ? own[name]
        : usual;
    });
    return { pin, ...supply, keys: codes };
  },

  write: (part, pin) => [
    ['pin', pin(part.pin)],
    ['power', pin(part.power)],
    ['ground', pin(part.ground)],
    ...remoteKeyLines(part.keys),
  ],

  pins: ({ pin, power, ground }) => [
    ...pinsUsedAs('pulled-up input', { pin }),
    ...pinsUsedAs('output', { power, ground }),
  ],

  current: () => ({ what: 'infrared receiver', milliamps: 2 }),

  components: ({ pin, power, ground }, { rail }) => [
    {
      name: 'infrared receiver',
      item: '38 kHz infrared receiver, with an NEC remote',
      note: 'Leg order varies. It needs our sketch (--firmware arcade).',
      icon: [legs(11, 18, 25), box(7, 0, 22, 22, { rx: 3, fill: ink }), dot(18, 11, 6, darkMetal)],
      wires: [lead('OUT', pin, guardResistor), lead('GND', ground ?? 'GND'), lead('VCC', power ?? rail)],
    },
  ],

  inputs: ({ keys }) =>
    actions.flatMap((control) => {
      const [code, fix] = [keys[control], 'Check for another remote in the room.'];
      return code === undefined
        ? []
        : { kind: 'remote', control, code, title: `Key ${control}`, where: 'the remote', fix };
    }),

  start(part, { linked, link, board, hold, isPinFree, notify }) {
    for (const problem of [remotePinProblem(board, part.pin) ?? [], keyProblems(part.keys)].flat()) notify(problem);
    const component = new Remote({ ...part, board: linked.board, clock: link.clock });
    // Stock firmware is no mistake here, and the console says what the sketch would add.
    component.on('error', () => {});
    component.on('down', (key) => hold(key as Action, true));
    component.on('up', (key) => hold(key as Action, false));
    if (isPinFree(ledPin)) blinkAtEachCode(component, linked);
    return { component };
  },

  repl: { global: 'remote', examples: [["remote.on('code', (n) => console.log(n))", 'with our sketch']] },
  setup: { title: 'Infrared remote', order: 2, find },
};
