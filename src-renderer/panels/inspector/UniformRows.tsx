import type { ReactNode } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import type { Plain } from "../../../engine/core/values.ts";
import { DEFAULT_PROGRAM } from "../../../engine/shader/builtin-programs.ts";
import type { LinkedProgram } from "../../../engine/shader/link.ts";
import { uniformField } from "../../../engine/shader/uniform.ts";
import { useAsset } from "../../state/assets.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";

interface Props {
  program: AssetRef | null | undefined;
  values: Plain;
  onChange(name: string, value: unknown): void;
}

/** A control for each of a program's uniforms. */
export function UniformRows({ program, values, onChange }: Props): ReactNode {
  const uniforms = (useAsset(program ?? DEFAULT_PROGRAM)?.data as LinkedProgram | undefined)?.uniforms ?? [];
  const fields = Object.fromEntries(uniforms.map((uniform) => [uniform.name, uniformField(uniform)]));
  return <FieldRows fields={fields} values={values} onChange={onChange} />;
}
