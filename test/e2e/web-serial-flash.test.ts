import { boards } from '../../src/boards/index.js';
import { readLimited } from '../../src/hosts/node/read-limited.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { flashImage, readImage } from '../../src/link/flash/flash.js';
import { buildOptiboot, idleSketch, megaBoot, oldNano, withBootloaders, writeHex } from '../support/bootloaders.js';
import { rigOf } from '../support/desk.js';
import { scratchFolders } from '../support/scratch.js';
import { chosenBoard, connect } from '../support/web-serial/on-virtual-board.js';

const newFolder = scratchFolders();

withBootloaders('on the real bootloaders (needs arduino-core-avr and gcc-avr)', () => {
  test.each([
    ['uno', 'optiboot', '16u2', () => buildOptiboot(newFolder())],
    ['nano', 'optiboot', 'ch340', () => buildOptiboot(newFolder())],
    ['nano', 'the old Nano bootloader', 'ftdi', () => oldNano],
    ['mega', "the Mega's bootloader", '16u2', () => megaBoot],
  ])('a blank %s is flashed through %s, and then reaches 500,000 baud', async (name, through, adapter, bootloader) => {
    const [rig, firmware] = [rigOf(`board: ${name}`), writeHex(newFolder(), idleSketch(2))];
    const board = await chosenBoard({ rig, firmware, adapter, bootloader: bootloader() });
    const { uno, computer, ports, path } = board;
    const { bootloaders } = boards[name].upload;
    const image = readImage(firmwareFile('arcade', '.', name), readLimited, bootloaders);
    const flashing = flashImage({ provider: ports, path, image, bootloaders });
    expect(await uno.runUntilSettled(flashing, 60_000)).toMatchObject({ name: through });

    computer.openings.length = computer.bytesAtWrongRate = 0;
    await connect(board);
    expect([board.rates(), uno.stats.baudRate]).toEqual([[57_600, 500_000], 500_000]);
    expect(computer.bytesAtWrongRate).toBe(0);
  });
});
