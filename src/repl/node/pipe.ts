import type { Readable, Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../core/errors.js';
import type { Repl } from '../repl.js';
import { longestStatement } from '../typing.js';

/**
 * The lines of a stream, read only as fast as they are taken. One that is longer than `longest` is given as soon as
 * that is known, cut but still too long, and the rest of it is skipped.
 */
async function* linesOf(chunks: AsyncIterable<Buffer | string>, longest: number): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  const tidy = (line: string): string => line.replace(/^\ufeff|\r$/g, '');
  let partial = '';
  let isSkipping = false;
  for await (const chunk of chunks) {
    const lines = (partial + decoder.write(chunk)).split('\n');
    partial = lines.pop() ?? '';
    for (const line of lines) {
      if (!isSkipping) yield tidy(line);
      isSkipping = false;
    }
    if (!isSkipping && tidy(partial).length > longest) {
      isSkipping = true;
      yield partial;
    }
    if (isSkipping) partial = '';
  }
  if (partial !== '') yield tidy(partial);
}

/** Resolves when all that was written has left, or never will. */
export function flushed(stream: Writable): Promise<void> {
  if (stream.writableLength === 0 || !stream.writable) return Promise.resolve();
  return new Promise((resolve) => stream.write('', () => resolve()));
}

/** Runs the lines of stdin in order until it ends, or `isOver`. A slow reader of the output slows it down. */
export async function runPipedLines(
  repl: Repl,
  { stdin, stdout, stderr }: { stdin: Readable; stdout: Writable; stderr: Writable },
  isOver: () => boolean,
): Promise<void> {
  try {
    for await (const line of linesOf(stdin, longestStatement)) {
      if (isOver()) return;
      await repl.accept(line);
      // The game's timers get a turn between any two lines.
      await Promise.all([flushed(stdout), flushed(stderr), nextTurn()]);
    }
    repl.endOfInput();
  } catch (error) {
    if (!isOver()) stderr.write(`Cannot read stdin (${messageOf(error)}). The game goes on without a prompt.\n`);
  }
}
