import { once } from 'node:events';
import type { Server } from 'node:http';
import { ArcadeError, codeOf, messageOf } from '../../base/errors.js';
import { loopback } from './site.js';

const usualPort = 8080;
const portsToTry = 100;
const reasons = new Map([
  ['EADDRINUSE', 'another program is using it'],
  // Windows also says this of the ranges that Hyper-V keeps for itself.
  ['EACCES', 'the system does not allow it'],
]);

/** Listens on loopback at the named port, or else at 8080 or the next free one. Returns the port. */
export async function listen(server: Server, namedPort: number | undefined): Promise<number> {
  for (let port = namedPort ?? usualPort; ; port++) {
    try {
      await once(server.listen(port, loopback), 'listening');
      const address = server.address();
      return typeof address === 'object' && address ? address.port : port;
    } catch (cause) {
      const reason = reasons.get(codeOf(cause) ?? '');
      if (reason && namedPort === undefined && port < usualPort + portsToTry) continue;
      const problem = `Cannot serve the browser view on port ${port}: ${reason ?? messageOf(cause)}.`;
      throw new ArcadeError(`${problem} Choose another with --web-port.`, { cause });
    }
  }
}
