import type { AssetRef } from "../../../engine/core/assets.ts";
import { printJson } from "../../../engine/document/json.ts";
import { createAsset, unusedBase } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";

const SHADER = `#include <diorama/lights>

uniform vec3 tint;  // @color @default(#3fa9f5)
uniform float glow; // @range(0, 1) @default(0) How much of the tint shows without light.

in vec3 vPosition, vNormal;
in vec2 vUv;
out vec4 fragColor;

void main() {
  vec3 lit = blinnPhong(vPosition, normalize(vNormal), tint, vec3(0.1), 32.0);
  fragColor = vec4(mix(lit, tint, glow), 1.0);
}
`;

const SCRIPT = `import { field, Script } from "diorama";

export default class extends Script({ speed: field.number({ default: 90, unit: "°/s" }) }) {
  update(dt: number): void {
    this.transform.rotation.y += this.speed * dt;
  }
}
`;

function slugOf(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "new"
  );
}

/** Makes a fragment shader with its program and material, opens the code, and returns the material. */
export async function createShader(name: string): Promise<AssetRef> {
  const base = unusedBase(`shaders/${slugOf(name)}`, ["frag", "program", "material"]);
  const fragment = await createAsset(`${base}.frag`, SHADER);
  const program = await createAsset(`${base}.program`, printJson({ version: 1, fragment: [fragment] }));
  const material = await createAsset(`${base}.material`, printJson({ version: 1, program }));
  await openCode(`${base}.frag`);
  return material;
}

export async function createScript(name: string): Promise<AssetRef> {
  const path = `${unusedBase(`scripts/${slugOf(name)}`, ["ts"])}.ts`;
  const script = await createAsset(path, SCRIPT);
  await openCode(path);
  return script;
}
