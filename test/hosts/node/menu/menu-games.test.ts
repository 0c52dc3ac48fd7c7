import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MenuGames } from '../../../../src/hosts/node/menu/menu-games.js';
import { Seat } from '../../../support/engine.js';
import { eventually } from '../../../support/loopback.js';
import { scratchFolders } from '../../../support/scratch.js';

const newFolder = scratchFolders();

test('a game that was saved while the menu was up is chosen as it is now, broken or not', async () => {
  const path = join(newFolder(), 'dot.js');
  const save = (x: string) =>
    writeFileSync(path, `export default { turnBased: true, start: () => ({ x: ${x} }), update() {}, draw() {} };`);
  save('1');
  const seat = new Seat({ listings: new MenuGames(newFolder(), [path], () => {}).listings });
  const { engine } = seat;
  const chosen = async () => {
    engine.menu();
    engine.scene.choose(engine.scene.card.labels.indexOf('dot'));
    await eventually(() => engine.status !== 'Loading');
    return engine.state ?? engine.status;
  };
  expect(await chosen()).toEqual({ x: 1 });
  save('22');
  expect(await chosen()).toEqual({ x: 22 });
  save('= = =');
  expect([await chosen(), await chosen()]).toEqual(['Error', 'Error']);
});
