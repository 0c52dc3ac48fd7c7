// The names of the controls. Rig files, games, the prompt and the page all use these.

/** The buttons that a game sees. A replay stores them as bits in this order. */
export const buttons = ['up', 'down', 'left', 'right', 'a', 'b'] as const;
export type Button = (typeof buttons)[number];

export const axes = ['x', 'y'] as const;
export type Axis = (typeof axes)[number];

/** A second player has the same six. */
export type Player2Button = `player2.${Button}`;
export const ofPlayer2 = (button: Button): Player2Button => `player2.${button}`;
export const player2Buttons = buttons.map(ofPlayer2);

/** All that a game can be played with. Each click of an `encoder` is a press of `left` or `right`. */
export const controlNames = [...buttons, ...axes, 'encoder', ...player2Buttons] as const;
export type Control = (typeof controlNames)[number];

/**
 * Any of the controls, to be asked with `includes`. Its items are typed as only the first player's buttons and the axes,
 * so that a program with a table of those still compiles.
 */
export type ControlList = readonly (Button | Axis)[] & { includes(control: Control): boolean };
export const asControlList = (controls: readonly Control[]): ControlList => controls as ControlList;

/** One click of an encoder. Clockwise is 1. */
export type Turn = -1 | 1;

/** What a button or a key can be mapped to. `pause` and `restart` belong to the engine: no game sees them. */
export const actions = [...buttons, 'pause', 'restart'] as const;
export type Action = (typeof actions)[number];

/** The same, for either player. */
export const allActions = [...actions, ...player2Buttons] as const;
export type AnyAction = (typeof allActions)[number];
