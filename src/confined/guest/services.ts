// Runs inside the sandbox.
import type { Services } from '../services.js';

const scope = globalThis as { $services?: Services };
export const services = scope.$services as Services;
delete scope.$services;

/** For `work`, whose answers are recorded. */
export function useRealClock(): void {
  Date.now = () => services.dateMs();
  performance.now = () => services.clockMs();
}
