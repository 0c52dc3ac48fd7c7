import type { Send } from './connection.js';
import type { WholeState } from './model.js';

/** The name that key maps use. */
const nameOf = ({ key }: KeyboardEvent): string => (key === ' ' ? 'space' : key.toLowerCase().replace(/^arrow/, ''));

export const isActivation = (event: KeyboardEvent): boolean => ['enter', 'space'].includes(nameOf(event));

/** Whether the browser, or the control that has the focus, has its own use for a key. */
function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(event.target instanceof Element)) return false;
  return event.target.matches('input, select') || (event.target.matches('button, a') && isActivation(event));
}

/**
 * While a name or a search is entered, a letter is text wherever the focus is. Only the field's own editing, such as typing over a
 * selection, is left to the field. Says whether the key has been dealt with.
 */
function typeName(event: KeyboardEvent, send: Send): boolean {
  const { key, target } = event;
  const isAtEnd = !(target instanceof HTMLInputElement) || target.selectionStart === target.value.length;
  const isText =
    [...key].length === 1 && !(isActivation(event) && isTaken(event) && !(target instanceof HTMLInputElement));
  if (!isAtEnd || event.isComposing || event.ctrlKey || event.metaKey || !(isText || key === 'Backspace')) return false;
  event.preventDefault();
  if (key === 'Backspace') send({ type: 'erase' });
  // A key that is still held from the game would fill the name.
  else if (!event.repeat) send({ type: 'type', text: key });
  return true;
}

export function followKeyboard(state: () => WholeState | undefined, send: Send): void {
  // By physical key, because Shift can change what a key is called while it is down.
  const down = new Map<string, string>();
  addEventListener('keydown', (event) => {
    const key = nameOf(event);
    const { phase, searchText } = state()?.progress ?? {};
    if ((phase === 'naming' || searchText !== undefined) && typeName(event, send)) return;
    if (isTaken(event) || !state()?.game.keys.some(({ keys }) => keys.includes(key))) return;
    event.preventDefault();
    if (event.repeat) return;
    down.set(event.code, key);
    send({ type: 'key', key, isDown: true });
  });
  addEventListener('keyup', ({ code, key: released }) => {
    // macOS reports no other release while Command is held.
    if (released === 'Meta') send({ type: 'release' });
    const key = down.get(code);
    if (key !== undefined) send({ type: 'key', key, isDown: false });
    down.delete(code);
  });
}
