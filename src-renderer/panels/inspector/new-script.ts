import type { AssetRef } from "../../../engine/core/assets.ts";
import { createAsset, slugOf, unusedBase } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";

export const NEW_SCRIPT = `import { field, Script } from "diorama";

export default class extends Script({ speed: field.number({ default: 90, unit: "°/s" }) }) {
  update(dt: number): void {
    this.transform.rotation.y += this.speed * dt;
  }
}
`;

export async function createScript(name: string): Promise<AssetRef> {
  const path = `${unusedBase(`scripts/${slugOf(name)}`, ["ts"])}.ts`;
  const script = await createAsset(path, NEW_SCRIPT);
  await openCode(path);
  return script;
}
