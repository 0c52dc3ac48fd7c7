const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** As it is written for the user. */
export const shortcut = (key: string): string => (isApple ? `⌘${key}` : `Ctrl-${key}`);

export function isShortcut(event: KeyboardEvent, key: string): boolean {
  // With a Greek or a Russian layout, the key's own letter is no help.
  const pressed = /^[\x20-\x7e]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
  return (isApple ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey && pressed.toLowerCase() === key;
}
