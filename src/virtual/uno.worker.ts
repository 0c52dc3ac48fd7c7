import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { Circuit } from './circuit.js';
import { type Call, type Reply, Turn, type WorkerData } from './messages.js';

const { options, port, turn }: WorkerData = workerData;
const circuit = new Circuit(options);

function answer(calls: readonly Call[]): Reply<unknown> {
  try {
    const results = calls.map(([method, ...parameters]): unknown =>
      Reflect.apply(circuit[method], circuit, parameters),
    );
    return { result: results.at(-1), events: circuit.takeEvents() };
  } catch (error) {
    return { error };
  }
}

parentPort?.postMessage('ready');
for (;;) {
  while (Atomics.load(turn, 0) === Turn.main) Atomics.wait(turn, 0, Turn.main);
  port.postMessage(answer(receiveMessageOnPort(port)?.message));
  Atomics.store(turn, 0, Turn.main);
  Atomics.notify(turn, 0);
}
