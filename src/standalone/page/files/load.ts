// Takes in the files that the user has chosen or dropped, asks about any that differ, and says what came of it.
import { messageOf } from '../../../core/errors.js';
import { decodeText, listed, printable } from '../../../core/text.js';
import { addFiles, type Clash, replace } from '../../files/backup.js';
import { checkFileSize, type DataFile, incoming } from '../../files/incoming.js';
import { baseName, kindOf, kinds } from '../../files/layout.js';
import type { PageContext } from '../tools.js';

const mostListed = 8;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const fewOf = (lines: readonly string[]): string[] =>
  [...lines.slice(0, mostListed), ...(lines.length > mostListed ? [`and ${lines.length - mostListed} more`] : [])].map(
    printable,
  );

const isReplay = (bytes: Uint8Array): boolean =>
  /^\W*format"\s*:\s*"j5-arcade replay"/.test(decodeText(bytes.subarray(0, 100)));

/** A replay is played at once, and gives nothing to store. */
async function filesIn(file: File, { worker }: PageContext, refuse: (why: string) => void): Promise<DataFile[]> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error('it cannot be read. If it is a folder, zip it first', { cause });
  });
  const bytes = new Uint8Array(buffer);
  if (isReplay(bytes)) return worker.use((service) => service.playReplay(bytes)).then(() => []);
  const { files, skipped } = incoming(file.name, bytes);
  skipped.forEach(refuse);
  const usable: DataFile[] = [];
  for (const one of files) {
    const isRig = kindOf(one.path) === kinds.rig;
    const problem = isRig && (await worker.use((service) => service.rigProblem(one.bytes, 'the rig')));
    if (problem) refuse(`${file.name}: ${problem.replaceAll('\n', ' ')}`);
    else usable.push(one);
  }
  return usable;
}

async function mayReplace(clashes: readonly Clash[], { questions }: PageContext): Promise<boolean> {
  const answer = await questions.ask({
    lines: clashes.map(({ rival }) => printable(rival)),
    text: `This browser already has ${clashes.length === 1 ? 'a different file of that name' : 'different files of those names'}.`,
    choices: [
      { name: 'Keep mine', description: 'Only the other files are loaded' },
      { name: 'Replace mine', description: `Yours stay in Files, under "${kinds.older.title}"` },
    ],
    usual: 0,
  });
  return answer === 1;
}

function summary(stored: readonly string[], sameCount: number, keptCount: number): string {
  const names = stored.length <= 3 ? listed(stored.map(baseName), 'and') : counted(stored.length, 'file');
  const picture = stored.length <= 3 ? stored.find((path) => kindOf(path) === kinds.picture) : undefined;
  return [
    stored.length > 0 && `Loaded ${names}.`,
    sameCount > 0 && `${counted(sameCount, 'file')} ${sameCount === 1 ? 'was' : 'were'} here already.`,
    keptCount > 0 && `Kept ${counted(keptCount, 'file')} of yours.`,
    picture && `At the prompt, await arcade.show(display, ${JSON.stringify(baseName(picture))}) shows it.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function loadFiles(chosen: readonly File[], context: PageContext): Promise<void> {
  const { storage, worker, log } = context;
  const refusals: string[] = [];
  const refuse = (why: string): void => void refusals.push(why.replace(/\.?$/, '.'));
  const files: DataFile[] = [];
  for (const file of chosen) {
    await filesIn(file, context, refuse).then(
      (found) => files.push(...found),
      (error: unknown) => refuse(`${file.name}: ${messageOf(error)}`),
    );
  }
  if (refusals.length > 0) log.add({ kind: 'error', text: ['Not loaded:', ...fewOf(refusals)].join('\n') });
  const { added, sameCount, clashes } = await addFiles(storage, files);
  const replaced = clashes.length > 0 && (await mayReplace(clashes, context)) ? clashes : [];
  for (const clash of replaced) await replace(storage, clash);
  const stored = [...added, ...replaced.map(({ path }) => path)];
  await tellConsole(stored, worker);
  log.add({ kind: 'notice', text: printable(summary(stored, sameCount, clashes.length - replaced.length)) });
}

/** Of files that the user has changed behind its back. Another rig needs another console. */
export async function tellConsole(paths: readonly string[], worker: PageContext['worker']): Promise<void> {
  const isRead = (path: string): boolean => kindOf(path) === kinds.save || kindOf(path) === kinds.score;
  if (paths.some(isRead))
    await worker.use((service) => Promise.all(paths.filter(isRead).map((path) => service.reread(path))));
  if (paths.some((path) => kindOf(path) === kinds.rig)) await worker.start();
}
