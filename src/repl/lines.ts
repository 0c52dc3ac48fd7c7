import { StringDecoder } from 'node:string_decoder';

/**
 * The lines of a stream, read only as fast as they are taken. One that is longer than `longest` is given as soon as
 * that is known, cut but still too long, and the rest of it is skipped.
 */
export async function* linesOf(chunks: AsyncIterable<Buffer | string>, longest: number): AsyncGenerator<string> {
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
