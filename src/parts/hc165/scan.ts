import type five from 'johnny-five';
import { runsSketch } from '../../link/dialect.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import { bitOf, fromSevenBits, PinMode, portOf, Status } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { Lane, Source } from '../../link/scheduling/lanes.js';
import { scanShiftRegister as scanCommand } from '../../link/sketch/commands.js';
import { sendCommand } from '../../link/sketch/dialect.js';
import { onStatus } from '../../link/sketch/reliable-channel.js';
import { fedButton } from '../common/button.js';
import { claimPins, makeOutputs } from '../common/output.js';
import type { ShiftRegisterPart } from './index.js';

export const scanMs = 40;
/** About how much of a stock link the scans take. */
export const scanShareOfLink = 0.3;

type Hc165Pins = Pick<ShiftRegisterPart, 'data' | 'clock' | 'load'>;

/** Reads a 74HC165 through stock Firmata. A whole scan is sent at once, without waiting for any of its replies. */
class StockHc165 implements Source {
  readonly name = 'shift register';
  #isDue = true;
  #isSetUp = false;
  #freshLevel: boolean | undefined;

  /** `inputs` are those worth reading, 0 (A) to 7 (H). `onScan` gets their levels, a bit each. */
  constructor(
    private readonly link: Link,
    private readonly pins: Hc165Pins,
    private readonly inputs: readonly number[],
    private readonly onScan: (levels: number) => void,
    private readonly stopped?: AbortSignal,
  ) {
    link.on('message', (message) => {
      if (message[0] !== (Status.digitalPort | portOf(pins.data))) return;
      this.#freshLevel = (fromSevenBits(message.slice(1)) & bitOf(pins.data)) !== 0;
    });
    claimPins(link, pins.clock, pins.load);
    link.add(this);
  }

  lane(): Lane | undefined {
    return this.#isDue && !this.stopped?.aborted && !runsSketch(this.link) ? 'urgent' : undefined;
  }

  writePiece(): void {
    const { wire, clock } = this.link;
    this.#isDue = false;
    clock.after(scanMs, () => {
      this.#isDue = true;
      this.link.wake();
    });
    if (!this.#isSetUp) {
      wire.send([Status.pinMode, this.pins.data, PinMode.input]);
      makeOutputs(wire, this.pins.clock, this.pins.load);
      this.#isSetUp = true;
    }
    this.#scan();
  }

  #scan(): void {
    const { wire } = this.link;
    const { data, clock, load } = this.pins;
    const last = Math.min(...this.inputs);
    let levels = 0;
    let isValid = true;

    wire.setPins([load, false], [clock, false]);
    wire.setPins([load, true]);
    // H is on the output as soon as the inputs are loaded, before any clock.
    for (let input = 7; input >= last; input--) {
      if (input < 7) {
        wire.setPins([clock, false]);
        wire.setPins([clock, true]);
      }
      if (!this.inputs.includes(input)) continue;
      // Switching reporting on makes the board send the port. The query after it tells that report from any other.
      wire.send([Status.reportDigital | portOf(data), 1]);
      wire.whenArrived(() => {
        // With no new report, a byte was lost, and the bits may be out of step.
        if (this.#freshLevel === undefined) isValid = false;
        if (this.#freshLevel) levels |= 1 << input;
        this.#freshLevel = undefined;
        if (input === last && isValid) this.onScan(levels);
      });
    }
  }
}

/**
 * Keeps reading these inputs of a 74HC165, 0 (A) to 7 (H). `onScan` gets their levels, a bit each. Our sketch
 * goes on after it is `stopped`, until it is given other pins.
 */
export function scanShiftRegister(
  link: Link,
  pins: Hc165Pins,
  inputs: readonly number[],
  onScan: (levels: number) => void,
  stopped?: AbortSignal,
): void {
  // Each works only while the board has its firmware.
  new StockHc165(link, pins, inputs, onScan, stopped);
  // Our sketch reads it by itself, every millisecond.
  const startOnBoard = (): void => {
    if (runsSketch(link) && !stopped?.aborted) link.sendUrgent(() => sendCommand(link.wire, scanCommand(pins)));
  };
  startOnBoard();
  link.on('restored', startOnBoard);
  onStatus(link, ({ scanLevels }) => scanLevels !== undefined && onScan(scanLevels));
}

/** A Johnny-Five `Button` for each of these inputs. `onEdge` hears of a press before the button does. */
export function buttonsOnRegister<Name extends string>(
  { five: { Button }, board, transport: { link } }: LinkedBoard,
  part: ShiftRegisterPart,
  wired: readonly { readonly name: Name; readonly input: number }[],
  onEdge?: (name: Name, isDown: boolean) => void,
): Record<string, five.Button> {
  const buttons = wired.map(({ name, input }) => ({
    name,
    input,
    ...fedButton(Button, { board, link, pin: part.data }, (isDown) => onEdge?.(name, isDown)),
  }));
  const inputs = wired.map(({ input }) => input);
  scanShiftRegister(link, part, inputs, (levels) => {
    for (const { input, read } of buttons) read(((levels >> input) & 1) === (part.pull === 'down' ? 1 : 0));
  });
  return Object.fromEntries(buttons.map(({ name, button }) => [name, button]));
}
