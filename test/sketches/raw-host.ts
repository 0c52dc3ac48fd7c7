import { packageFile } from '../../src/hosts/node/package-files.js';
import { loadRig } from '../../src/hosts/node/rig-files.js';
import { startVirtualUno } from '../../src/hosts/node/virtual-uno.js';
import { readerFromBoard } from '../../src/link/firmata/message-reader.js';
import { textOf } from '../../src/link/firmata/protocol.js';
import { decodeReport } from '../../src/link/sketch/codec.js';
import { openSession } from '../../src/link/sketch/open-session.js';
import { CheckedReplies } from '../../src/link/sketch/reliable-channel.js';

export const arcadeHex = packageFile('sketches', 'ArcadeFirmata', 'ArcadeFirmata.hex');
/** The first release's image, which boards still hold. It starts at 57,143 baud. */
export const firstArcadeHex = packageFile('test', 'fixtures', 'ArcadeFirmata-revision-1.hex');
export const secondArcadeHex = packageFile('test', 'fixtures', 'ArcadeFirmata-revision-2.hex');
export const consoleRig = loadRig('console', '.');

const running = [];
afterEach(() => Promise.all(running.splice(0).map((uno) => uno.stop())));

export async function startUno(options = {}) {
  const uno = await startVirtualUno({ firmware: arcadeHex, pace: 'stepped', ...options });
  running.push(uno);
  return uno;
}

/** The sketch on a virtual Uno, spoken to in raw bytes. */
export async function bootSketch(rig = consoleRig, options = {}) {
  const uno = await startUno({ rig, ...options });
  const port = await uno.open((await uno.list())[0].path, 57_600);
  const heard = [];
  const listen = (isChecked = false) => {
    const reader = readerFromBoard();
    const replies = isChecked ? new CheckedReplies() : { read: (message) => message };
    const hear = (bytes) =>
      heard.push(
        ...reader
          .read(bytes)
          .map((message) => replies.read(message))
          .filter(Boolean),
      );
    port.listen({ data: hear, lost() {} });
  };
  listen();
  await uno.until(() => heard.length >= 2);

  const sketch = {
    uno,
    port,
    heard,
    dialect: undefined,
    /** Commands and Firmata messages go in frames once there is a session. Frames go as they are. */
    write(...items) {
      heard.length = 0;
      port.write(Uint8Array.from(items.flatMap(sketch.encode)));
    },
    /** Sends it all back to back, and returns what the board says up to its answer to a version query. */
    async send(...items) {
      sketch.write(...items, [0xf7, 0xf9]);
      await uno.until(() => heard.some(([status]) => status === 0xf9), 5000);
      return heard.filter(([status]) => status !== 0xf9);
    },
    encode(item) {
      if (!Array.isArray(item)) return sketch.dialect.frame(item);
      return sketch.dialect && item[0] !== 0xaa ? sketch.dialect.framed(item, 0) : item;
    },
    async upgrade() {
      sketch.dialect = await uno.runUntilSettled(openSession(port, uno.clock, new AbortController().signal));
      listen(sketch.dialect?.revision > 1);
      return sketch;
    },
    reports: (kind) => heard.map(decodeReport).filter((report) => report?.kind === kind),
    texts: () => heard.filter((message) => message[1] === 0x71).map((message) => textOf(message.slice(2, -1))),
    hasLost: () => sketch.reports('status').some(({ status }) => status.hasLost),
    lit: (display) => uno.picture(display).pixels.filter(Boolean).length,
  };
  return sketch;
}

export const openSketch = async (rig, options) => (await bootSketch(rig, options)).upgrade();
