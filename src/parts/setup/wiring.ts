// How the pins of a part that the board drives are learnt: from a usual wiring, from the user, or by a search.
import { pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { listed } from '../../core/text.js';
import type { SharedWire } from '../part.js';
import type { SetupContext } from './context.js';
import { canDrive, PinQuestions } from './questions.js';
import { PinSearch, type Sought } from './search/search.js';

/** A part's pins, by their keys in a rig file. */
export type Wires = { readonly [key: string]: Pin | readonly Pin[] | undefined };

/** What a part's step says of its wires. */
export interface Wiring<Found> extends Sought {
  /** What is printed on the part, by each wire's key. */
  readonly terminals: { readonly [Key in keyof Found]-?: string };
  /** On an Arduino's header, the commonest first. The board's ready-made rig is offered as well. */
  readonly usual: readonly Found[];
  /** Those of its wires that another display may be on as well. */
  readonly shares?: readonly SharedWire[];
  /** For a user who knows the pins. */
  ask(pins: PinQuestions): Promise<Found>;
  /** For one who does not: usually a call of one of the ways in search/. Left out, it cannot be searched for. */
  search?(search: PinSearch, usual: readonly Found[]): Promise<Found>;
  /** In place of that, for a part that shows its own pins when it is worked, with nothing driven. */
  listen?(): Promise<Found>;
}

const entriesOf = (wires: object): [key: string, pins: Pin[]][] =>
  Object.entries(wires as Wires).flatMap(([key, pins]) => (pins === undefined ? [] : [[key, [pins].flat()]]));

const pinsOf = (wires: object): Pin[] => entriesOf(wires).flatMap(([, pins]) => pins);

function inWords<Found extends object>({ board }: SetupContext, { terminals }: Wiring<Found>, wires: Found): string {
  const given = new Map(entriesOf(wires));
  return Object.entries<string>(terminals)
    .flatMap(([key, terminal]) => {
      const pins = given.get(key);
      const names = pins?.map((pin) => pinName(board, pin));
      return names ? `${terminal} on ${listed(names, 'and')}` : [];
    })
    .join(', ');
}

/** The usual wirings that this board has the pins for. */
function usualHere<Found extends object>(context: SetupContext, wiring: Wiring<Found>): Found[] {
  const { board, shipped } = context;
  const [commonest = {}] = wiring.usual;
  const keys = entriesOf(commonest).map(([key]) => key);
  const asShipped = keys.map((key): [string, unknown] => [key, Reflect.get(Object(shipped), key)]);
  const readyMade =
    keys.length > 0 && asShipped.every(([, pin]) => pin !== undefined) ? [Object.fromEntries(asShipped) as Found] : [];
  // An ESP has its flash on the numbers that an Arduino's header uses.
  const onHeader = wiring.usual.filter((wires) => pinsOf(wires).every((pin) => pinName(board, pin) === `D${pin}`));
  return [...new Map([...readyMade, ...onHeader].map((wires) => [inWords(context, wiring, wires), wires])).values()];
}

function isFree<Found extends object>(context: SetupContext, { shares = [] }: Wiring<Found>, wires: Found): boolean {
  return entriesOf(wires).every(([key, pins]) => {
    const owners = context.takenPins.filter(({ pin }) => pins.includes(pin));
    const canShare = shares.some((wire) => wire === key) && owners.every((use) => use.shares === key);
    return (owners.length === 0 || canShare) && pins.every((pin) => canDrive(context, pin));
  });
}

/** Finds out which pins a part is on, and leaves them to its driver. */
export async function askWiring<Found extends object>(context: SetupContext, wiring: Wiring<Found>): Promise<Found> {
  const { bench, dialogue } = context;
  const { title, search } = wiring;
  const usual = usualHere(context, wiring);
  const ask = (): Promise<Found> => wiring.ask(new PinQuestions(context, title));
  const look = search ? async () => search(await PinSearch.begin(context, wiring), usual) : wiring.listen;
  const searchBy = (way: () => Promise<Found>) => async (): Promise<Found> => {
    const found = await way();
    dialogue.say(`The ${title} has ${inWords(context, wiring, found)}.`);
    return found;
  };
  const offered = usual.filter((wires) => isFree(context, wiring, wires));
  const choices = [
    ...offered.map((wires) => ({ name: inWords(context, wiring, wires), value: async () => wires })),
    { name: offered.length > 0 ? 'Other pins, which I will type' : 'On pins that I will type', value: ask },
    ...(look ? [{ name: "I don't know: search for it", value: searchBy(look) }] : []),
  ];
  const found = await (choices.length > 1 ? await dialogue.choose(`How is the ${title} wired?`, choices) : ask)();
  bench.handOver(pinsOf(found));
  return found;
}
