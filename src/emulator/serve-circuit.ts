// The far end of a `Thread`. Only a bundle that runs the circuit imports this, and with it the whole emulator.
import type { Reply, Request } from './circuit-thread.js';
import { Circuit } from './circuit.js';

/** Gives the function that answers each request. */
export function serveCircuit(): (request: Request) => Reply<unknown> {
  let circuit: Circuit;
  return (request) => {
    try {
      let result: unknown;
      if (!Array.isArray(request)) circuit = new Circuit(request);
      else for (const [method, ...parameters] of request) result = Reflect.apply(circuit[method], circuit, parameters);
      return { result, events: circuit.takeEvents() };
    } catch (error) {
      return { error };
    }
  };
}
