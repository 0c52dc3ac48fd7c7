import { desks } from '../support/desk.js';
import { rally, speckles } from '../support/frames.js';

const start = desks();

test('chips upset by noise mend within 30 s, while one of them is being played on', async () => {
  const desk = await start('console');
  const { uno } = desk;
  for (const name of ['matrix', 'pixels'] as const) {
    desk.show(name, speckles(1));
    desk.display(name).isMain = false;
  }
  desk.show('oled', rally(0));
  await desk.settle();
  // Part-way through a round of mending is the worst moment.
  await uno.run(2500);
  const registers = [uno.matrixRegisters(), uno.oledRegisters()];
  for (const name of desk.parts.displays.keys()) uno.faults.upsetChip(name);
  expect([...desk.parts.displays.keys()].filter((name) => desk.showsItsPicture(name))).toEqual([]);

  const before = desk.display('oled').delivery.frames;
  for (let tick = 0; tick < 30 * 60; tick++) {
    desk.show('oled', rally(tick));
    await uno.run(1000 / 60);
  }
  expect((desk.display('oled').delivery.frames - before) / 30).toBeGreaterThanOrEqual(40);
  await desk.untilShown(50);
  expect([uno.matrixRegisters(), uno.oledRegisters()]).toEqual(registers);
});
