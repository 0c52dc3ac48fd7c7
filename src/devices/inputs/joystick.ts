export type Direction = 'up' | 'down' | 'left' | 'right';

// Distances from the middle, where 0.5 is all the way. The gap between them keeps a direction from flickering.
const engageDistance = 0.28;
const releaseDistance = 0.18;

/** Which way a thumb stick is pushed: one direction at a time, and none inside a dead zone. */
export function joystickDirection(x: number, y: number, before: Direction | undefined): Direction | undefined {
  const distances: Record<Direction, number> = { left: 0.5 - x, right: x - 0.5, up: 0.5 - y, down: y - 0.5 };
  if (before && distances[before] > releaseDistance) return before;
  const directions: Direction[] = ['up', 'down', 'left', 'right'];
  const farthest = directions.reduce((best, direction) => (distances[direction] > distances[best] ? direction : best));
  return distances[farthest] > engageDistance ? farthest : undefined;
}
