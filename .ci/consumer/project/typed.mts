// It is only type-checked, as an ES module and as CommonJS. Each wrong line proves that a type is not `any`.
import * as arcade from 'j5-arcade';
import { connect, five, type Game, type VirtualUno } from 'j5-arcade';

export const game: Game<{ presses: number }> = {
  name: 'count',
  start: () => ({ presses: 0 }),
  // @ts-expect-error: there is no such button
  update: ({ presses }, { pressed }) => ({ presses: presses + Number(pressed.has('fire')) }),
  draw: ({ presses }, frame) => arcade.drawText(frame, String(presses), 0, 0, { colour: arcade.red }),
};

export async function useEveryPart(): Promise<void> {
  const uno: VirtualUno = await arcade.virtualUno({ pace: 'stepped' });
  const board: five.Board = await connect({ virtual: uno });
  new five.Led({ board, pin: 13 }).blink(500);
  uno.faults.noise({ toBoard: 0.01 });
  // @ts-expect-error: a level is true or false
  uno.drivePin('A0', 1);

  const matrix = arcade.fastMatrix({ board, data: 11, clock: 13, cs: 'A0', rotation: 90 });
  matrix.paint((frame) => frame.set(0, 0));
  // @ts-expect-error: Johnny-Five's matrix has no such method
  matrix.scroll();
  const oled = arcade.fastOled({ board, driver: 'sh1106' });
  oled.writeString(arcade.oledFont, 1, 'Hello', 1, false, 0);
  // @ts-expect-error: oled-js wants two points and a colour
  oled.drawLine(0, 0);
  arcade
    .fastStrip({ board, pins: [6] })
    .pixel(0)
    ?.color('red');

  const buttons = arcade.shiftRegisterButtons({ board, data: 4, clock: 3, load: 2, buttons: { fire: 'A' } });
  buttons.fire.on('press', () => matrix.clear());
  // @ts-expect-error: it has only the names that it was given
  buttons.jump.on('press', () => matrix.clear());
  arcade.irRemote({ board, pin: 12 }).on('code', (code) => code.toFixed());
  await arcade.disconnect(board);
}
