import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { packageFile } from '../../src/base/package-files.js';

export interface Served {
  readonly url: string;
  readonly stderr: string;
  /** The value of an expression at the prompt, by way of JSON. */
  ask(expression: string): Promise<unknown>;
  /** Quits, and gives the exit code. */
  stop(): Promise<number | null>;
}

/** Runs the built program until it has printed the address of its page. */
export async function startServed(args: readonly string[]): Promise<Served> {
  const child = spawn(process.execPath, [packageFile('dist', 'cli.js'), ...args]);
  const closed = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));

  async function after(prefix: string): Promise<string> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith(prefix)) return line.value.slice(prefix.length);
    }
    await closed;
    throw new Error(`The program ended with ${child.exitCode}: ${stderr}`);
  }

  return {
    url: await after('The browser view is at '),
    get stderr() {
      return stderr;
    },
    async ask(expression) {
      child.stdin.write(
        `try { console.log('= ' + JSON.stringify([${expression}])) } catch (e) { console.log('= ' + JSON.stringify([String(e)])) }\n`,
      );
      const [value]: unknown[] = JSON.parse(await after('= '));
      return value;
    },
    async stop() {
      if (child.exitCode === null) child.stdin.write('.exit\n');
      await closed;
      return child.exitCode;
    },
  };
}
