import { useEffect, useState } from "react";
import type { LinkedProgram } from "../../../../engine/shader/link.ts";
import { PROBE_MODE, probeAt } from "../../../../engine/shader/probe.ts";
import { readShader } from "../../../state/shader-sources.ts";
import type { ProgramState } from "../../../state/shaders.ts";
import { useShaderPreview } from "./state.ts";

export interface ShownProbe {
  text: string;
  type: string;
  program: LinkedProgram;
}

/** A cursor that is only passing through compiles nothing. */
const REST_MS = 90;

/** The program that draws the variable under the text cursor, if there is one. */
export function useProbe(state: ProgramState | undefined): ShownProbe | undefined {
  const cursor = useShaderPreview((preview) => (preview.probes ? preview.cursor : undefined));
  const [probe, setProbe] = useState<ShownProbe>();
  const { objects, good } = state?.status === "linked" ? state : { objects: undefined, good: undefined };
  useEffect(() => {
    if (!cursor || !objects || !good) return setProbe(undefined);
    const timer = setTimeout(() => {
      const found = probeAt(objects, readShader, cursor);
      setProbe(found && { ...found, program: { ...found.stages, uniforms: [...good.uniforms, PROBE_MODE] } });
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [cursor, objects, good]);
  return cursor && probe;
}
