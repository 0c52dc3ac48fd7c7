import * as library from '../games/api.js';

/** What a game gets when it imports this package: the running copy, wherever the game's file is. */
export { library };
export const libraryName = 'j5-arcade';

/** A user's file and its imports, as one CommonJS module. It is plain data, so another thread can run it too. */
export interface Bundle {
  /** As the host knows it. */
  readonly path: string;
  /** As the user knows it. */
  readonly shownPath: string;
  readonly code: string;
  /** Its `sources` are as the user knows them, and it has their contents. */
  readonly sourceMap: string;
}

/** What a bundle's code is called in a stack trace. */
export const bundleName = 'own-game.bundle.js';

/** An expression that gives this sprite. Strings keep a large one quick to parse. */
export function spriteCode({ width, height, pixels, solid }: library.Sprite): string {
  const listOf = (numbers: Iterable<number>): string => `JSON.parse("[${[...numbers].join()}]")`;
  const fields = `pixels: Uint32Array.from(${listOf(pixels)}), solid: Uint8Array.from(${listOf(solid ?? [])})`;
  return `{ width: ${width}, height: ${height}, ${fields} }`;
}

export const spriteModule = (sprite: library.Sprite): string => `export default ${spriteCode(sprite)};`;
