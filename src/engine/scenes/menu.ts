import { axes, type Axis, type Button } from '../../core/controls.js';
import { hasAll } from '../control-map.js';
import { potTurn, type Sample } from '../controls.js';
import { ticksPerSecond } from '../input.js';
import type { Slot, Slots } from '../saves.js';
import type { EntryArt, MenuCard } from '../screens/card.js';
import { icons } from '../screens/icons.js';
import { goesBack, type Scene, type SceneContext } from './scene.js';

export interface MenuEntry extends EntryArt {
  readonly label: string;
  take(): void;
}

interface Menu extends Pick<MenuCard, 'heading' | 'headingIcon'> {
  readonly phase: 'menu' | 'paused';
  readonly entries: readonly MenuEntry[];
  readonly first?: number;
  /** What `b` does on a rig that does not need it for stepping. */
  readonly back?: () => void;
  /** What `/` does. */
  readonly search?: () => void;
  /** Buttons that go back when they are pressed together. */
  readonly backChord?: readonly Button[];
  /** Opened from a keyboard or a prompt, so it need not step by itself for a rig with one button. */
  readonly staysPut?: boolean;
}

export type PauseOptions = Pick<Menu, 'backChord' | 'staysPut'>;

/** A board that is tipped one way wanders the other way too, so an axis must move this far to take the choice over. */
const takeOverTurn = 0.15;
const oneButtonStepTicks = 3 * ticksPerSecond;

/** A list to choose from with whatever the rig has: directions, `b`, a pot, or just waiting. `a` takes the choice. */
export class MenuScene implements Scene {
  readonly phase: Menu['phase'];
  readonly isTopMenu: boolean;
  readonly canSearch: boolean;
  card: MenuCard;
  readonly #menu: Menu;
  readonly #context: SceneContext;
  readonly #stepsWithB: boolean;
  readonly #potRests: Partial<Record<Axis, number>> = {};
  #steeredBy: Axis | undefined;
  #stepsByItself: boolean;
  #ticks = 0;

  constructor(menu: Menu, context: SceneContext) {
    const { phase, heading, headingIcon, entries, first = 0 } = menu;
    const { rig } = context;
    this.phase = phase;
    this.isTopMenu = !menu.back;
    this.canSearch = menu.search !== undefined;
    this.#menu = menu;
    this.#context = context;
    this.#stepsWithB = rig.includes('b') && !hasAll(rig, 'up', 'down') && !hasAll(rig, 'left', 'right');
    this.#stepsByItself = rig.length === 1 && rig.includes('a') && !menu.staysPut;
    const labels = entries.map(({ label }) => label);
    const saysHeading = phase === 'paused';
    this.card = { kind: 'menu', heading, headingIcon, labels, art: entries, index: first, saysHeading };
  }

  update(sample: Sample): void {
    const { entries, back, search, backChord = [] } = this.#menu;
    const { held, pressed } = sample;
    const isChord = backChord.every((button) => held.has(button)) && backChord.some((button) => pressed.has(button));
    if (isChord || goesBack(sample) || (pressed.has('b') && !this.#stepsWithB)) return back?.();
    if (search && sample.commands.some(({ type }) => type === 'search')) return search();
    this.#followPots(sample);
    this.#followButtons(sample);
    if (pressed.has('a')) {
      this.choose(this.card.index);
    } else if (this.#stepsByItself && ++this.#ticks % oneButtonStepTicks === 0) {
      this.#moveTo((this.card.index + 1) % entries.length);
    }
  }

  choose(index: number): void {
    const entry = this.#menu.entries[index];
    if (!entry) return;
    this.#context.sound('select');
    entry.take();
  }

  #followButtons({ pressed, repeated }: Sample): void {
    const count = this.#menu.entries.length;
    const isNext = repeated.has('down') || repeated.has('right') || pressed.has('b');
    const step = Number(isNext) - Number(repeated.has('up') || repeated.has('left'));
    if (step === 0) return;
    this.#stepsByItself = false;
    // Up is half of a chord that resumes, so in the pause menu it must stay on Resume.
    const stopsAtTop = this.phase === 'paused' && this.card.index + step < 0;
    if (!stopsAtTop) this.#moveTo((this.card.index + step + count) % count);
  }

  #followPots(sample: Sample): void {
    const count = this.#menu.entries.length;
    for (const axis of axes) {
      const value = sample[axis];
      if (value === undefined) continue;
      const rest = (this.#potRests[axis] ??= value);
      if (Math.abs(value - rest) < ((this.#steeredBy ?? axis) === axis ? potTurn : takeOverTurn)) continue;
      this.#steeredBy = axis;
      this.#potRests[axis] = value;
      this.#moveTo(Math.min(count - 1, Math.floor(value * count)));
    }
  }

  #moveTo(index: number): void {
    if (index === this.card.index) return;
    this.card = { ...this.card, index, saysHeading: false };
    this.#context.sound('move');
  }
}

export interface PauseMenu extends PauseOptions {
  resume(): void;
  restart(): void;
  /** This game's other saves. */
  readonly saves: Slots;
  carryOn(slot: Slot): void;
}

export function showPauseMenu({ resume, restart, saves, carryOn, ...how }: PauseMenu, context: SceneContext): void {
  const entries = [
    { label: 'Resume', icon: icons.play, take: resume },
    { label: 'Restart', icon: icons.restart, take: restart },
    { label: 'Games', icon: icons.games, take: context.menu },
    ...(saves.latest ? [{ label: 'Saved game', icon: icons.saved, take: () => carryOn('latest') }] : []),
    ...(saves.earlier ? [{ label: 'Earlier game', icon: icons.earlier, take: () => carryOn('earlier') }] : []),
  ];
  context.sound('pause');
  context.show(new MenuScene({ phase: 'paused', heading: 'Paused', entries, back: resume, ...how }, context));
}

/** Asks before a game in progress is put away. No is first, so that a second press of anything does no harm. */
export function showConfirmation(yes: MenuEntry, no: () => void, how: PauseOptions, context: SceneContext): void {
  const entries = [
    { label: 'Keep playing', icon: icons.play, take: no },
    { ...yes, icon: icons.confirm },
  ];
  context.sound('pause');
  const question = { heading: `${yes.label}?`, headingIcon: icons.question };
  context.show(new MenuScene({ phase: 'paused', ...question, entries, back: no, ...how }, context));
}
