// A rig as the rest of the program sees it: checked, with every default filled in.
import { type BoardName, boards } from '../boards/index.js';
import { type AnyAction, allActions, axes, type Control } from '../core/controls.js';
import { captionFor, type DisplayInfo, type DisplayKind, titleFor } from '../core/display.js';
import type { Feature } from '../link/sketch/features.js';
import { partTypes } from '../parts/index.js';
import type { PartInput, PartType, PinUse, SharedWire } from '../parts/part.js';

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

/** For each key of a rig file, the part that it means unless `driver` names another. */
export const usualTypes: readonly PartType[] = partTypes.filter(({ variant }) => !variant);

export const variantsOf = ({ key }: PartType): PartType[] =>
  partTypes.filter((type) => type.key === key && type.variant);

export function partsOf(rig: Rig): Part[] {
  return usualTypes.flatMap((usual) =>
    Object.entries(rig).flatMap(([id, config]) => {
      if (!config || (usual.display ? id.replace(/\d+$/, '') : id) !== usual.key) return [];
      const chosen = variantsOf(usual).find(({ variant }) => variant?.driver === Reflect.get(config, 'driver'));
      return { id, type: chosen ?? usual, config };
    }),
  );
}

/** Some words about a part, with "second" before them if that is needed. A key may end in a digit of its own. */
export const titleOfPart = ({ id, type }: Part, words = type.title): string =>
  id === type.key ? words : titleFor(id, words);

/** What the emulator calls a part's model. */
export const modelName = ({ key, variant }: PartType): string => variant?.driver ?? key;

/** The titles of the rig's parts that work only with this firmware. */
export const partsNeeding = (rig: Rig, firmware: PartType['needs']): string[] =>
  partsOf(rig).flatMap(({ type }) => (type.needs === firmware ? type.title : []));

/** What the rig makes use of in our sketch, of all that was added after its first release. */
export const sketchFeaturesOf = (rig: Rig): Feature[] =>
  partsOf(rig).flatMap(({ type, config }) => type.sketchFeatures?.(config) ?? []);

/** Every pin that the rig takes, those of the I2C bus included. */
export function pinUses(rig: Rig): PinUse[] {
  return partsOf(rig).flatMap(({ id, type, config }) => {
    const spi = type.spi?.(config);
    return type.pins(config, boards[rig.board]).map((use) => {
      const shares = spi?.cs === undefined ? undefined : sharedWires.find((wire) => spi[wire] === use.pin);
      return { ...use, part: `${id}.${use.part}`, ...(shares && { shares }) };
    });
  });
}

const sharedWires: readonly SharedWire[] = ['data', 'clock', 'dc'];

/** A button, a key or an axis, and the id of the part that has it. */
export type RigInput = PartInput & { readonly part: string };

export function inputsOf(rig: Rig): RigInput[] {
  return partsOf(rig).flatMap(
    ({ id, type, config }) => type.inputs?.(config, rig.board).map((input) => ({ ...input, part: id })) ?? [],
  );
}

/** The controls that the rig gives a player. Only our sketch hears a remote. */
export function controlsOf(rig: Rig, hasSketch = false): (AnyAction | Control)[] {
  const given = inputsOf(rig).flatMap(({ kind, control }): (AnyAction | Control)[] => {
    if (kind === 'stick') return control === 'x' ? ['left', 'right'] : ['up', 'down'];
    return kind === 'remote' && !hasSketch ? [] : [control];
  });
  return [...allActions, ...axes, 'encoder' as const].filter((control) => given.includes(control));
}

/** Every kind of display that there is a part for. */
export const displayKinds: readonly DisplayKind[] = usualTypes.flatMap((type) => {
  const commonSizes = [...variantsOf(type), type]
    .flatMap(({ display }) => display?.traits.commonSizes ?? [])
    .sort((a, b) => a.width * a.height - b.width * b.height);
  return type.display ? { ...type.display.traits, commonSizes, kind: type.key } : [];
});

/** The rig's displays, each with its size as mounted. No board slows them down. */
export function displaysOfRig(rig: Rig): DisplayInfo[] {
  return partsOf(rig).flatMap(({ id, type: { key, display }, config }) => {
    if (!display) return [];
    const { width, height } = display.mount(config);
    const names = { title: titleFor(id, display.traits.title), caption: captionFor(id, display.traits.caption) };
    return { ...display.traits, ...names, kind: key, id, width, height, speed: { stepTicks: 1, frameTicks: 1 } };
  });
}

/** The configs of all of a rig's parts of one type. */
export const configsOf = (type: PartType, rig: Rig): unknown[] =>
  partsOf(rig).flatMap((part) => (part.type === type ? [part.config] : []));
