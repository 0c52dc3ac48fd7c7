// The rigs and the firmware that come with j5-arcade, by the names that users give them.
import { type BoardName, boardProfiles, boards } from '../boards/index.js';
import { UsageError } from '../core/errors.js';
import { listed } from '../core/text.js';
import { bare } from '../parts/common/field.js';
import { shippedRigs } from '../rig/read.js';

/** Its path among the assets, if that is the name of one. */
export function shippedRig(name: string): string | undefined {
  const found = /[./\\]/.test(name) ? undefined : shippedRigs.find((other) => bare(other) === bare(name));
  return found && `hardware/${found}.yaml`;
}

/** The same for "stock" and "arcade". */
export function shippedFirmware(choice: string, board: BoardName): string | undefined {
  const name = choice.toLowerCase();
  if (name !== 'stock' && name !== 'arcade') return undefined;
  const { firmware, title } = boards[board];
  if (firmware[name]) return firmware[name];
  const titles = boardProfiles.filter((other) => other.firmware.arcade).map((other) => other.title);
  throw new UsageError(`Our sketch is for the ${listed(titles, 'and')}. Use "--firmware stock" on the ${title}.`);
}
