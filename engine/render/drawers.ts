import type { Box3 } from "three";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";

/** Draws one kind of component for one renderer. It only reads the simulation. */
export interface Drawer {
  /** Once a frame, before any pass. */
  prepare(): void;
  collect(pass: Pass): void;
  /** The box around what it draws for an entity, in the entity's own space. */
  boundsOf?(entity: Entity): Box3 | undefined;
  dispose(): void;
}

/** A feature that draws adds a factory here. Nothing is made until a renderer exists, so games still run headless. */
export const Drawers: Feature<((renderer: Renderer) => Drawer)[]> = () => [];
