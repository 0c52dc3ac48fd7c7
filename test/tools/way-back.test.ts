import { GoingBack, remembered } from '../../src/core/dialogue.js';
import { withWayBack } from '../../src/tools/way-back.js';

const back = Symbol('back');

/** Gives these answers in turn, and notes what is on the screen. */
function scripted(...answers) {
  const screen = [];
  const answer = async (shown) => {
    screen.push(shown);
    const next = answers.shift();
    if (next === back) throw new GoingBack();
    return next;
  };
  const ticked = (choices) => choices.flatMap(({ name, checked }) => (checked ? name : []));
  const user = {
    say: (text) => screen.push(text),
    confirm: answer,
    choose: async (question, choices) => choices[await answer(question)].value,
    chooseMany: (question, choices) => answer(`${question} [${ticked(choices)}]`),
    type: async (question, suggestion, read) => read(await answer(`${question} (${suggestion})`)),
    watch: (text) => answer(text()),
  };
  return { user, screen };
}

const named = (...names) => names.map((name) => ({ name, value: name }));

test('each kind of question can be gone back to, and offers what was said before', async () => {
  const { user, screen } = scripted(['b'], '5', 1, back, back, back, back, ['a', 'b'], '6', 0, true);
  const result = await withWayBack(user, async (dialogue) => {
    dialogue.say('Hello');
    const parts = await dialogue.chooseMany('Parts?', named('a', 'b'));
    const pin = await dialogue.type('Pin?', '9', Number);
    dialogue.say(`Pin ${pin}`);
    return [parts, pin, await dialogue.choose('Side?', named('left', 'right')), await dialogue.confirm('Save?')];
  });
  expect(result).toEqual([['a', 'b'], 6, 'left', true]);
  expect(screen.join(' | ')).toBe(
    'Hello | Parts? [] | Pin? (9) | Pin 5 | Side? | Save? | Pin 5 | Side? | Pin? (5) | Hello | Parts? [b] | ' +
      'This is the first question. Ctrl-C quits. | Hello | Parts? [] | Pin? (9) | Pin 6 | Side? | Save?',
  );
});

test('work that is remembered is done again only when the way back leads into it', async () => {
  const { user, screen } = scripted(...['', '', '', back, back, '', '', true]);
  let presses = 0;
  const result = await withWayBack(user, async (dialogue) => {
    const press = (name) => remembered(dialogue, () => dialogue.watch(() => name).then(() => ++presses));
    const pair = await remembered(dialogue, async () => [await press('a'), await press('b')]);
    return [...pair, await press('c'), await dialogue.confirm('Save?')];
  });
  expect([screen.join(' '), result]).toEqual(['a b c Save? c b c Save?', [1, 4, 5, true]]);
});

test('an answer is not given again to a question that has changed', async () => {
  const { user, screen } = scripted(true, true, back, false, false, false);
  let runs = 0;
  const result = await withWayBack(user, async ({ confirm }) => [
    await confirm(`Run ${++runs}?`),
    await confirm('Second?'),
    await confirm('Third?'),
  ]);
  expect([screen.slice(3), result]).toEqual([
    ['Run 2?', 'Second?', 'Third?'],
    [false, false, false],
  ]);
});
