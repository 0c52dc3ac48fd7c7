// Paints what a display is showing.
import { black, channels, type Colour } from '../../../graphics/colour.js';
import type { Picture } from '../../../graphics/frame.js';
import { isBigGrid, isRich } from '../../../graphics/screens.js';
import { colourInitial } from '../../../graphics/text-picture.js';
import type { Appearance } from './model.js';

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Canvas pixels across one of a display's. */
const pixelSize = { 'mono-leds': 32, 'colour-leds': 96, 'mono-screen': 1, 'colour-screen': 1 };
/** A big panel's LEDs get fewer each, or it would take too long to paint. */
const mostCanvasPixels = 768;
const leastLedPixels = 24;
const moduleLeds = 8;
const matrixInk = { lit: '#ff4534', halo: '#ff453440', dark: '#2b2527', seam: '#000' };
const oledLight = 0xc8ecff;
/** The eye sees a quarter of the light as about half as bright, and a screen's levels already allow for that. */
const eyeGamma = 0.7;

function fillCircle(pen: Pen, x: number, y: number, radius: number, fill: string | CanvasGradient): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function forEachLed({ width, pixels }: Picture, paint: (x: number, y: number, colour: Colour) => void): void {
  pixels.forEach((colour, index) => paint((index % width) + 0.5, Math.floor(index / width) + 0.5, colour));
}

function paintMatrix(pen: Pen, picture: Picture): void {
  pen.fillStyle = matrixInk.seam;
  for (let at = moduleLeds; at < Math.max(picture.width, picture.height); at += moduleLeds) {
    pen.fillRect(at - 0.04, 0, 0.08, picture.height);
    pen.fillRect(0, at - 0.04, picture.width, 0.08);
  }
  forEachLed(picture, (x, y, colour) => {
    if (colour !== black) fillCircle(pen, x, y, 0.52, matrixInk.halo);
    fillCircle(pen, x, y, 0.38, colour === black ? matrixInk.dark : matrixInk.lit);
  });
}

function paintNeopixel(pen: Pen, x: number, y: number, colour: Colour): void {
  const levels = channels(colour);
  const peak = Math.max(...levels);
  const strength = (peak / 255) ** eyeGamma;
  const tint = (whiteness: number, alpha: number): string =>
    `rgb(${levels.map((level) => 255 * (whiteness + ((1 - whiteness) * level) / peak)).join(' ')} / ${alpha})`;
  const glow = pen.createRadialGradient(x, y, 0, x, y, 0.62);
  glow.addColorStop(0, tint(0.45 * strength, strength));
  glow.addColorStop(0.55, tint(0.12, strength));
  glow.addColorStop(0.66, tint(0.1, 0.35 * strength));
  glow.addColorStop(1, tint(0, 0));
  fillCircle(pen, x, y, 0.62, glow);
}

/** Green is most of what the eye takes for lightness. */
const isPale = (colour: Colour): boolean => channels(colour)[1] > 100;

/** As `arcade.print` writes it: upper case when bright. */
function paintInitial(pen: Pen, x: number, y: number, colour: Colour): void {
  const initial = colourInitial(colour);
  if (initial.toLowerCase() === 'w') return;
  const isBright = initial === initial.toUpperCase();
  const scale = pen.getTransform().a;
  pen.save();
  pen.resetTransform();
  pen.font = `700 ${scale * (isBright ? 0.36 : 0.26)}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.fillStyle = isBright && isPale(colour) ? '#000c' : '#fffd';
  pen.fillText(initial, x * scale, (y + 0.02) * scale);
  pen.restore();
}

/** Each colour's LED is painted once, in the middle of a square two LEDs wide, and then stamped. */
const stamps = new Map<string, OffscreenCanvas>();
const mostStamps = 256;

function stampOf(colour: Colour, scale: number, hasLetter: boolean): OffscreenCanvas {
  const key = `${colour} ${scale} ${hasLetter}`;
  const known = stamps.get(key);
  if (known) return known;
  const stamp = new OffscreenCanvas(2 * scale, 2 * scale);
  const pen = stamp.getContext('2d');
  pen?.scale(scale, scale);
  if (pen) paintNeopixel(pen, 1, 1, colour);
  if (pen && hasLetter) paintInitial(pen, 1, 1, colour);
  if (stamps.size >= mostStamps) stamps.clear();
  stamps.set(key, stamp);
  return stamp;
}

function paintScreen(pen: Pen, { width, height, pixels }: Picture, light?: Colour): void {
  const image = pen.createImageData(width, height);
  const bytes = new DataView(image.data.buffer);
  pixels.forEach((colour, index) => colour !== black && bytes.setUint32(index * 4, ((light ?? colour) << 8) | 0xff));
  pen.putImageData(image, 0, 0);
  if (pen.canvas.width === width) return;
  // The picture is drawn over itself at the canvas's scale.
  pen.imageSmoothingEnabled = false;
  pen.globalCompositeOperation = 'copy';
  pen.drawImage(pen.canvas, 0, 0, width, height, 0, 0, width, height);
}

/** A screen shown at one and a bit times its size would have uneven pixels, so it is painted larger and smoothed down. */
function enlargementFor(canvas: HTMLCanvasElement, picture: Picture): number {
  const zoom = (canvas.clientWidth * devicePixelRatio) / picture.width;
  return isRich({ ...picture, depth: 'colour' }) && zoom > 1 && zoom < 2 ? 2 : 1;
}

export function paintLight(
  canvas: HTMLCanvasElement,
  appearance: Appearance,
  picture: Picture,
  hasLetters: boolean,
): void {
  const fitting = 2 * Math.floor(mostCanvasPixels / 2 / Math.max(picture.width, picture.height));
  const enlargement = appearance === 'colour-screen' ? enlargementFor(canvas, picture) : 1;
  const scale = enlargement * Math.min(pixelSize[appearance], Math.max(leastLedPixels, fitting));
  canvas.classList.toggle('enlarged', enlargement > 1);
  const size = { width: picture.width * scale, height: picture.height * scale };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.clearRect(0, 0, picture.width, picture.height);
  if (appearance === 'mono-leds') return paintMatrix(pen, picture);
  if (appearance !== 'colour-leds')
    return paintScreen(pen, picture, appearance === 'mono-screen' ? oledLight : undefined);
  const isBig = isBigGrid({ ...picture, depth: 'colour' });
  forEachLed(picture, (x, y, colour) => {
    // On a big panel, letters on the dim LEDs would crowd out the rest.
    const hasLetter = hasLetters && (!isBig || Math.max(...channels(colour)) > 127);
    if (colour !== black) pen.drawImage(stampOf(colour, scale, hasLetter), x - 1, y - 1, 2, 2);
  });
}
