/** How much a confined game in our format may be, do and say. The sandbox has limits of its own too. */
export const limits = {
  fileCharacters: 8_000_000,
  /** Apart from the pictures in it. */
  codeCharacters: 500_000,
  /** In all of its pictures. */
  picturePixels: 512 * 512,
  /** Work is counted, not timed: these are about what a laptop takes. */
  loadMs: 5000,
  callMs: 2000,
  /** A game may take longer than this over a call now and then, but not every time. */
  steadyCallMs: 50,
  workMs: 20_000,
  replyCharacters: 1_000_000,
  /** A larger state is saved as its inputs. */
  stateCharacters: 500_000,
  /** A request, a command or a mode's settings. */
  dataCharacters: 100_000,
  dataDepth: 100,
  /** Longer texts are cut short. */
  labelCharacters: 100,
  lineCharacters: 500,
  /** Modes, keys and the like. */
  listItems: 100,
  scoreTables: 100,
  soundsPerTick: 8,
  soundNotes: 200,
  tuneNotes: 2000,
  /** It may start more than this many notes on a tick now and then, but not every time. */
  steadyNotes: 32,
  /** After these, it may print one line a second. */
  newsLines: 100,
} as const;
