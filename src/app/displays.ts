import { captionFor, type DisplayInfo, type Screen, titleFor } from '../core/display.js';
import { kindOf, webDisplay } from '../engine/placement.js';
import { displayKinds } from '../rig/rig.js';

/** The display with that id. One of no known kind, as a replay may name, is taken to be like the browser's screen. */
export function displayInfo(
  id: string,
  screen: Omit<Screen, 'depth'> & Partial<Screen>,
  speed = webDisplay.speed,
): DisplayInfo {
  const { kind, title, caption, look, depth, canStandOnEnd, onlyOnEndIf } = kindOf(id, displayKinds) ?? webDisplay;
  const { width, height } = screen;
  const names = { title: titleFor(id, title), caption: captionFor(id, caption) };
  return {
    id,
    kind,
    ...names,
    look,
    canStandOnEnd,
    onlyOnEndIf,
    width,
    height,
    depth: screen.depth ?? depth,
    speed,
  };
}
