import type { ReactNode } from "react";
import { useAssets } from "../../state/assets.ts";
import { ModelClips } from "./ModelClips.tsx";
import { ModelMaterials } from "./ModelMaterials.tsx";

/** The import settings of a model that depend on what is in it. */
export function ModelRows({ path }: { path: string }): ReactNode {
  const file = useAssets(({ files }) => files.get(path));
  if (!file || file.status === "failed") return null;
  if (!file.info) return <p className="section-note">An animator plays it.</p>;
  if (file.assets.every(({ kind }) => kind !== "material" && kind !== "clip")) {
    return <p className="section-note">It has no materials or clips.</p>;
  }
  return (
    <>
      <ModelMaterials file={file} />
      <ModelClips file={file} />
    </>
  );
}
