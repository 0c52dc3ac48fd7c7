#!/usr/bin/env node
import { CommanderError } from 'commander';
import { atMost, wallClock } from '../core/clock.js';
import { flushed } from '../repl/node/pipe.js';
import { describeFailure, exitCodeFor } from './failure.js';
import { runProgram } from './program.js';

const flushLimitMs = 300;

function report(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  console.error(describeFailure(error, process.argv.includes('--debug')));
  return exitCodeFor(error);
}

async function main(): Promise<void> {
  // Whoever was reading, such as `head`, has had enough.
  process.stdout.on('error', () => {});
  await runProgram(process.argv.slice(2)).catch((error: unknown) => (process.exitCode = report(error)));
  await atMost(wallClock, flushLimitMs, Promise.all([process.stdout, process.stderr].map(flushed)));
  // Timers that were set at the prompt would keep the process alive.
  process.exit();
}

void main();
