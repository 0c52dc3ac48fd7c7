// Chooses how a scene is drawn on a display.
import { Frame, type Screen } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import type { Scene } from '../scene.js';
import { drawInColour } from './colour.js';
import { drawOnLeds } from './leds.js';
import { drawInMono } from './mono.js';

/** On a mono screen only its pattern tells one tile from another. */
const smallestMonoTile = 2;

export function fitsOn({ width, height }: Scene, screen: Screen): boolean {
  const tile = screen.depth === 'mono' ? smallestMonoTile : isRich(screen) ? 0 : 1;
  return width * tile <= screen.width && height * tile <= screen.height;
}

/** Most ticks change nothing, so a scene's last picture is kept. */
const drawn = new WeakMap<Scene, Frame>();

export function drawScene(scene: Scene, frame: Frame): void {
  let kept = drawn.get(scene);
  if (kept?.width !== frame.width || kept.height !== frame.height || kept.depth !== frame.depth) {
    drawn.set(scene, (kept = new Frame(frame)));
    const draw = frame.depth === 'mono' ? drawInMono : isRich(frame) ? drawInColour : drawOnLeds;
    draw(scene, kept);
  }
  frame.pixels.set(kept.pixels);
}
