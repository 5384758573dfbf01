import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Game } from "../core/game.ts";
import type { XYZ } from "../core/vector.ts";
import { Drawers } from "../render/drawers.ts";
import { Emitter } from "./emitter.ts";
import { particleFields } from "./fields.ts";
import { ParticleDrawer } from "./particle-drawer.ts";

export const Particles = defineComponent("particles", particleFields, {
  help: "Sends out many small pictures, for sparks, smoke, dust and rain. It is one draw.",
  feature: (game): unknown => game.use(Emitting),
});

export function Emitting(game: Game): { readonly emitters: ReadonlyMap<Entity, Emitter> } {
  const store = game.store(Particles);
  const emitters = game.state.track("emitters", new Map<Entity, Emitter>());
  store.changed.on((entity) => {
    const values = store.rows.get(entity);
    if (!values || !entity.active) emitters.delete(entity);
    else if (emitters.has(entity)) emitters.get(entity)?.refresh();
    else emitters.set(entity, new Emitter(entity, values));
  });
  game.restored.on(() => {
    for (const emitter of emitters.values()) emitter.refresh();
  });
  game.tasks.add({
    name: "Particles",
    phase: "Update",
    group: "Particles",
    depends: ["Logic", "Physics", "Animation"],
    run(dt) {
      for (const [entity, emitter] of emitters) {
        emitter.advance(dt, true);
        if (emitter.isSpent && emitter.values.ending === "destroy") entity.destroy();
      }
    },
  });
  game.use(Drawers).push((renderer) => new ParticleDrawer(renderer, emitters, store));
  return { emitters };
}

/** Undefined while the entity is switched off. */
function emitterOf(entity: Entity): Emitter | undefined {
  if (!entity.has(Particles)) throw new Error(`"${entity.name}" has no Particles component.`);
  return entity.game.use(Emitting).emitters.get(entity);
}

/** Lets go of that many now, even while `emitting` is off. `at` is a point in the world, for particles in world space. */
export function emitParticles(entity: Entity, count: number, at?: XYZ): void {
  emitterOf(entity)?.release(count, 0, false, at);
}

/** Starts a round afresh. Particles that are alive stay. */
export function playParticles(entity: Entity): void {
  emitterOf(entity)?.rewind();
  entity.get(Particles).emitting = true;
}

/** Stops emitting, and removes the particles that are alive. */
export function clearParticles(entity: Entity): void {
  emitterOf(entity)?.clear();
  entity.get(Particles).emitting = false;
}
