// A game in the fragment of an address, which a browser never sends to the host: #game=CHECKSUM.PACKED, where PACKED
// is its file's name, a line break and its text, deflated and in base64url.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { deflateSync, Inflate } from 'fflate';
import { UsageError } from '../../../core/errors.js';
import { printable } from '../../../core/text.js';
import { checksum } from '../../../store/storage.js';
import type { GameText } from '../../contents.js';
import { isScript } from '../../game-names.js';

const start = '#game=';
export const mostLinkCharacters = 100_000;
export const mostLinkedBytes = 1_000_000;
const longestFileName = 60;
/** Deflate packs at most about 1,000 to one, so this much unpacks to no more than a megabyte. */
const pieceBytes = 1000;

const checkOf = (packed: string): string => checksum(packed).slice(0, 8);

export function fragmentFor({ fileName, text }: GameText): string {
  const bytes = new TextEncoder().encode(`${printable(fileName)}\n${text}`);
  const packed = bytes.length > mostLinkedBytes ? undefined : toBase64url(deflateSync(bytes, { level: 9 }));
  const fragment = packed && `${start}${checkOf(packed)}.${packed}`;
  if (!fragment || fragment.length > mostLinkCharacters) {
    throw new UsageError('This game is too large for a link. Send a copy of the page instead.');
  }
  return fragment;
}

const refusal = (reason: string, cause?: unknown): UsageError =>
  new UsageError(`The game in this link ${reason} Ask for the link again, or for a copy of the page.`, { cause });

function unpack(packed: string): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate((piece) => {
    size += piece.length;
    pieces.push(piece);
  });
  try {
    const bytes = fromBase64url(packed);
    for (let at = 0; at < bytes.length && size <= mostLinkedBytes; at += pieceBytes) {
      inflate.push(bytes.subarray(at, at + pieceBytes), at + pieceBytes >= bytes.length);
    }
  } catch (cause) {
    throw refusal('is damaged.', cause);
  }
  if (size > mostLinkedBytes) throw refusal(`unpacks to over ${mostLinkedBytes / 1e6} MB, which is the most.`);
  return concatBytes(...pieces);
}

/** Undefined if the fragment is about something else. */
export function gameInFragment(fragment: string): GameText | undefined {
  if (!/^#game(=|%3D|$)/i.test(fragment)) return undefined;
  if (fragment.length > mostLinkCharacters) {
    throw refusal(`is too long: a link holds at most ${mostLinkCharacters.toLocaleString('en')} characters.`);
  }
  // A full stop or a bracket after a link is often taken for part of it.
  const [, check, packed] = /^#game(?:=|%3D)(\w+)\.([\w-]+)/i.exec(fragment) ?? [];
  if (!packed || check !== checkOf(packed)) throw refusal('has been cut short or changed on its way.');
  const whole = new TextDecoder().decode(unpack(packed));
  const [name = ''] = whole.split('\n', 1);
  const isUsable = isScript(name) && name.length <= longestFileName;
  return { fileName: isUsable ? printable(name) : 'game.js', text: whole.slice(name.length + 1) };
}
