// The Sprites scene as plain data, from which Diorama and each peer build their own. Lengths are pixels, with y up.
// All draw with multisampling and mipmaps, as Diorama does by default.

export const SPRITE_COLORS = ["#e5534b", "#d9c24a", "#4ab8b0", "#9a6fe0"];
export const TEXTURE_SIDE = 16;
export const SPRITE_SIDE = 4;
/** Sprites turn back when they are this far from the middle. */
export const REACH = { x: 140, y: 75 };
const COUNT = 50_000;

const spread = (index, step) => ((index * step) % 1) * 2 - 1;

export function sprites() {
  return Array.from({ length: COUNT }, (_, index) => ({
    texture: index % SPRITE_COLORS.length,
    x: spread(index, 0.754877666) * REACH.x,
    y: spread(index, 0.569840291) * REACH.y,
    vx: spread(index, 0.414213562) * 60,
    vy: spread(index, 0.732050808) * 60,
    /** With changing depths, each sprite has its own, and one in a hundred takes a new one every frame. */
    depth: (index * 0.618033989) % 1,
    dives: index % 100 === 0,
  }));
}

/** The depth that follows `depth`, from 0 to 1. */
export const nextDepth = (depth, vx) => (depth + 0.37 + Math.abs(vx) / 100) % 1;

export function textureCanvas(color) {
  const canvas = Object.assign(document.createElement("canvas"), { width: TEXTURE_SIDE, height: TEXTURE_SIDE });
  Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, TEXTURE_SIDE, TEXTURE_SIDE);
  return canvas;
}

/** One frame of a peer's sprites. Each mover is one of `sprites()` with the peer's own object as its `view`. */
export function moveAll(movers, setDepth) {
  for (const mover of movers) {
    const { view } = mover;
    const x = view.x + mover.vx / 60;
    const y = view.y + mover.vy / 60;
    if (Math.abs(x) > REACH.x) mover.vx = -mover.vx;
    if (Math.abs(y) > REACH.y) mover.vy = -mover.vy;
    view.setPosition(x, y);
    if (mover.dives && setDepth) setDepth(mover);
  }
}
