import type { Box3, Camera, WebGLRenderTarget } from "three";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import type { Pass } from "./pass.ts";
import type { Renderer } from "./renderer.ts";

/** Where a picture goes, and how its colours are stored. */
export interface Output {
  /** The canvas, if missing. */
  target?: WebGLRenderTarget | null;
  /** Stores linear light instead of sRGB. */
  linear?: boolean;
  /** Leaves out exposure and tone mapping. */
  raw?: boolean;
}

export interface DrawOptions extends Output {
  /** How far to draw between the previous tick and the current one. */
  alpha?: number;
  /** What shaders get as `time`. */
  time?: number;
  /** A colour in place of the sky. */
  background?: string;
  /** If given, only the entities whose slots it accepts are drawn. */
  accepts?: (slot: number) => boolean;
  /** The camera entity whose post stack is applied. */
  effectsOf?: Entity;
  /** The screen that UI is laid out on, and the output's pixels for each of its own. Without it, no UI is drawn. */
  screen?: { width: number; height: number; scale?: number };
}

/** Draws one kind of component for one renderer. It only reads the simulation. */
export interface Drawer {
  /** Once a frame, before any drawer prepares: the place to change `Renderer.liveTextures`. */
  provide?(): void;
  /** Once a frame, before any pass. */
  prepare?(): void;
  collect?(pass: Pass): void;
  /** Draws textures that the frame will read. */
  drawAhead?(options: DrawOptions, camera: Camera): void;
  /** Returns true if it drew the view itself, by way of `Renderer.drawScene`. */
  drawView?(camera: Camera, options: DrawOptions): boolean;
  /** Draws over the finished frame, after the post stack. */
  drawOverlay?(options: DrawOptions): void;
  /** The box around what it draws for an entity, in the entity's own space. */
  boundsOf?(entity: Entity): Box3 | undefined;
  dispose(): void;
}

/** A feature that draws adds a factory here. Nothing is made until a renderer exists, so games still run headless. */
export const Drawers: Feature<((renderer: Renderer) => Drawer)[]> = () => [];
