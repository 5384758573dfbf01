import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils } from "three";
import type { ParticleValues } from "./fields.ts";

const SIZE = 64;

/** How much each covers, by the distance from its centre, where the edge is at 1. */
const COVERAGE: Record<ParticleValues["dot"], (distance: number) => number> = {
  soft: (distance) => (1 - MathUtils.smoothstep(distance, 0, 1)) ** 1.5,
  round: (distance) => 1 - MathUtils.smoothstep(distance, 0.9, 0.97),
  square: () => 1,
};

/** What a particle shows while it has no image: white, and premultiplied. */
export function createDot(kind: ParticleValues["dot"]): DataTexture {
  const texels = new Uint8Array(SIZE * SIZE * 4);
  const fromCentre = (pixel: number): number => ((pixel + 0.5) / SIZE) * 2 - 1;
  for (let at = 0; at < SIZE * SIZE; at++) {
    const distance = Math.hypot(fromCentre(at % SIZE), fromCentre(Math.floor(at / SIZE)));
    texels.fill(Math.round(COVERAGE[kind](distance) * 255), at * 4, at * 4 + 4);
  }
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  return Object.assign(new DataTexture(texels, SIZE, SIZE), filters, { needsUpdate: true });
}
