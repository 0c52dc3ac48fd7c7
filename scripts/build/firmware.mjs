import { copyFileSync, mkdirSync } from 'node:fs';

/** Copies node-pixel's builds of Firmata to dist/firmware/stock-BOARD.hex. */
export default function copyStockFirmware() {
  mkdirSync('dist/firmware', { recursive: true });
  for (const board of ['uno', 'nano', 'mega', 'leonardo']) {
    const hex = `node_modules/node-pixel/firmware/bin/firmata/${board}/node_pixel_firmata.ino.hex`;
    copyFileSync(hex, `dist/firmware/stock-${board}.hex`);
  }
}
