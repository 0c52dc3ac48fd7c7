// What a person makes of a display or a buzzer while `setup` searches for it, and of a TFT's test pictures.
import type { VirtualUno } from '../../src/emulator/virtual-uno.js';
import type { Picture } from '../../src/graphics/frame.js';

/** Anything briefer is not noticed, and a briefer gap joins two flashes into one. */
const noticeableMs = 50;

/** Counts flashes of a display, or with none the beeps, until the function that it gives is called. */
export function startCounting(
  uno: VirtualUno,
  display: string | undefined,
  isWatched = (at: number): boolean => at < 1024 || at % 61 === 0,
): () => number {
  const changes: { isOn: boolean; atMs: number }[] = [];
  const note = (isOn: boolean, atMs: number): unknown =>
    isOn === (changes.at(-1)?.isOn ?? false) || changes.push({ isOn, atMs });
  const looks = (): string => String(uno.picture(display ?? '').pixels.filter((_, at) => isWatched(at)));
  const before = display && looks();
  const stop = display
    ? uno.onPicture((id, atMs) => id === display && note(looks() !== before, atMs))
    : uno.onBuzzer((hertz, atMs) => note(hertz > 0, atMs));
  return () => {
    stop();
    const lasting = changes.filter(({ atMs }, at) => (changes[at + 1]?.atMs ?? Infinity) - atMs >= noticeableMs);
    return lasting.filter(({ isOn }, at) => isOn && !lasting[at - 1]?.isOn).length;
  };
}

export function squareOnTft(picture: Picture): string {
  const seen = { 0xff0000: 'red square on black', 0x0000ff: 'blue square on black' } as Record<number, string>;
  Object.assign(seen, { 0x00ffff: 'light blue square on white', 0xffff00: 'yellow square on white' });
  const commonest = Object.keys(seen).find((colour) => picture.pixels.filter((one) => one === +colour).length > 200);
  return commonest ? `A ${seen[+commonest]}` : 'None';
}

export function hasThinEdge(picture: Picture): boolean {
  const { width, height } = picture;
  return picture.pixels.every((colour, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const inset = Math.min(x, y, width - 1 - x, height - 1 - y);
    return inset > 1 || colour === (inset === 0 ? 0xffffff : 0);
  });
}
