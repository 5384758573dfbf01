// New shader objects, and programs with their materials from the templates in assets/shader-templates.

import type { AssetRef } from "../../../engine/core/assets.ts";
import { isAssetRef, type Plain } from "../../../engine/core/values.ts";
import { printJson } from "../../../engine/document/json.ts";
import { createAsset, fileName, slugOf, unusedBase } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { openProgram } from "../../state/program-panel.ts";
import { selectAssets } from "../../state/selection.ts";
import type { Command, Submenu } from "../../ui/command.ts";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { createInFolder, useFolder } from "../assets/folder.ts";

export interface ShaderTemplate {
  /** Its folder, and the start of its files' names. */
  name: string;
  title: string;
  isSurface?: boolean;
}

export const SPRITE_TEMPLATE: ShaderTemplate = { name: "sprite", title: "Sprite", isSurface: true };

export const SHADER_TEMPLATES: readonly ShaderTemplate[] = [
  { name: "unlit", title: "Unlit", isSurface: true },
  { name: "lit", title: "Lit", isSurface: true },
  { name: "toon", title: "Toon", isSurface: true },
  { name: "water", title: "Water", isSurface: true },
  { name: "dissolve", title: "Dissolve", isSurface: true },
  SPRITE_TEMPLATE,
  { name: "sky", title: "Sky" },
  { name: "post-effect", title: "Post Effect" },
];

const FRAGMENT = `#include <diorama/surface>
#include <diorama/lights>

uniform vec3 tint;           // @color @default(#3fa9f5)
uniform sampler2D albedoMap; // Multiplies the tint.
uniform float glow;          // @range(0, 1) @default(0) How much shows without light.

out vec4 fragColor;

void main() {
  vec3 base = tint * texture(albedoMap, vUv).rgb;
  vec3 lit = blinnPhong(vPosition, surfaceNormal(), base, vec3(0.1), 32.0);
  fragColor = vec4(mix(lit, base, glow), 1.0);
}
`;

const INCLUDE = `// Functions for any object that has #include "NAME.glsl".

float remap(float value, float low, float high) {
  return clamp((value - low) / (high - low), 0.0, 1.0);
}
`;

const FILES: Readonly<Record<string, string>> = {
  ...import.meta.glob<string>("../../../assets/shader-templates/*/*", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
  "/plain/plain.frag": FRAGMENT,
  "/plain/plain.program": JSON.stringify({ version: 1, fragment: [{ asset: "plain.frag" }] }),
  "/plain/plain.material": JSON.stringify({ version: 1, program: { asset: "plain.program" } }),
};

/** A template's files, by name. */
function filesOf(name: string): Map<string, string> {
  const own = Object.entries(FILES).filter(([path]) => path.includes(`/${name}/`));
  return new Map(own.map(([path, text]) => [fileName(path), text]));
}

interface NewShader {
  /** A plain lit fragment object, if missing. */
  template?: ShaderTemplate;
  name?: string;
  /** Empty, or ending in a slash. */
  folder?: string;
  /** The values of the material that it replaces. Its textures and its colour are kept. */
  uniforms?: Plain;
}

/** Copies a template under a free name, opens its code, and returns its material. */
export async function createShader({
  template,
  name,
  folder = "shaders/",
  uniforms = {},
}: NewShader): Promise<AssetRef> {
  const stem = template?.name ?? "plain";
  const files = filesOf(stem);
  const wanted = folder + slugOf(name ?? "", stem);
  const endings = [...files.keys()].map((file) => file.slice(stem.length));
  const base = unusedBase(
    wanted,
    endings.map((ending) => ending.replace(/^\./, "")),
  );
  const kept = Object.entries(uniforms).filter(([, value]) => isAssetRef(value));
  // Without this, the template's own colour would stain a texture.
  const albedo = uniforms.albedo ?? (uniforms.albedoMap && "#ffffff");
  const colorName = /^uniform vec[34] (albedo|tint);/m.exec(files.get(`${stem}.frag`) ?? "")?.[1];
  if (albedo && colorName && (template || uniforms.albedoMap)) kept.push([colorName, albedo]);

  // What a file refers to is made first, so that the reference can hold its id.
  const copy = async (file: string, path: string): Promise<AssetRef> => {
    const text = files.get(file) as string;
    if (/\.(vert|frag)$/.test(file)) return createAsset(path, text);
    const refs = new Map<string, AssetRef>();
    for (const [, used] of text.matchAll(/"asset":\s*"([^"]+)"/g)) {
      const [, part, extension] = /^(.*)\.(\w+)$/.exec(used.slice(stem.length)) as string[];
      refs.set(used, await copy(used, `${unusedBase(base + part, [extension])}.${extension}`));
    }
    const json = JSON.parse(text, (_key, value) => (isAssetRef(value) ? refs.get(value.asset) : value));
    const keeps = file === `${stem}.material` && kept.length > 0;
    return createAsset(path, printJson(keeps ? { ...json, uniforms: Object.fromEntries(kept) } : json));
  };
  const material = await copy(`${stem}.material`, `${base}.material`);
  await openCode(`${base}.frag`);
  return material;
}

function objectCreator(title: string, name: string, extension: string, text: string): Command {
  return { title, icon: ASSET_ICONS.shader, run: () => createInFolder(name, extension, text) };
}

/** For the Assets panel's Create menu. */
export const shaderCreateMenu: Submenu = {
  title: "Shader",
  icon: ASSET_ICONS.shader,
  groups: [
    SHADER_TEMPLATES.map((template) => ({
      title: template.title,
      icon: ASSET_ICONS.material,
      async run() {
        const { path } = await createShader({ template, folder: useFolder.getState().prefix });
        selectAssets([path as string]);
      },
    })),
    [
      objectCreator("Vertex Object", "vertex", "vert", filesOf("lit").get("lit.vert") as string),
      objectCreator("Fragment Object", "fragment", "frag", FRAGMENT),
      objectCreator("Include", "include", "glsl", INCLUDE),
      {
        title: "Empty Program",
        icon: ASSET_ICONS.program,
        run: async () => openProgram((await createInFolder("program", "program", printJson({ version: 1 }))).asset),
      },
    ],
  ],
};
