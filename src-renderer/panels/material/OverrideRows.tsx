import { Code } from "lucide-react";
import type { ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { materialFields } from "../../../engine/render/material-file.ts";
import { catalog, useAsset } from "../../state/assets.ts";
import { openCode } from "../../state/code.ts";
import { UniformRows } from "./UniformRows.tsx";

/** A program can stand for a material that has it and nothing else. */
export function useMaterial(ref: AssetRef | null): { program: AssetRef | null; uniforms: Plain } {
  const entry = useAsset(ref);
  return entry?.kind === "program"
    ? { program: ref, uniforms: {} }
    : runningValues(materialFields, entry?.data as Plain);
}

interface Props {
  material: AssetRef | null;
  overrides: Plain;
  onChange(overrides: Plain, label: string): void;
}

/** Controls whose values replace a material's for one of its users. */
export function OverrideRows({ material, overrides, onChange }: Props): ReactNode {
  const { program, uniforms } = useMaterial(material);
  return <UniformRows program={program} values={overrides} inherited={uniforms} onChange={onChange} />;
}

/** Opens the last fragment object of a material's program, if it is the project's own. */
export function EditShaderButton({ material }: { material: AssetRef | null }): ReactNode {
  const objects = useAsset(useMaterial(material).program)?.uses.map((used) => catalog.find(used)?.path);
  const path = objects?.findLast((object) => object?.endsWith(".frag")) ?? objects?.at(-1);
  return (
    path && (
      <button type="button" className="button" onClick={() => openCode(path)}>
        <Code /> Edit Shader
      </button>
    )
  );
}
