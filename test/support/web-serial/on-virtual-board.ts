import type { VirtualUno, VirtualUnoOptions } from '../../../src/emulator/virtual-uno.js';
import { WebSerialPorts } from '../../../src/hosts/browser/serial-ports.js';
import { startVirtualUno } from '../../../src/hosts/node/virtual-uno.js';
import { Connection } from '../../../src/link/connection/connection.js';
import { openBoard } from '../../../src/link/connection/find-board.js';
import { Computer } from './computer.js';

const running: VirtualUno[] = [];
afterEach(() => Promise.all(running.splice(0).map((uno) => uno.stop())));

/** A stepped board that the user has chosen in the browser, and our provider over it. */
export async function chosenBoard(options: VirtualUnoOptions = {}) {
  const uno = await startVirtualUno({ pace: 'stepped', ...options });
  running.push(uno);
  const computer = await Computer.with(uno);
  const serial = computer.serial(() => true);
  await serial.requestPort();
  const ports = new WebSerialPorts(serial, uno.clock);
  const [{ path }] = await ports.list();
  return { uno, computer, serial, ports, path, rates: () => computer.openings.map(({ baudRate }) => baudRate) };
}

/** Shakes hands, and waits until the link has had an answer. */
export async function connect({ uno, ports, path }): Promise<Connection> {
  const { signal } = new AbortController();
  const board = await uno.runUntilSettled(openBoard(ports, path, signal));
  const connection = await uno.runUntilSettled(Connection.to({ provider: ports, isNamed: true }, board, signal));
  await uno.runUntilSettled(connection.link.arrived());
  return connection;
}
