// How the wires of a screen on SPI are learnt. Its data, clock and DC may be an earlier display's too.
import type { SetupContext } from './context.js';
import type { PinQuestions } from './questions.js';
import { findScreen, type ScreenSignal, type ScreenWires } from './search/screen.js';
import { askWiring, type Wiring } from './wiring.js';

/** What is printed on most modules, and what others have in its place. */
type Label = readonly [usual: string, other?: string];

export interface SpiScreen extends Pick<Wiring<ScreenWires>, 'title' | 'usual' | 'looks'> {
  readonly labels: Readonly<Record<'clock' | 'data' | 'dc', Label>>;
  readonly signal: ScreenSignal;
  /** Asks for the wires that it never shares. */
  askOwn(pins: PinQuestions): Promise<Pick<ScreenWires, 'cs' | 'reset'>>;
}

const inFull = ([usual, other]: Label): string => (other ? `${usual} (or ${other})` : usual);

export function askScreenWires(context: SetupContext, screen: SpiScreen): Promise<ScreenWires> {
  const { clock, data, dc } = screen.labels;
  return askWiring<ScreenWires>(context, {
    ...screen,
    terminals: { clock: clock[0], data: data[0], dc: dc[0], cs: 'CS', reset: 'RES' },
    shares: ['data', 'clock', 'dc'],
    ask: async (pins) => ({
      clock: await pins.shared('clock', inFull(clock), 13),
      data: await pins.shared('data', inFull(data), 11),
      dc: await pins.shared('dc', inFull(dc), 9),
      ...(await screen.askOwn(pins)),
    }),
    search: (search, usual) => findScreen(search, usual, screen.signal),
  });
}
