// The little scene in which a program is previewed.

import type { AssetRef } from "../../../../engine/core/assets.ts";
import type { EntityRecord } from "../../../../engine/document/entity-record.ts";
import type { LinkedProgram } from "../../../../engine/shader/link.ts";
import { SCREEN, SKY } from "./state.ts";

export const MATERIAL: AssetRef = { asset: "preview/material" };
export const PROGRAM: AssetRef = { asset: "preview/program" };

/** What suits a program, going by what its fragment stage reads. */
export function usualShape({ fragment: { code } }: LinkedProgram): string {
  if (/\bvRay\b/.test(code)) return SKY;
  if (/\bdioramaQuads?\b|\bspriteColor\b/.test(code)) return "builtin/quad";
  if (code.includes("dioramaSceneDepth")) return /\bvPosition\b/.test(code) ? "builtin/plane" : SCREEN;
  return /\bmainImage\b/.test(code) ? SCREEN : "builtin/sphere";
}

function prop(mesh: string, position: number[], scale: number[], albedo: string): EntityRecord {
  const material = { uniforms: { albedo, specular: "#101010" } };
  return { components: { transform: { position, scale }, mesh: { mesh: { asset: mesh } }, material } };
}

/** `floor` is the height of the pedestal's top, and `size` its radius. */
export function pedestal(x: number, floor: number, z: number, size: number): EntityRecord {
  return prop("builtin/cylinder", [x, floor - size * 0.04, z], [size * 2, size * 0.08, size * 2], "#8b90a0");
}

export function previewRecords(shape: string): Record<string, EntityRecord | undefined> {
  const isMesh = shape !== SCREEN && shape !== SKY;
  const isPlane = shape === "builtin/plane";
  const light = { type: "directional", shadowDistance: 12 };
  const subject = {
    transform: { scale: isPlane ? [2, 1, 2] : [1, 1, 1] },
    mesh: { mesh: { asset: isMesh ? shape : "builtin/sphere" } },
    material: isMesh
      ? { material: MATERIAL }
      : { material: { asset: "builtin/pbr" }, uniforms: { roughness: 0.15, metallic: shape === SKY ? 1 : 0 } },
  };
  return {
    sun: { components: { transform: { rotation: shape === SKY ? [-14, 200, 0] : [-42, -28, 0] }, light } },
    camera: { components: { camera: {}, post: { effects: [{ material: shape === SCREEN ? MATERIAL : null }] } } },
    sky: shape === SKY ? { components: { environment: {}, skybox: { material: MATERIAL } } } : undefined,
    subject: { components: subject },
    // Something for water to lap against, and for a post effect to find edges in.
    rock: isPlane ? prop("builtin/sphere", [0.3, -0.12, -0.2], [0.8, 0.5, 0.8], "#f2a65a") : undefined,
    box: shape === SCREEN ? prop("builtin/cube", [0.55, -0.35, 0.2], [0.3, 0.3, 0.3], "#f2a65a") : undefined,
  };
}
