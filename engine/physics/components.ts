import { defineComponent } from "../core/component.ts";
import type { Feature } from "../core/game.ts";
import { bodyFields, characterFields, colliderFields, jointFields } from "./fields.ts";
import { PhysicsService } from "./physics.ts";

export const Physics: Feature<PhysicsService> = (game) =>
  new PhysicsService(game, {
    colliders: game.store(Collider),
    bodies: game.store(Body),
    characters: game.store(Character),
    joints: game.store(Joint),
  });

export const Collider = defineComponent("collider", colliderFields, {
  help: "Shapes that block bodies and characters, and tell scripts what touches them.",
  feature: Physics,
});

export const Body = defineComponent("body", bodyFields, {
  help: "Makes the entity fall, bounce and get pushed.",
  requires: [Collider],
  feature: Physics,
});

export const Character = defineComponent("character", characterFields, {
  help: "Walks at the velocity that a script sets: up slopes and steps, and along with platforms.",
  requires: [Collider],
  feature: Physics,
});

export const Joint = defineComponent("joint", jointFields, {
  help: "Ties this entity's body, or the nearest one above it, to another. Needs the rigid back end.",
  feature: Physics,
});
