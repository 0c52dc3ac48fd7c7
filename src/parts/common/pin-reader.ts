import {
  type BoardName,
  boards,
  pinLabelled,
  pinName,
  pinsInWords,
  plainPins,
  usablePins,
} from '../../boards/index.js';
import { type BoardProfile, type Pin, pinRange } from '../../boards/profile.js';
import type { PinUse } from '../part.js';
import { bare, type Field, type Fields, present, type Spellings } from './field.js';
import { decimal } from './values.js';

interface Claim {
  readonly pin: Pin;
  readonly field: Field;
  readonly role: 'digital' | 'analog' | 'i2c';
  /** How a message names whoever has the pin. */
  readonly owner: string;
}

const pinPattern =
  /^(?:(?:arduino|digital|analog|analogue|pwm|gpio|io|pin|in)[ _#-]*)*~? ?([a-z]{0,2})[ _-]?~?(\d{1,3})(?:\.0)? ?~?$/;

/** Keys for a module's supply wires, which people copy from its header along with the rest. */
export const supplyKeys = { power: 'vcc vdd vin 5v +5v v+ +', ground: 'gnd vss' };
const rails = { power: /^(\+?5 ?v|3[.,]3 ?v|3v3|vcc)$/, ground: /^(gnd|ground|0 ?v)$/ };

export function isRail(field: Field, rail: keyof typeof rails): boolean {
  return rails[rail].test(field.word);
}

/** The keys of a module that takes its power from 5V and GND. Naming those two is allowed only to agree. */
export function moduleFields<Key extends string>(
  part: Field,
  spellings: Spellings<Key>,
  main?: NoInfer<Key>,
): Fields<Key> {
  const keys = part.fields<Key | keyof typeof supplyKeys>({ ...spellings, ...supplyKeys }, main);
  const { power, ground } = keys;
  if (power && !isRail(power, 'power'))
    power.refuse('but a pin cannot power this part. Wire it to 5V or 3V3, and write that or leave the key out.');
  if (ground && !isRail(ground, 'ground'))
    ground.refuse('but a pin cannot ground this part. Wire it to GND, and write GND or leave the key out.');
  return keys;
}

/** Whether these uses of one pin are the same wire of different displays, each of which has a CS of its own. */
function canShare(uses: readonly PinUse[]): boolean {
  const owners = new Set(uses.map(({ part }) => part.split('.')[0]));
  return owners.size === uses.length && uses.every(({ shares }) => shares && shares === uses[0]?.shares);
}

/** Reads pins as the given board names them, and remembers who has each. */
export class PinReader {
  readonly #claims: Claim[] = [];
  readonly #profile: BoardProfile;

  constructor(readonly board: BoardName) {
    this.#profile = boards[board];
  }

  digital(field: Field): Pin {
    const { title, reserved, analogPins, analogOnlyPins } = this.#profile;
    const pin = this.#number(field);
    for (const { pins, reason } of reserved) if (pins.includes(pin)) field.refuse(`but ${reason}`);
    if (analogOnlyPins.includes(pin)) {
      const others = analogPins.filter((other) => !analogOnlyPins.includes(other));
      field.refuse(
        `but the ${title}'s ${pinsInWords(this.board, analogOnlyPins)} can only read a pot. ` +
          `Move the wire to a digital pin${others.length > 0 ? `, or to ${pinsInWords(this.board, others)}` : ''}.`,
      );
    }
    this.#claims.push({ pin, field, role: 'digital', owner: field.path });
    return pin;
  }

  optional(field: Field | undefined): Pin | undefined {
    const given = present(field);
    return given && this.digital(given);
  }

  /** A list, in which "2-9" stands for each pin from one to the other. */
  several(field: Field): Pin[] {
    return field.items.flatMap((item) => {
      const [, from, to] = /^(.*\d) ?(?:-|\.{2,3}|to) ?(.+)$/.exec(item.word) ?? [];
      if (!from || !to) return [this.digital(item)];
      const run = pinRange(this.#number(item.withText(from)), this.#number(item.withText(to)));
      return run.map((pin) => this.digital(item.withText(String(pin))));
    });
  }

  analog(field: Field): Pin {
    const { analogPins } = this.#profile;
    const pin = this.#number(field);
    if (!analogPins.includes(pin)) {
      const mayMeanChannel = /^\d+$/.test(field.word) && pinLabelled(this.board, 'a', pin) !== undefined;
      const fix = mayMeanChannel ? `If the wire is on A${pin}, write A${pin}.` : 'Move the wire to one.';
      field.refuse(`a digital pin, but a pot needs an analog one, ${pinsInWords(this.board, analogPins)}. ${fix}`);
    }
    this.#claims.push({ pin, field, role: 'analog', owner: field.path });
    return pin;
  }

  /** Takes the I2C pins for a part. They are fixed, so naming them is allowed only to agree. */
  i2c(part: Field, named: Fields<'sda' | 'scl'>, { owner, fix }: { owner: string; fix: string }): void {
    for (const line of ['sda', 'scl'] as const) {
      const pin = this.#profile[line];
      const field = named[line];
      if (pin === undefined) continue;
      if (field && this.#number(field) !== pin) {
        field.refuse(`but I2C's ${line.toUpperCase()} is always ${pinName(this.board, pin)} on this board. ${fix}`);
      }
      this.#claims.push({ pin, field: part, role: 'i2c', owner });
    }
  }

  /** Call once every part is read, so that the pin it offers instead is really free. */
  checkNoneShared(uses: readonly PinUse[]): void {
    const rank = ({ role, field }: Claim): number => (role === 'i2c' ? 0 : field.line);
    const firstClaims = new Map<Pin, Claim>();
    for (const claim of this.#claims.toSorted((a, b) => rank(a) - rank(b))) {
      const first = firstClaims.get(claim.pin);
      const sharers = uses.filter(({ pin }) => pin === claim.pin);
      // Any number of parts can share the I2C bus.
      if (first && claim.role !== 'i2c' && !canShare(sharers)) {
        const isSameWire = new Set(sharers.map(({ part }) => part.split('.')[1])).size === 1;
        const orShare =
          isSameWire && sharers.some(({ shares }) => shares)
            ? ' Only displays that each have a cs pin can share it.'
            : '';
        claim.field.fail(
          `is on ${pinName(this.board, claim.pin)}, which ${first.owner} already uses (line ${first.field.line}). ${this.#offer(claim)}${orShare}`,
        );
      }
      firstClaims.set(claim.pin, claim);
    }
  }

  /** Refuses what a pin cannot do, once its part has said what it is for. */
  checkUses(uses: readonly PinUse[]): void {
    const { inputOnlyPins = [], pinsWithoutPullUp = [] } = this.#profile;
    for (const { pin, direction, hasPullUp } of uses) {
      const claim = this.#claims.find((other) => other.pin === pin);
      if (claim && direction === 'output' && inputOnlyPins.includes(pin))
        claim.field.refuse(`but ${pinName(this.board, pin)} can only be an input. ${this.#offer(claim)}`);
      if (claim && hasPullUp && pinsWithoutPullUp.includes(pin))
        claim.field.refuse(`but ${pinName(this.board, pin)} has no pull-up to hold it high. ${this.#offer(claim)}`);
    }
  }

  #offer({ role }: Claim): string {
    const suitable = plainPins(this.board, role === 'analog' ? 'analog' : 'digital');
    const free = suitable.find((pin) => this.#claims.every((claim) => claim.pin !== pin));
    return free === undefined
      ? 'No pin is free: leave a part out.'
      : `Move it to a free pin, such as ${pinName(this.board, free)}.`;
  }

  #number(field: Field): Pin {
    const { title, pinNames, otherPinNames = {}, sda, scl } = this.#profile;
    const named = bare(field.word);
    const known = Object.entries({ ...otherPinNames, sda, scl }).find(([name]) => name === named)?.[1];
    if (known !== undefined) return known;
    if (/^[rt]x[01d]?$/.test(named) && pinNames[0] === 'D0') return named.startsWith('r') ? 0 : 1;
    const choices =
      this.board === 'other'
        ? 'With "board: other", write the number that Firmata gives the pin. "j5-arcade doctor" lists them.'
        : `The ${title} has ${pinsInWords(this.board, usablePins(this.board))}.`;
    const [, letters = '', digits] = pinPattern.exec(field.word) ?? [];
    const prefix = letters || (field.word.includes('analog') ? 'a' : '');
    const isPrinted = [0, 1].some((number) => pinLabelled(this.board, prefix, number) !== undefined);
    if (!digits || !isPrinted) return field.refuse(`which is not a pin. ${choices}`);
    const pin = pinLabelled(this.board, prefix, decimal(field, digits));
    return pin ?? field.refuse(`which this board does not have. ${choices} For another board, set "board".`);
  }
}
