import type { Action, Axis } from '../../engine/input.js';
import type { Rig } from '../../rig/rig.js';
import type { SwitchPart, VirtualPins } from '../../ui/web/console.js';
import type { VirtualUno } from '../../virtual/virtual-uno.js';

/** The page's hands on the virtual rig. All that they do reaches the game through the firmware. */
export function pinsOf(uno: VirtualUno, rig: Rig): VirtualPins {
  function isWired(part: SwitchPart, name: Action): boolean {
    if (part === 'joystick') return name === 'a' && rig.joystick?.press !== undefined;
    return name in rig.buttons || name in (rig.shiftRegister?.buttons ?? {});
  }

  return {
    clock: uno.clock,
    press(part, name, isDown) {
      const code = rig.ir?.keys[name];
      if (part !== 'remote' && isWired(part, name)) uno.setButton(name, isDown);
      else if (part === 'remote' && isDown && code !== undefined) uno.sendRemote(code);
    },
    turnPot: (axis: Axis, value) => rig.pots[axis] && uno.setPot(axis, value),
    tiltJoystick: (x, y) => rig.joystick && uno.setJoystick(x, y),
  };
}
