// What each revision of the sketch added, and what to tell the owner of a board that lacks it.
import { listed } from '../../core/text.js';
import type { Dialect } from '../dialect.js';
import { Revision } from './codec.js';
import { ArcadeDialect } from './dialect.js';

/** `adds` is read in a list, after "the newer one adds". */
const features = {
  checkedReplies: { since: Revision.checkedReplies, adds: 'a check on every reply' },
  palettePixels: { since: Revision.moreParts, adds: 'big, fast NeoPixel panels' },
  tft: { since: Revision.moreParts, adds: 'the colour TFT' },
  packedOled: { since: Revision.moreParts, adds: 'a faster SPI OLED' },
  encoder: { since: Revision.moreParts, adds: 'a rotary encoder that misses no step' },
  moreKept: { since: Revision.moreParts, adds: 'turning a big wall or a third display off if the computer stops' },
} as const;

export type Feature = keyof typeof features;

interface Connected {
  readonly dialect: Dialect;
}

const flashIt = 'run "j5-arcade flash --firmware arcade"';

/** Whether the firmware on the board just now can do this. Ask again whenever the board is set up afresh. */
export const hasFeature = ({ dialect }: Connected, feature: Feature): boolean =>
  dialect instanceof ArcadeDialect && dialect.revision >= features[feature].since;

/** What to flash for a feature, to follow a subject such as "The TFT". Undefined if the board has it. */
export function sketchNeeded(link: Connected, feature: Feature): string | undefined {
  if (hasFeature(link, feature)) return undefined;
  return link.dialect instanceof ArcadeDialect
    ? `needs a newer version of our sketch: ${flashIt}.`
    : `needs our sketch: ${flashIt}. With --virtual, add --firmware arcade.`;
}

/** For a board with an older sketch: what an update adds for a rig that uses these features, or else for any rig. */
export function newerSketchAdvice(link: Connected, used: readonly Feature[] = []): string | undefined {
  if (!(link.dialect instanceof ArcadeDialect)) return undefined;
  const lacking = (Object.keys(features) as Feature[]).filter((feature) => !hasFeature(link, feature));
  if (lacking.length === 0) return undefined;
  const wanted = lacking.filter((feature) => used.includes(feature));
  const added = (wanted.length > 0 ? wanted : lacking).map((feature) => features[feature].adds);
  return (
    `The board holds an older version of our sketch. It still works, but ${wanted.length > 0 ? 'for this rig ' : ''}` +
    `the newer one adds ${listed(added, 'and')}. To update it, ${flashIt}.`
  );
}

/** For a port that must be reopened to change its rate: why an older sketch is slow on it. */
export function slowSketchAdvice({ dialect }: Connected): string | undefined {
  if (!(dialect instanceof ArcadeDialect) || dialect.revision >= Revision.reopening) return undefined;
  return `From a browser, this version of our sketch works only at 57,600 baud, so displays are slow. For full speed, ${flashIt}.`;
}
