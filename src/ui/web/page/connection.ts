import type { ViewCommand, ViewMessage } from '../../../app/messages.js';

export type Send = (message: ViewMessage | ViewCommand) => void;

export interface ConnectionListener {
  received(text: string): void;
  /** With no reason, the console is not running. */
  lost(reason?: string): void;
}

/** Reaches the console for as long as the page is open. Gives the way to send it text, which is dropped while it is away. */
export type Connect = (listener: ConnectionListener) => (text: string) => void;
