// What `setup` and `doctor` work with, and hand to a part's own steps.
import { closeAtEnd, type CommandContext, type OpenedBoard } from '../app/opening/open-board.js';
import { boardsOn } from '../app/opening/which-board.js';
import type { BoardName } from '../boards/index.js';
import { actions, axes, player2Buttons } from '../core/controls.js';
import type { Dialogue } from '../core/dialogue.js';
import type { PortInfo } from '../core/port.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import { black, white } from '../graphics/colour.js';
import type { Picture, Screen } from '../graphics/frame.js';
import { Connection } from '../link/connection/connection.js';
import { skippedAdvice } from '../link/connection/port-list.js';
import type { DriverContext, PartInput } from '../parts/part.js';
import type { PartToolContext, SimulatedUser, ToolContext } from '../parts/setup/context.js';
import { Workbench } from '../parts/setup/workbench.js';
import { spareMilliamps } from '../rig/power.js';
import { shippedRigs } from '../rig/read.js';
import { displaysOfRig, inputsOf, type Part, partsOf, pinUses, type Rig } from '../rig/rig.js';
import { pinTable } from '../rig/wiring/text.js';

const thinkMs = 500;
const holdMs = 150;

export const noBoardAdvice = (ports: readonly PortInfo[]): string =>
  skippedAdvice(ports) ??
  'Plug it in with a cable that carries data. A clone may need the CH340 driver. Or name its port with --port.';

/** `rig` is what a virtual Uno was wired from. */
export async function openTool(opened: OpenedBoard, rig: Rig, context: CommandContext): Promise<ToolContext> {
  const { source, board, uno } = opened;
  const { dialogue, lifetime } = context;
  closeAtEnd(opened, context);
  const possibleBoards = await boardsOn(opened);
  const connection = await Connection.to(source, board, lifetime.signal);
  const notify = (message: string): void => dialogue.say(message);
  // What has been learnt so far is of one board, so no other is taken in its place.
  connection.reconnectHandler = {
    notify,
    async offer({ news }) {
      notify(`${news} It is left alone: plug the first one back into its socket, or start again.`);
      return false;
    },
  };
  const bench = new Workbench(connection, board.boardInfo);
  lifetime.atEnd(() => bench.close());
  const shippedParts = (name: BoardName): Rig | undefined =>
    shippedRigs.includes(name) ? context.host.files.rig(name) : undefined;
  return { bench, dialogue, possibleBoards, shippedParts, virtual: uno && simulatedUser(uno, rig, dialogue) };
}

/** `rig` has the part or not, as far as it is known. */
export function partContext(tool: ToolContext, rig: Rig, { id, type }: Omit<Part, 'config'>): PartToolContext {
  const { display } = type;
  return {
    ...tool,
    id,
    board: rig.board,
    takenPins: pinUses({ ...rig, [id]: undefined }),
    takenAddresses: partsOf({ ...rig, [id]: undefined }).flatMap((part) => part.type.i2c?.(part.config)?.address ?? []),
    show: (title, frame) => display && tool.dialogue.show(title, frame, display.traits.look),
    drive(config) {
      if (!display) throw new RangeError(`The ${type.title} is not a display.`);
      const trial = { ...rig, [id]: config };
      const context: DriverContext = {
        link: tool.bench.link,
        board: rig.board,
        isPinFree: (pin) => pinUses(trial).every((use) => use.pin !== pin),
        spareMilliamps: spareMilliamps(trial),
      };
      return tool.bench.drive(id, () => display.driver(config, context));
    },
  };
}

/** A colour screen that is off may be all white. */
const isShowing = ({ depth, pixels }: Picture & Screen): boolean =>
  pixels.some((colour) => colour !== black) && (depth === 'mono' || pixels.some((colour) => colour !== white));

/** Counts a display's flashes, or with no display the buzzer's beeps. */
function watchSigns(uno: VirtualUno, display: string | undefined): { readonly count: number; stop(): void } {
  let [count, wasOn] = [0, false];
  const note = (isOn: boolean): void => {
    if (isOn && !wasOn) count++;
    wasOn = isOn;
  };
  const stop =
    display === undefined
      ? uno.onBuzzer((hertz) => note(hertz > 0))
      : uno.onPicture((id) => id === display && note(isShowing(uno.picture(id))));
  return {
    get count() {
      return count;
    },
    stop,
  };
}

/** `rig` is how the virtual Uno is really wired. */
function simulatedUser(uno: VirtualUno, rig: Rig, dialogue: Dialogue): SimulatedUser {
  const inputs = inputsOf(rig);
  const input = (control: string, ...kinds: PartInput['kind'][]): PartInput | undefined =>
    inputs.find((other) => other.control === control && kinds.includes(other.kind));

  const user: SimulatedUser = {
    pinTable: pinTable(rig),
    look(id) {
      const display = displaysOfRig(rig).find((other) => other.id === id);
      if (!display) return void dialogue.say(`The ${uno.title} has no ${id}.`);
      const picture = uno.picture(id);
      dialogue.show(id, picture, display.look);
      return picture;
    },
    async count(id, sign, during) {
      const signs = watchSigns(uno, sign === 'beep' ? undefined : id);
      await during.finally(signs.stop);
      dialogue.say(`On the ${uno.title}, that came to ${signs.count}.`);
    },
    async listen(during) {
      let hasSounded = false;
      await during.finally(uno.onBuzzer((hertz) => (hasSounded ||= hertz > 0)));
      return hasSounded;
    },
    press(name) {
      if (input(name, 'button', 'stick switch')) uno.clock.after(thinkMs, () => uno.tapButton(name, holdMs));
    },
    pressKey(name) {
      const key = input(name, 'remote');
      if (key?.kind === 'remote') uno.clock.after(thinkMs, () => uno.sendRemote(key.code));
    },
    move(kind, axis, ...positions) {
      if (!input(axis, kind)) return;
      const moveTo = (position: number): void =>
        kind === 'knob'
          ? uno.setPot(axis, position)
          : uno.setJoystick(axis === 'x' ? position : 0.5, axis === 'y' ? position : 0.5);
      positions.forEach((position, step) => uno.clock.after(step * thinkMs, () => moveTo(position)));
    },
    turn(turn) {
      if (input('encoder', 'encoder')) uno.clock.after(thinkMs, () => uno.turnEncoder(turn));
    },
    tilt(right, towards) {
      if (input('x', 'tilt')) uno.setTilt(right, towards);
    },
    workEverything() {
      const acts = [
        () => user.tilt(30, 30),
        () => user.turn(1),
        ...player2Buttons.flatMap((name) => (input(name, 'button') ? () => user.press(name) : [])),
        ...actions.flatMap((name) => [() => user.press(name), () => user.pressKey(name)]),
        ...(['knob', 'stick'] as const).flatMap((kind) => axes.map((axis) => () => user.move(kind, axis, 1, 0.5))),
        () => user.tilt(0, 0),
      ];
      acts.forEach((act, step) => uno.clock.after(step * holdMs, act));
    },
  };
  return user;
}
