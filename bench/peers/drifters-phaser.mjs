import * as Phaser from "phaser";
import { drifters, FIELD, SIZE } from "../support/drifters.mjs";

const PIXELS = 32;
const counts = { enters: 0, exits: 0 };
window.counts = counts;

function create() {
  this.physics.disableUpdate();
  const { world } = this.physics;
  world.setBounds(0, 0, (FIELD + SIZE) * PIXELS, (FIELD + SIZE) * PIXELS);
  const group = this.physics.add.group({ collideWorldBounds: true, bounceX: 1, bounceY: 1 });
  for (const [id, { x, y, vx, vy }] of drifters().entries()) {
    const zone = this.add.zone((x + SIZE / 2) * PIXELS, (y + SIZE / 2) * PIXELS, SIZE * PIXELS, SIZE * PIXELS);
    group.add(Object.assign(zone, { id }));
    zone.body.setVelocity(vx * PIXELS, vy * PIXELS);
  }
  // Arcade reports overlaps, and leaves enters and exits to the game.
  let before = new Set();
  let now = new Set();
  this.physics.add.overlap(group, undefined, (a, b) => {
    const pair = Math.min(a.id, b.id) * 16384 + Math.max(a.id, b.id);
    if (now.has(pair)) return;
    now.add(pair);
    if (!before.delete(pair)) counts.enters += 2;
  });
  let time = 0;
  const frame = () => {
    time += 1000 / 60;
    world.update(time, 1000 / 60);
    world.postUpdate();
    counts.exits += before.size * 2;
    [before, now] = [now, new Set()];
  };
  window.bench = { frame };
}

new Phaser.Game({
  type: Phaser.HEADLESS,
  banner: false,
  audio: { noAudio: true },
  fps: { forceSetTimeOut: true },
  physics: { default: "arcade", arcade: { fixedStep: false } },
  scene: { create },
});
