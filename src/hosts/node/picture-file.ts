import { once } from 'node:events';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { codeOf, reasonFor, UsageError } from '../../core/errors.js';
import { printable } from '../../core/text.js';
import { type Animation, mostBytes, type PictureRequest } from '../../pictures/request.js';
import { packageFile } from './package-files.js';
import type { PictureOrder, PictureReply } from './picture.worker.js';
import { readLimited } from './read-limited.js';

/** A damaged GIF can send its decoder round in circles. */
const longestDecodeMs = 60_000;

/** The thread ends with the work, so that nothing of a large photo is kept. */
async function inThread(workerData: PictureOrder): Promise<PictureReply> {
  const worker = new Worker(packageFile('dist', 'picture.worker.js'), { workerData });
  try {
    const [reply] = await once(worker, 'message', { signal: AbortSignal.timeout(longestDecodeMs) });
    return reply;
  } catch (error) {
    const reason = codeOf(error) === 'ABORT_ERR' ? 'it was still not read after a minute' : reasonFor(error);
    return { refusal: `${reason}. Save a new or smaller copy.` };
  } finally {
    await worker.terminate();
  }
}

/** A file that cannot be used is a UsageError that names it. A relative path starts from `baseDir`. */
export async function loadPictures(
  path: string,
  requests: readonly PictureRequest[],
  baseDir = '.',
): Promise<Animation[]> {
  const refusal = (reason: string, cause?: unknown): UsageError =>
    new UsageError(printable(`Cannot use ${path}: ${reason}`), { cause });
  if (/^https?:\/\//i.test(path)) throw refusal('that is a web address. Download the picture, and give the file.');
  const fullPath = resolve(baseDir, path);
  let bytes: Uint8Array;
  try {
    bytes = readLimited(fullPath, mostBytes);
  } catch (cause) {
    const missing = fullPath === path ? 'there is no such file' : `there is no file ${fullPath}`;
    throw refusal(`${codeOf(cause) === 'ENOENT' ? missing : reasonFor(cause)}. Give a PNG, a JPEG or a GIF.`, cause);
  }
  const reply = await inThread({ bytes, requests });
  if ('refusal' in reply) throw refusal(reply.refusal);
  return reply.animations;
}

/** A picture that has no file. What is wrong with it is a UsageError. */
export async function decodePicture(bytes: Uint8Array, request: PictureRequest): Promise<Animation> {
  const reply = await inThread({ bytes, requests: [request] });
  if ('refusal' in reply) throw new UsageError(reply.refusal);
  return reply.animations[0] as Animation;
}

export async function loadPicture(path: string, request: PictureRequest = {}, baseDir = '.'): Promise<Animation> {
  const [animation] = await loadPictures(path, [request], baseDir);
  if (!animation) throw new RangeError('A request went unanswered.');
  return animation;
}
