import { WebSerialPorts } from '../../../src/hosts/browser/serial-ports.js';
import { openPort } from '../../../src/link/connection/find-board.js';
import { navigatorSerial } from '../../support/web-serial/navigator-serial.js';
import { chosenBoard } from '../../support/web-serial/on-virtual-board.js';

const versionQuery = 0xf9;
const version = [0xf9, 2, 5];

async function opened(options?) {
  const board = await chosenBoard(options);
  const port = await board.ports.open(board.path, 57_600);
  const heard: number[] = [];
  const lost = jest.fn();
  port.listen({ data: (bytes) => heard.push(...bytes), lost });
  await board.uno.until(() => heard.includes(0xf7));
  heard.length = 0;
  return { ...board, port, heard, lost };
}

test('only a port that the user has chosen is listed, with its USB ids', async () => {
  const { ports, computer } = await chosenBoard({ adapter: 'ch340' });
  expect(await ports.list()).toEqual([{ path: 'USB port 1', vendorId: '1a86', productId: '7523' }]);
  await computer.unplug();
  await computer.plug();
  expect(await ports.list()).toEqual([]);
  await expect(openPort(ports, 'USB port 1', 57_600)).rejects.toMatchObject({ problem: 'missing' });
});

test('a browser with no Web Serial, or one that forbids it, has no ports', async () => {
  expect(await new WebSerialPorts(undefined).list()).toEqual([]);
  const getPorts = () => Promise.reject(new DOMException('Disallowed by permissions policy.', 'SecurityError'));
  expect(await new WebSerialPorts({ getPorts }).list()).toEqual([]);
});

test('of two boards with the same ids, the chosen one is found, and keeps its name when both are replugged', async () => {
  const uno = (token: number) => ({ token, usbVendorId: 0x2341, usbProductId: 0x43 });
  let devices = [uno(1), { token: 2, usbVendorId: 0x403, usbProductId: 0x6001 }, uno(3)];
  const open = jest.fn(async () => {});
  const { serial } = navigatorSerial({ granted: async () => devices, open, close: async () => {} });
  const ports = new WebSerialPorts(serial);
  const path = await ports.pathOf({ usbVendorId: 0x2341, usbProductId: 0x43, place: 1 });
  await (await ports.open(path, 57_600)).close();
  expect(open).toHaveBeenCalledWith(3, 57_600);
  devices = [uno(4)];
  expect(await ports.list()).toMatchObject([{ path }]);
});

test('bytes are taken as they were when written, though the caller uses its buffer again', async () => {
  const { uno, port, heard } = await opened();
  const buffer = Uint8Array.of(versionQuery);
  port.write(buffer);
  port.write(buffer);
  buffer.fill(0);
  await uno.run(20);
  expect(heard).toEqual([...version, ...version]);
});

test.each(['FramingError', 'BreakError', 'BufferOverrunError', 'ParityError', 'UnknownError'])(
  'reading goes on after a %s',
  async (name) => {
    const { uno, computer, port, heard, lost } = await opened();
    for (let times = 0; times < 3; times++) {
      computer.failRead(name);
      await uno.run(1);
    }
    port.write(Uint8Array.of(versionQuery));
    await uno.run(40);
    expect(heard).toEqual(version);
    expect(lost).not.toHaveBeenCalled();
  },
);

test('closing sends what was written first, and leaves the port free', async () => {
  const { uno, ports, path, port, lost } = await opened();
  port.write(new Uint8Array(300));
  port.write(Uint8Array.of(0xf5, 7, 1));
  await uno.runUntilSettled(Promise.all([port.close(), port.close()]));
  await uno.run(5);
  expect(uno.pin(7).level).toBe(true);
  expect(lost).not.toHaveBeenCalled();
  await expect(ports.open(path, 57_600)).resolves.toMatchObject({ path });
});

test('closing does not wait for ever on a device that takes no bytes', async () => {
  const { uno, computer, port } = await opened();
  computer.write = () => new Promise(() => {});
  port.write(Uint8Array.of(versionQuery));
  await uno.runUntilSettled(port.close(), 2000);
  expect(computer.isOpen).toBe(false);
});

test('an unplug is told once, and the board comes back under the same name', async () => {
  const { uno, computer, ports, path, port, lost } = await opened();
  await computer.unplug();
  port.write(Uint8Array.of(versionQuery));
  await uno.run(50);
  expect(lost).toHaveBeenCalledTimes(1);
  await expect(port.setBaudRate(500_000)).rejects.toThrow('lost');
  await uno.runUntilSettled(port.close());
  await computer.plug();
  await expect(ports.open(path, 57_600)).resolves.toMatchObject({ path });
});

test('a port that is closed while it changes rate ends up closed', async () => {
  const { uno, computer, port } = await opened();
  await uno.runUntilSettled(Promise.allSettled([port.setBaudRate(115_200), port.close()]));
  expect(computer.isOpen).toBe(false);
});

test('a pulse of DTR resets the board, and asking for the rate that it has does not', async () => {
  const { uno, port } = await opened();
  const { resets } = uno.stats;
  await port.setBaudRate(57_600);
  expect(uno.stats.resets).toBe(resets);
  await uno.runUntilSettled(port.resetBoard());
  expect(uno.stats.resets).toBe(resets + 1);
});

test('a port that another program holds is not said to be missing', async () => {
  const { computer, ports, path } = await chosenBoard();
  computer.isBusy = true;
  await expect(openPort(ports, path, 57_600)).rejects.toMatchObject({ problem: 'unopenable' });
});
