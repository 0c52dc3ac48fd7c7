import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

export const notice = `These are node-pixel's builds of Firmata, unchanged. Their source is in the firmware/ folder of the node-pixel
package (https://github.com/ajfisher/node-pixel). They hold Firmata and the Arduino core, under the GNU LGPL 2.1, and
light_ws2812, under the GNU GPL 2. j5-arcade only writes them to a board or runs them on its emulator.
`;

/** The profiles are TypeScript, which Node 20 cannot import as it is. */
async function loadBoardProfiles() {
  const { outputFiles } = buildSync({
    entryPoints: ['src/boards/index.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).boardProfiles;
}

/** Where the boards' profiles say that each of node-pixel's builds of Firmata is, and where it comes from. */
export async function stockFirmware() {
  return (await loadBoardProfiles())
    .filter(({ firmware }) => firmware.stock)
    .map(({ name, firmware }) => [
      firmware.stock,
      `node_modules/node-pixel/firmware/bin/firmata/${name}/node_pixel_firmata.ino.hex`,
    ]);
}

export default async function copyStockFirmware() {
  mkdirSync('dist/firmware', { recursive: true });
  writeFileSync('dist/firmware/NOTICE.txt', notice);
  for (const [path, source] of await stockFirmware()) copyFileSync(source, path);
}
