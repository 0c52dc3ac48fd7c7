// A rig as the rest of the program sees it: checked, with every default filled in.
import { type BoardName, boards } from '../boards/index.js';
import { type AnyAction, allActions, axes, type Axis } from '../core/controls.js';
import type { DisplayInfo, DisplayKind } from '../core/display.js';
import type { Feature } from '../link/sketch/features.js';
import { partTypes } from '../parts/index.js';
import type { PartInput, PartType, PinUse } from '../parts/part.js';

type AnyType = (typeof partTypes)[number];
export type PartKey = AnyType['key'];
/** A part's id is its key, with a number after that from the second of its kind on: `oled`, `oled2`. */
type PartConfigs = {
  readonly [Type in AnyType as Type['key'] | `${Type['key']}${number}`]?: ReturnType<Type['read']>;
};

export interface Rig extends PartConfigs {
  readonly version: 1;
  readonly name: string;
  readonly board: BoardName;
  readonly power: { readonly maxMilliamps: number };
}

/** One of a rig's parts. */
export interface Part {
  readonly id: string;
  readonly type: PartType;
  readonly config: unknown;
}

export function partsOf(rig: Rig): Part[] {
  return partTypes.flatMap((type) =>
    Object.entries(rig).flatMap(([id, config]) =>
      config && id.replace(/\d+$/, '') === type.key ? { id, type, config } : [],
    ),
  );
}

/** The titles of the rig's parts that work only with this firmware. */
export const partsNeeding = (rig: Rig, firmware: PartType['needs']): string[] =>
  partsOf(rig).flatMap(({ type }) => (type.needs === firmware ? type.title : []));

/** What the rig makes use of in our sketch, of all that was added after its first release. */
export const sketchFeaturesOf = (rig: Rig): Feature[] =>
  partsOf(rig).flatMap(({ type, config }) => type.sketchFeatures?.(config) ?? []);

/** Every pin that the rig takes, those of the I2C bus included. */
export function pinUses(rig: Rig): PinUse[] {
  return partsOf(rig).flatMap(({ id, type, config }) =>
    type.pins(config, boards[rig.board]).map((use) => ({ ...use, part: `${id}.${use.part}` })),
  );
}

/** A button, a key or an axis, and the id of the part that has it. */
export type RigInput = PartInput & { readonly part: string };

export function inputsOf(rig: Rig): RigInput[] {
  return partsOf(rig).flatMap(
    ({ id, type, config }) => type.inputs?.(config, rig.board).map((input) => ({ ...input, part: id })) ?? [],
  );
}

/** The controls that the rig gives a player. Only our sketch hears a remote. */
export function controlsOf(rig: Rig, hasSketch = false): (AnyAction | Axis)[] {
  const given = inputsOf(rig).flatMap(({ kind, control }): (AnyAction | Axis)[] => {
    if (kind === 'stick') return control === 'x' ? ['left', 'right'] : ['up', 'down'];
    return kind === 'remote' && !hasSketch ? [] : [control];
  });
  return [...allActions, ...axes].filter((control) => given.includes(control));
}

/** Every kind of display that there is a part for. */
export const displayKinds: readonly DisplayKind[] = partTypes.flatMap(({ key, display }) =>
  display ? { ...display.traits, kind: key } : [],
);

/** The rig's displays, each with its size as mounted. No board slows them down. */
export function displaysOfRig(rig: Rig): DisplayInfo[] {
  return partsOf(rig).flatMap(({ id, type: { key, display }, config }) => {
    if (!display) return [];
    const { width, height } = display.mount(config);
    return { ...display.traits, kind: key, id, width, height, speed: { stepTicks: 1, frameTicks: 1 } };
  });
}
