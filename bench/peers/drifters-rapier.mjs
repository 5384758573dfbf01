import RAPIER from "@dimforge/rapier2d-simd-compat";
import { drifters, FIELD, SIZE } from "../support/drifters.mjs";

await RAPIER.init();
const counts = { enters: 0, exits: 0 };
window.counts = counts;
const world = new RAPIER.World({ x: 0, y: 0 });
const queue = new RAPIER.EventQueue(true);

const boxes = drifters().map(({ x, y, vx, vy }) => {
  const body = world.createRigidBody(
    RAPIER.RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setLinvel(vx, vy),
  );
  const sensor = RAPIER.ColliderDesc.cuboid(SIZE / 2, SIZE / 2)
    .setSensor(true)
    .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS)
    .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL);
  world.createCollider(sensor, body);
  return { body, velocity: { x: vx, y: vy } };
});

function frame() {
  for (const { body, velocity } of boxes) {
    const { x, y } = body.translation();
    const turnsX = x < 0 || x > FIELD;
    const turnsY = y < 0 || y > FIELD;
    if (turnsX) velocity.x = -velocity.x;
    if (turnsY) velocity.y = -velocity.y;
    if (turnsX || turnsY) body.setLinvel(velocity, true);
  }
  world.step(queue);
  queue.drainCollisionEvents((_a, _b, started) => {
    counts[started ? "enters" : "exits"] += 2;
  });
}

window.bench = { frame };
