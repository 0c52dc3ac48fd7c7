// What the keys do just now. The terminal and the page both list this.
import { buttons, type Control } from '../core/controls.js';
import { keyMap } from '../engine/control-map.js';
import type { Engine } from '../engine/engine.js';
import type { KeyBinding, KeyLabels } from '../engine/game.js';
import type { Phase } from '../engine/scenes/scene.js';
import type { KeyHint } from './view.js';

type Seen = Pick<Engine, 'game' | 'state' | 'phase' | 'keys' | 'scene' | 'isReplaying' | 'isGameOver'>;

const moves: KeyLabels = { up: 'move up', down: 'move down', left: 'move left', right: 'move right' };
const always: KeyLabels = { pause: 'pause', restart: 'restart' };

/** On the engine's own screens, a key that is not here does nothing. */
const screenLabels: Readonly<Partial<Record<Phase, KeyLabels>>> = {
  menu: { ...moves, a: 'choose', back: 'back', search: 'search' },
  paused: { ...moves, a: 'choose', pause: 'resume', back: 'resume', restart: 'restart' },
  title: { a: 'start', pause: 'pause', back: 'games' },
  over: { a: 'play again', b: 'games', back: 'games', ...always },
  naming: { left: 'change letter', right: 'change letter', up: 'choose letter', down: 'choose letter', a: 'save name' },
  held: {},
  failed: always,
  ended: always,
};

function labelsOnScreen({ phase, scene, isReplaying }: Seen): KeyLabels | undefined {
  if (phase === 'menu' && scene.isTopMenu) return { ...screenLabels.menu, back: false };
  return phase === 'playing' && isReplaying ? always : screenLabels[phase];
}

const nameOf = ({ command, actions = [] }: KeyBinding): string => command?.type ?? actions.join('+');

function labelInGame({ game, state, isGameOver }: Seen): (binding: KeyBinding) => string | false | undefined {
  const given = state === undefined ? {} : (game?.keyLabels?.(state) ?? {});
  const used: readonly Control[] = game?.controls?.flatMap(({ needs }) => needs) ?? buttons;
  const unused = buttons.filter((button) => !used.includes(button));
  return (binding) => {
    const name = nameOf(binding);
    if (isGameOver && name === 'b') return 'games';
    const own = game?.keys?.includes(binding) ? binding : game?.keys?.find((other) => nameOf(other) === name);
    if (own) return given[name] ?? own.label ?? moves[name] ?? name;
    if (unused.some((button) => button === name)) return false;
    return given[name] ?? moves[name] ?? always[name] ?? binding.label ?? name;
  };
}

/** Keys that do the same share a hint. Those that do nothing are left out. */
export function keyHintsOf(engine: Seen): KeyHint[] {
  const onScreen = labelsOnScreen(engine);
  const labelOf = onScreen ? (binding: KeyBinding) => onScreen[nameOf(binding)] : labelInGame(engine);
  const hints = new Map<string, string[]>();
  for (const binding of engine.keys) {
    const label = labelOf(binding);
    if (label) hints.set(label, [...(hints.get(label) ?? []), ...binding.keys]);
  }
  return [...hints].map(([label, keys]) => ({ label, keys }));
}

/** The game's commands that have a key and a label, whatever screen is up. The page gives each a button. */
export function commandsOf(engine: Seen): KeyHint[] {
  if (engine.isReplaying) return [];
  const labelOf = labelInGame(engine);
  return keyMap(engine.game?.keys).flatMap((binding) => {
    const label = binding.command && binding.label && labelOf(binding);
    return label ? { label, keys: binding.keys } : [];
  });
}
