import { pinName, usablePins } from '../boards/index.js';
import { columns } from '../core/columns.js';
import { inputsOf, type Part, partsOf, pinUses, type Rig } from '../rig/rig.js';

type Example = readonly [code: string, comment: string];

/** The second of a kind gets one line, under its own name. */
function examplesOf({ id, type: { key, repl } }: Part): readonly Example[] {
  if (!repl || id === key) return repl?.examples ?? [];
  return repl.examples.slice(0, 1).map(([code, comment]) => [code.replaceAll(`${repl.global}.`, `${id}.`), comment]);
}

function boardExamples(rig: Rig, isVirtual: boolean): (Example | undefined)[] {
  const [button, pot] = ['button', 'knob'].map(
    (wanted) => inputsOf(rig).find(({ kind, control }) => kind === wanted && !control.includes('.'))?.control,
  );
  const freePin = usablePins(rig.board).find((pin) => !pinUses(rig).some((use) => use.pin === pin));
  return [
    button ? [`buttons.${button}.on('down', () => console.log('!'))`, 'five.Button'] : undefined,
    pot ? [`pots.${pot}.value`, 'five.Sensor'] : undefined,
    ...partsOf(rig).flatMap((part) => (part.type.display ? [] : examplesOf(part))),
    freePin ? [`arcade.use({ a: new five.Switch(${freePin}) })`, 'a control of your own'] : undefined,
    freePin ? [`new five.Led(${freePin}).blink()`, `${pinName(rig.board, freePin)} is free`] : undefined,
    isVirtual ? ['arcade.faults.unplug()', 'also plug, reset, silence...'] : undefined,
  ];
}

/** What `arcade.help()` prints: only lines that work, as pasted, on this rig. */
export function helpText(rig: Rig, isVirtual: boolean): string {
  const isColour = ({ type }: Part): number => Number(type.display?.traits.depth === 'colour');
  const displays = partsOf(rig)
    .filter(({ type }) => type.display)
    .sort((a, b) => isColour(b) - isColour(a));
  const display = displays[0]?.id;
  const examples: (Example | undefined)[] = [
    ...displays.flatMap(examplesOf),
    display ? [`arcade.poke('${display}', 1, 2, 'orange')`, 'x, y and a colour'] : undefined,
    display ? [`arcade.paint('${display}', (f) => f.set(0, 0))`, 'draw on a Frame'] : undefined,
    ['arcade.clear()', 'remove every poke'],
    ["arcade.press('a')", 'up, down, left, right, a, b'],
    ["arcade.hold('b', false)", 'true holds it down'],
    ["arcade.axis('x', 0.25)", 'as a pot would, from 0 to 1'],
    ['arcade.pause()', 'also resume and restart'],
    ["arcade.play('pong')", 'another game'],
    ['arcade.state', "the running game's state"],
    ['await arcade.idle()', 'wait for the board'],
    ['await arcade.sent()', 'wait for your own writes'],
    [`arcade.print('${display ?? 'web'}')`, 'the picture as text'],
    ['arcade.stats()', 'bytes, frames and load'],
    ...boardExamples(rig, isVirtual),
  ];
  return [
    'A poke stays on top of the running game. Lines to paste:',
    ...columns(examples.flatMap((example) => (example ? [[`  ${example[0]}`, `// ${example[1]}`]] : []))),
    "A Strip, Led.Matrix, Oled, Piezo or Button on the rig's pins is that part.",
    ...(display ? [`await arcade.show('${display}', 'cat.gif') shows a PNG, JPEG or GIF of yours.`] : []),
    'Also here: board, five, pixel, Oled, font and require. Quit with .exit.',
  ].join('\n');
}
