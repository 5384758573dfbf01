// What scripts and programs get from "diorama".

export * from "./components.ts";
export { type AssetEntry, type AssetRef, Catalog } from "./core/assets.ts";
export { type Component, type ComponentType, defineComponent } from "./core/component.ts";
export { Entity } from "./core/entity.ts";
export { type Field, type Fields, field } from "./core/field.ts";
export type { Feature, Game, Snapshot } from "./core/game.ts";
export { Random } from "./core/random.ts";
export { clamp, lerp } from "./core/scalar.ts";
export type { Task } from "./core/scheduler.ts";
export type { Transform } from "./core/transform.ts";
export { Vec2, Vec3, type Vector3 } from "./core/vector.ts";
export { createGame } from "./create-game.ts";
export { Input } from "./input/input.ts";
export { Player } from "./player/player.ts";
export { loadScene } from "./scene/load.ts";
export { Script } from "./script/script.ts";
export { Scripts } from "./script/scripts.ts";
