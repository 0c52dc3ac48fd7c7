import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { serveCircuit } from '../../emulator/serve-circuit.js';
import { passTurn, Turn, type WorkerData } from './uno-thread.js';

/** Long enough for the next test in a file to start its board. */
const SPARE_MS = 2000;

const { port, turn }: WorkerData = workerData;
const answer = serveCircuit();

/** Returns false if it has been left spare, and nobody has wanted it. */
function waitForTurn(): boolean {
  while (Atomics.load(turn, 0) !== Turn.worker) {
    Atomics.wait(turn, 0, Turn.main);
    if (Atomics.wait(turn, 0, Turn.spare, SPARE_MS) !== 'timed-out') continue;
    if (Atomics.compareExchange(turn, 0, Turn.spare, Turn.gone) === Turn.spare) return false;
  }
  return true;
}

parentPort?.postMessage('ready');
while (waitForTurn()) {
  port.postMessage(answer(receiveMessageOnPort(port)?.message));
  passTurn(turn, Turn.main);
}
