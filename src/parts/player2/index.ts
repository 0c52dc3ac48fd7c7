import { pinName } from '../../boards/index.js';
import { type Button, buttons as buttonNames, ofPlayer2 } from '../../core/controls.js';
import { ArcadeError } from '../../core/errors.js';
import { buttons, readButtons } from '../buttons/index.js';
import { type ButtonPart, buttonsOnPins, resistorFix } from '../common/button.js';
import { buttonKeys } from '../common/values.js';
import type { PartType } from '../part.js';
import type { SetupContext } from '../setup/context.js';
import { buttonAt, contactsOnPins, waitForPress } from '../setup/inputs.js';
import { freePins } from '../setup/questions.js';

export type Player2Part = Readonly<Partial<Record<Button, ButtonPart>>>;

const { up, down, left, right, a, b } = buttonKeys;

const eachButton = (config: Player2Part): (ButtonPart & { name: Button })[] =>
  buttonNames.flatMap((name) => (config[name] ? { name, ...config[name] } : []));

async function find(context: SetupContext<Player2Part>): Promise<Player2Part> {
  const choices = buttonNames.map((name) => ({ name, value: name, checked: name === 'up' || name === 'down' }));
  const names = await context.dialogue.chooseMany('Which of these does the second player have?', choices);
  let contacts = await contactsOnPins(context, freePins(context));
  const found: Partial<Record<Button, ButtonPart>> = {};
  for (const name of names) {
    context.virtual?.press(ofPlayer2(name));
    const contact = await waitForPress(context, `Press the second player's ${name}, and let go.`, contacts);
    contacts = contacts.filter((other) => other !== contact);
    if (contact) found[name] = buttonAt(contact);
  }
  if (Object.keys(found).length > 0) return found;
  throw new ArcadeError("None of the second player's buttons was found. Wire each between a pin of its own and GND.");
}

/** A second player's push buttons, which are wired just as the first's are. */
export const player2: PartType<'player2', Player2Part> = {
  key: 'player2',
  aliases: 'playertwo secondplayer p2',
  title: "second player's buttons",

  read(part, pins) {
    const misplaced = part.peek({ pause: '', restart: '' });
    misplaced?.fail('is the same for both players, so it belongs under "buttons". Move it there.');
    return readButtons(part, pins, { up, down, left, right, a, b });
  },
  write: buttons.write,
  pins: buttons.pins,
  current: (config) => ({ ...buttons.current(config), what: "second player's buttons" }),

  components: (config, context) =>
    buttons.components(config, context).map((one) => ({ ...one, name: one.name.replace('button', 'player 2') })),

  inputs: (config, board) =>
    eachButton(config).map(({ name, pin, pull }) => ({
      kind: 'button',
      control: ofPlayer2(name),
      title: `Player 2 ${name}`,
      where: pinName(board, pin),
      fix: resistorFix(pull, board),
    })),

  start(config, { linked, link, hold }) {
    const own = { linked, link, hold: (name: Button, isDown: boolean) => hold(ofPlayer2(name), isDown) };
    const { buttons: component, adoptions } = buttonsOnPins(own, eachButton(config));
    return { component, adoptions };
  },

  repl: { global: 'player2', examples: [['Object.keys(player2)', 'each is a five.Button']] },
  setup: { title: "A second player's buttons", order: 95, find },
};
