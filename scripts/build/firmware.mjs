import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';

const notice = `These are node-pixel's builds of Firmata, unchanged. Their source is in the firmware/ folder of the node-pixel
package (https://github.com/ajfisher/node-pixel). They hold Firmata and the Arduino core, under the GNU LGPL 2.1, and
light_ws2812, under the GNU GPL 2. j5-arcade only writes them to a board or runs them on its emulator.
`;

/** Copies node-pixel's builds of Firmata to dist/firmware/stock-BOARD.hex. */
export default function copyStockFirmware() {
  mkdirSync('dist/firmware', { recursive: true });
  writeFileSync('dist/firmware/NOTICE.txt', notice);
  for (const board of ['uno', 'nano', 'mega', 'leonardo']) {
    const hex = `node_modules/node-pixel/firmware/bin/firmata/${board}/node_pixel_firmata.ino.hex`;
    copyFileSync(hex, `dist/firmware/stock-${board}.hex`);
  }
}
