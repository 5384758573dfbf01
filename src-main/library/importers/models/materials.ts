import type { AssetRef } from "../../../../engine/core/assets.ts";
import { formatColor, linearToSrgb } from "../../../../engine/core/color.ts";
import { clamp } from "../../../../engine/core/scalar.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { SourceMaterial, SourceTexture } from "./source.ts";
import type { Textures } from "./textures.ts";

/** Low enough to keep thin leaves, and high enough to leave out a smoothly filtered edge's halo. */
const MASK_CUTOFF = 0.3;

export function hexOf(linear: readonly number[]): string {
  return formatColor(linear.map((channel, at) => (at < 3 ? linearToSrgb(channel) : channel)));
}

/** The contents of a `.material` file. */
export async function convertMaterial(material: SourceMaterial, name: string, textures: Textures): Promise<Plain> {
  const { maps, isUnlit } = material;
  let { blends } = material;
  const uniforms: Plain = { albedo: hexOf(material.albedo) };
  const use = (slot: string, texture: SourceTexture | undefined, ref: AssetRef | undefined): void => {
    if (!ref) return;
    uniforms[`${slot}Map`] = ref;
    uniforms[`${slot}MapTransform`] = texture?.transform;
    uniforms[`${slot}MapUv`] = texture?.uv ? 1 : undefined;
  };
  const refer = async (slot: keyof typeof maps, isData: boolean): Promise<void> => {
    const texture = maps[slot];
    if (texture) use(slot, texture, await textures.refer(texture, isData, `${name} ${slot}`));
  };

  if (maps.opacity && maps.opacity.image.name !== maps.albedo?.image.name) {
    const channels = [0, 1, 2, 3].map((channel) => ({ texture: channel < 3 ? maps.albedo : maps.opacity, channel }));
    const { ref, isTranslucent } = await textures.pack(`${name} albedo`, channels, false);
    use("albedo", maps.albedo ?? maps.opacity, ref);
    blends ||= isTranslucent;
  } else await refer("albedo", false);
  // Older formats do not say what an opacity map is for. Unless it is mostly grey, it cuts out leaves and hair.
  uniforms.alphaCutoff = material.alphaCutoff ?? (maps.opacity && !blends ? MASK_CUTOFF : undefined);

  if (!isUnlit) {
    for (const slot of ["normal", "metallicRoughness", "occlusion", "emission"] as const) {
      await refer(slot, slot !== "emission");
    }
    if (maps.metallic || maps.roughness) {
      const channels = [undefined, maps.roughness, maps.metallic].map((texture) => ({ texture, channel: 0 }));
      use(
        "metallicRoughness",
        maps.roughness ?? maps.metallic,
        (await textures.pack(`${name} metallicRoughness`, channels, true)).ref,
      );
    }
    const isPacked = !!uniforms.metallicRoughnessMap;
    // A colour cannot pass 1, so the rest goes into the strength. Without its map, a glow would cover everything.
    const emission = maps.emission && !uniforms.emissionMap ? [0, 0, 0] : material.emission;
    const emissionStrength = Math.max(1, ...emission);
    Object.assign(uniforms, {
      metallic: maps.metallic && isPacked ? 1 : clamp(material.metallic, 0, 1),
      roughness: maps.roughness && isPacked ? 1 : clamp(material.roughness, 0, 1),
      normalScale: material.normalScale,
      occlusionStrength: material.occlusionStrength,
      emission: hexOf(emission.map((channel) => channel / emissionStrength)),
      emissionStrength,
    });
  }
  return {
    program: { asset: isUnlit ? "builtin/unlit" : "builtin/pbr" },
    blend: blends ? "alpha" : "opaque",
    cull: material.isTwoSided ? "none" : "back",
    uniforms: Object.fromEntries(Object.entries(uniforms).filter(([, value]) => value !== undefined)),
  };
}
