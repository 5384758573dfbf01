// The same build of Rapier as ours, with nothing around it but reading each pose, as any game must.

import { ColliderDesc, init, RigidBodyDesc, World } from "@dimforge/rapier3d-deterministic-compat";
import { crates, FLOOR } from "../support/pile.mjs";

await init();
const world = new World({ x: 0, y: -9.81, z: 0 });
world.createCollider(ColliderDesc.cuboid(...FLOOR.size.map((side) => side / 2)).setTranslation(...FLOOR.position));

const pile = crates().map(({ position, tilt }) => {
  const half = (tilt * Math.PI) / 360;
  const rotation = { x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) };
  const desc = RigidBodyDesc.dynamic()
    .setTranslation(...position)
    .setRotation(rotation)
    .setAngularDamping(0.05);
  const body = world.createRigidBody(desc);
  world.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
  return { body, position: body.translation(), rotation };
});

function frame() {
  world.step();
  for (const { body, position, rotation } of pile) {
    body.translation(position);
    body.rotation(rotation);
  }
}

window.counts = {
  get height() {
    return pile.reduce((sum, { position }) => sum + position.y, 0) / pile.length;
  },
};
window.bench = { frame };
