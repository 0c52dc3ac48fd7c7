import type { Clock } from '../../core/clock.js';
import { clearImmediate, setImmediate } from './node-globals.js';

/** A timer that is set inside a timer waits at least 4 ms, so each callback is run from a message instead. */
export const workerClock: Clock = {
  now: () => performance.now(),
  after(delayMs, callback) {
    let message = 0;
    const timer = setTimeout(() => (message = setImmediate(callback)), Math.ceil(delayMs));
    return () => {
      clearTimeout(timer);
      clearImmediate(message);
    };
  },
};
