// The Collisions scene as plain data: boxes that cross a square field, turn round at its edges and pass through each
// other. Every side counts the enters and exits that each box gets. Nothing is drawn.

export const FIELD = 200;
export const SIZE = 1;
const COUNT = 10_000;
const TOP_SPEED = 6;

export function drifters() {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const speed = () => (random() * 2 - 1) * TOP_SPEED;
  return Array.from({ length: COUNT }, () => ({ x: random() * FIELD, y: random() * FIELD, vx: speed(), vy: speed() }));
}
