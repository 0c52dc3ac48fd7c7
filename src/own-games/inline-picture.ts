// A picture kept in a game's own file, as `import ship from 'data:image/png;base64,...'`.
import { UsageError } from '../core/errors.js';

export const inlinePicture = /^data:image\//;

export function bytesOfPicture(address: string): Uint8Array {
  try {
    const [, base64] = /^data:image\/png;base64,(.*)$/.exec(address) ?? [];
    // Every PNG starts so. A damaged GIF could send its decoder round in circles.
    if (base64?.startsWith('iVBORw0KGg')) return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  } catch {
    // It is told below.
  }
  throw new UsageError("it should be 'data:image/png;base64,' and then a PNG file in base64.");
}

/** The line that imports a PNG file's bytes, under a name made from the file's. */
export function pictureImport(fileName: string, bytes: Uint8Array): string {
  const [, stem = ''] = /([^/\\]*?)(?:\.\w+)?$/.exec(fileName) ?? [];
  const words = stem.replace(/^[^a-z]+/i, '').replace(/[^a-z\d]+(.?)/gi, (_, next: string) => next.toUpperCase());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `import ${words || 'my'}Picture from 'data:image/png;base64,${base64}';`;
}
