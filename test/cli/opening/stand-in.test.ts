import { EventEmitter } from 'node:events';
import { Lifetime } from '../../../src/cli/lifetime.js';
import { StandIn } from '../../../src/cli/opening/stand-in.js';
import { VirtualUno } from '../../../src/virtual/virtual-uno.js';
import { startConsole } from '../../support/console.js';
import { scratchFolders } from '../../support/scratch.js';

const newFolder = scratchFolders();
let running, real, lifetime;

/** The console runs on one virtual Uno. Another, unplugged for now, stands in for the computer's ports. */
async function start({ offer, questions, isRigKnown = true }) {
  running = await startConsole({ dataDir: newFolder(), game: 'canvas', rig: 'panel' });
  const { arcade } = running;
  real = await VirtualUno.start({ rig: arcade.setup.rig, pace: 'stepped' });
  real.faults.unplug();
  lifetime = new Lifetime(new EventEmitter());
  const frontEnd = { offer, suspend: (borrow) => borrow() };
  const context = { arcade, frontEnd, provider: real, lifetime, questions, isRigKnown, notify: arcade.setup.notify };
  const standIn = new StandIn({ ports: [] }, context);
  await real.run(2000);
  real.faults.plug('COM7');
  return standIn;
}

afterEach(async () => {
  await lifetime.run(async () => {});
  void running.arcade.close();
  await running.connection.close();
  await Promise.all([real.stop(), running.uno.stop()]);
});

test('a board that is plugged in is offered, and takes over the picture and the pokes', async () => {
  const offer = jest.fn(async () => true);
  const standIn = await start({ offer, questions: {} });
  running.globals.arcade.poke('pixels', 2, 0, 'blue');
  await real.until(() => real.picture('pixels').pixels.slice(0, 4).map(Boolean).join() === '0,0,1,0');
  await real.until(() => running.notices.includes('Now playing on COM7.'), 3_600_000);
  expect(offer.mock.calls.map(([question]) => question)).toEqual(['A board is now on COM7. Play on it?']);
  expect([standIn.banner, running.arcade.uno, running.arcade.engine.phase]).toEqual([undefined, undefined, 'playing']);
});

test('a board that is declined is never opened, and is offered again only when it is plugged in again', async () => {
  const offer = jest.fn(async () => false);
  await start({ offer, questions: {} });
  const opened = jest.spyOn(real, 'open');
  await real.run(5000);
  expect(offer).toHaveBeenCalledTimes(1);
  real.faults.unplug();
  await real.run(2000);
  real.faults.plug();
  await real.run(2000);
  expect(offer).toHaveBeenCalledTimes(2);
  expect(opened).not.toHaveBeenCalled();
});

test('with no rig saved, the wiring is asked about before the port is opened', async () => {
  const isWiredAs = jest.fn(async () => false);
  const standIn = await start({ offer: async () => true, questions: { isWiredAs }, isRigKnown: false });
  const opened = jest.spyOn(real, 'open');
  await real.run(2000);
  expect(isWiredAs).toHaveBeenCalledTimes(1);
  expect(opened).not.toHaveBeenCalled();
  expect(standIn.banner[0]).toContain('No board found');
  expect(running.arcade.engine.phase).toBe('playing');
});
