import { boards } from '../boards/index.js';
import type { Field } from '../parts/common/field.js';
import { decimal } from '../parts/common/values.js';
import type { DimmedDraw, Draw } from '../parts/part.js';
import { type Part, partsOf, type Rig, titleOfPart } from './rig.js';

/** What a USB 2 socket promises. */
export const usbMilliamps = 500;
/** A little under what USB gives. */
export const defaultMaxMilliamps = 450;

/** Smaller ones are seldom sold for LEDs. */
const leastSupplyAmps = 2;

const total = (draws: readonly Draw[]): number => draws.reduce((sum, { milliamps }) => sum + milliamps, 0);

function drawOf(part: Part): Draw {
  const draw = part.type.current(part.config);
  const dimmed = draw.dimmed && { ...draw.dimmed, what: titleOfPart(part, draw.dimmed.what) };
  return { ...draw, what: titleOfPart(part, draw.what), dimmed };
}

/** Of those that could be given a supply, the one that takes most of the budget. */
export const hungriest = <Given extends Part>(parts: readonly Given[]): Given | undefined =>
  parts.filter(({ type }) => type.mayNeedSupply).sort((a, b) => drawOf(b).milliamps - drawOf(a).milliamps)[0];

/** The most that each part can draw, leaving out the light that is dimmed to fit what remains. */
function fixedDraws(rig: Rig): Draw[] {
  const parts = partsOf(rig);
  return [
    { what: 'board', milliamps: boards[rig.board].milliamps },
    ...parts.filter(({ type }) => !type.inputs).map(drawOf),
    { what: 'inputs', milliamps: Math.ceil(total(parts.filter(({ type }) => type.inputs).map(drawOf))) },
  ].filter(({ milliamps }) => milliamps > 0);
}

const dimmedDraws = (rig: Rig): DimmedDraw[] => fixedDraws(rig).flatMap(({ dimmed }) => dimmed ?? []);

/** What the budget leaves for each part that is dimmed to fit it. */
export function spareMilliamps(rig: Rig): number {
  return Math.max(0, rig.power.maxMilliamps - total(fixedDraws(rig))) / Math.max(1, dimmedDraws(rig).length);
}

/** Whether the rig allows its LEDs more than USB gives. Nothing else draws enough to need a supply. */
export function needsOutsideSupply(rig: Rig): boolean {
  return rig.power.maxMilliamps > usbMilliamps && partsOf(rig).some(({ type }) => type.mayNeedSupply);
}

/** If a part is too big for the budget to light well: that it needs a supply, and of what size. */
export function supplyAdvice(rig: Rig): string | undefined {
  const lights = dimmedDraws(rig);
  const share = Math.max(0, ...lights.map(({ goodMilliamps = 0 }) => goodMilliamps));
  if (share <= spareMilliamps(rig)) return undefined;
  const amps = Math.max(leastSupplyAmps, Math.ceil((total(fixedDraws(rig)) + share * lights.length) / 1000));
  return (
    `To be lit well, so many ${lights[0]?.what} need their own 5 V supply of ${amps} A or more. ` +
    `Write "power: { maxMilliamps: ${amps * 1000} }" in the rig, and "j5-arcade wiring" shows how to connect it.`
  );
}

/** The least budget that the parts work within. */
export const neededMilliamps = (rig: Rig): number =>
  dimmedDraws(rig).reduce((sum, { leastMilliamps }) => sum + leastMilliamps, total(fixedDraws(rig)));

/** Why the parts do not fit the budget, and the fix, if they do not. */
export function powerProblem(rig: Rig): string | undefined {
  const fixed = fixedDraws(rig);
  const needed = neededMilliamps(rig);
  if (needed <= rig.power.maxMilliamps) return undefined;
  const dimmest = dimmedDraws(rig).map(({ what, leastMilliamps }) => ({
    what: `${what}, dimly lit`,
    milliamps: leastMilliamps,
  }));
  const shares = [...fixed, ...dimmest].map(({ what, milliamps }) => `${what}: ${milliamps}`).join('; ');
  const saving = fixed.find((draw) => draw.saving)?.saving ?? 'Leave a part out';
  const fix =
    supplyAdvice(rig) ??
    `${saving}, or write what your supply gives, as in "power: { maxMilliamps: 2000 }" for an outside one of 2 A.`;
  return `needs more current: the parts can draw ${needed} mA (${shares}), and the budget is ${rig.power.maxMilliamps} mA. ${fix}`;
}

/** The most that each part draws while a game runs. */
export function draws(rig: Rig): Draw[] {
  const lit = dimmedDraws(rig).map(({ what, whiteMilliamps }) => ({
    what: `${what}, lit`,
    milliamps: Math.floor(Math.min(whiteMilliamps, spareMilliamps(rig))),
  }));
  return [...fixedDraws(rig), ...lit];
}

/** What the budget leaves when every part draws its most. */
export const unusedMilliamps = (rig: Rig): number =>
  Math.max(0, Math.floor(rig.power.maxMilliamps - total(draws(rig))));

/** A sentence or two each. */
export function powerAdvice(rig: Rig): string[] {
  const most = `The rig draws at most ${total(draws(rig))} mA`;
  const source = needsOutsideSupply(rig)
    ? `${most}. The LEDs take theirs from the outside supply.`
    : `${most}, so the USB cable can power it.`;
  const warnings = dimmedDraws(rig)
    .filter(({ whiteMilliamps }) => whiteMilliamps > spareMilliamps(rig))
    .map(
      ({ what, whiteMilliamps }) =>
        `All white, the ${what} would take ${(whiteMilliamps / 1000).toFixed(1)} A. j5-arcade dims them to fit; other sketches may not.`,
    );
  return [source, ...warnings];
}

export function milliamps(field: Field): number {
  if (field.word === 'usb') return defaultMaxMilliamps;
  const amps = /^(\d{0,2}(?:[.,]\d+)?) ?(?:a|amps?)$/.exec(field.word)?.[1];
  if (amps) return Math.round(Number(amps.replace(',', '.')) * 1000);
  // No rig runs on a milliamp or two, so 1,500 and 1.500 are both fifteen hundred.
  const digits = /^(\d{1,5}|[1-9]\d?[,.' _]\d{3})(?:[.,]0)? ?(?:ma|milliamps?)?$/.exec(field.word)?.[1];
  return digits
    ? decimal(field, digits.replace(/\D/, ''))
    : field.refuse('but it takes a current, such as 450, 450mA or 2A.');
}
