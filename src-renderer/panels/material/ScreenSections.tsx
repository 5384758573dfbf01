// The uniforms of the materials that fill the picture: a skybox's, and a camera's own post effects.

import type { ReactNode } from "react";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { Post } from "../../../engine/render/post.ts";
import { Skybox } from "../../../engine/render/skybox.ts";
import { assetName, catalog } from "../../state/assets.ts";
import type { SectionProps } from "../inspector/section-props.ts";
import { editInspected } from "../inspector/source.ts";
import { EditShaderButton, OverrideRows } from "./OverrideRows.tsx";

function Effect(props: Parameters<typeof OverrideRows>[0]): ReactNode {
  const entry = catalog.find(props.material);
  if (!entry) return null;
  return (
    <>
      <div className="subheading">{assetName(entry.path)}</div>
      <OverrideRows {...props} />
      <div className="section-actions">
        <EditShaderButton material={props.material} />
      </div>
    </>
  );
}

export function SkyboxSection({ id, values }: SectionProps): ReactNode {
  const { material, uniforms } = runningValues(Skybox.fields, values);
  const set = (changed: Plain, label: string): void =>
    editInspected(label, (draft) => setField(draft, id, Skybox, "uniforms", changed));
  return <Effect material={material} overrides={uniforms} onChange={set} />;
}

export function PostSection({ id, values }: SectionProps): ReactNode {
  const { effects } = runningValues(Post.fields, values);
  const stored = values.effects as Plain[];
  return [...effects.keys()].map((at) => (
    <Effect
      key={at}
      material={effects[at].material}
      overrides={effects[at].uniforms}
      onChange={(uniforms, label) =>
        editInspected(label, (draft) =>
          setField(draft, id, Post, "effects", stored.with(at, { ...stored[at], uniforms })),
        )
      }
    />
  ));
}
