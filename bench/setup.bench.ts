// Boards wired by chance, set up by a simulated person who knows the pins and by one who does not.
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { randomDrawer, randomRig, trialOf } from '../test/support/random-wiring.js';
import { benchmark, median, report } from './report.js';

/** Every other one has the parts that the rest leave no pins for. A search takes minutes of the board's time. */
const wiringsFor = (knowsPins: boolean): number => (knowsPins ? 20 : 6);

benchmark(async () => {
  for (const knowsPins of [false, true]) {
    const wirings = wiringsFor(knowsPins);
    for (const name of ['stock', 'arcade']) {
      const firmware = firmwareFile(name, '.');
      const trials = [];
      for (let seed = 1; seed <= wirings; seed++) {
        const wired = (seed % 2 ? randomRig : randomDrawer)(Math.ceil(seed / 2), { hasSketch: name === 'arcade' });
        const { faults, trespasses, person, ms, transcript } = await trialOf(wired, { firmware, knowsPins });
        const wrong = [...faults, ...trespasses];
        if (wrong.length > 0)
          console.log(`Seed ${seed}: ${wrong.join(', ')}.\n${JSON.stringify(wired)}\n${transcript}`);
        trials.push({ faults, trespasses, ms, ...person.asked });
      }
      const worst = (values: number[]) => ({ note: `at most ${Math.round(Math.max(...values))}` });
      const spread = (what: string, unit: string, values: number[]) =>
        report(what, median(values), unit, worst(values));
      console.log(`${knowsPins ? 'Knowing the pins' : 'Knowing no pins'}, on ${name} firmware`);
      const right = trials.filter(({ faults }) => faults.length === 0).length;
      report('  Random wirings that setup gets wholly right', right, `of ${wirings}`, { atLeast: wirings });
      const trespasses = trials.flatMap((trial) => trial.trespasses).length;
      report("  Controls' pins that were driven, and fights", trespasses, '', { atMost: 0 });
      spread(
        '  Questions and requests for a whole rig, median',
        '',
        trials.map(({ all }) => all),
      );
      if (!knowsPins)
        spread(
          '  Of those, counts of flashes or beeps',
          '',
          trials.map(({ counts }) => counts),
        );
      spread(
        "  The board's time, with instant answers",
        's',
        trials.map(({ ms }) => ms / 1000),
      );
    }
  }
});
