// Reads a zip's directory, as PKWARE's APPNOTE lays it out. fflate's own reader checks neither a file's CRC nor the size
// that it claims, so a damaged game would load in silence, and a small zip could hold the page up for minutes.
import { gzipSync, Inflate } from 'fflate';

export interface ZipEntry {
  readonly name: string;
  /** As claimed. `read` never gives more. */
  readonly size: number;
  /** Throws a reason, such as "it is damaged". */
  read(): Uint8Array;
}

const signatures = { end: 0x06054b50, entry: 0x02014b50 };
const methods = { stored: 0, deflated: 8 };
const encryptedFlag = 1;
const endBytes = 22;
const longestComment = 0xffff;
/** Each of these inflates to at most 17 MB. */
const chunkBytes = 16 * 1024;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A gzip file ends with the same CRC, and then its length. */
const crcOf = (bytes: Uint8Array): number => viewOf(gzipSync(bytes, { level: 0 }).subarray(-8)).getUint32(0, true);

function inflated(packed: Uint8Array, size: number): Uint8Array {
  const whole = new Uint8Array(size);
  let filled = 0;
  // `set` throws at the first piece that goes past the claimed size.
  const inflate = new Inflate((piece) => {
    whole.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += chunkBytes) {
    inflate.push(packed.subarray(at, at + chunkBytes), at + chunkBytes >= packed.length);
  }
  return whole;
}

/** Throws a reason if it is not a whole zip. */
export function entriesIn(zip: Uint8Array): ZipEntry[] {
  const view = viewOf(zip);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);

  function contentsOf(at: number): Uint8Array {
    const [method, size, header] = [short(at + 10), long(at + 24), long(at + 42)];
    if (short(at + 8) & encryptedFlag) throw new Error('it has a password');
    if (!Object.values(methods).includes(method)) throw new Error('it is packed in an unusual way');
    try {
      const start = header + 30 + short(header + 26) + short(header + 28);
      const packed = zip.subarray(start, start + long(at + 20));
      const contents = method === methods.stored ? packed.slice(0, size) : inflated(packed, size);
      if (crcOf(contents) !== long(at + 16)) throw new Error('The CRC differs.');
      return contents;
    } catch (cause) {
      throw new Error('it is damaged', { cause });
    }
  }

  try {
    let end = zip.length - endBytes;
    while (long(end) !== signatures.end && end > zip.length - endBytes - longestComment) end--;
    if (long(end) !== signatures.end) throw new Error('It has no directory.');
    let next = long(end + 16);
    return Array.from({ length: short(end + 10) }, () => {
      const at = next;
      if (long(at) !== signatures.entry) throw new Error('Its directory is broken.');
      const nameEnd = at + 46 + short(at + 28);
      next = nameEnd + short(at + 30) + short(at + 32);
      const name = new TextDecoder().decode(zip.subarray(at + 46, nameEnd));
      return { name, size: long(at + 24), read: () => contentsOf(at) };
    });
  } catch (cause) {
    throw new Error('it is not a zip, or is cut short', { cause });
  }
}
