import { ChevronDown, Sparkles } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { runningValues } from "../../../engine/core/values.ts";
import { ownerOf, setField } from "../../../engine/document/entity-edits.ts";
import { Material } from "../../../engine/render/mesh.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { catalog, fileName, useAsset } from "../../state/assets.ts";
import { useScene } from "../../state/scene.ts";
import { assignOnceMade } from "../../state/scene-actions.ts";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import type { SectionProps } from "../inspector/section-props.ts";
import { editInspected } from "../inspector/source.ts";
import { createShader, SHADER_TEMPLATES, type ShaderTemplate, SPRITE_TEMPLATE } from "../program/create.ts";
import { useTimeline } from "../timeline/state.ts";
import { MaterialRows } from "./MaterialRows.tsx";
import { EditShaderButton, OverrideRows, useMaterial } from "./OverrideRows.tsx";

/** Edits the material in place, or overrides it for the entity. One inside a model can only be overridden. */
export function MaterialSection({ id, record, values }: SectionProps): ReactNode {
  return <MemoizedBody id={id} name={record.name} isSprite={Boolean(record.components?.sprite)} values={values} />;
}

/** The entity, and if it wears a model's own material, the other parts of its instance that do. */
function wearersOf(id: string): string[] {
  const { scene } = useScene.getState();
  const worn = (each: string): LibraryEntry | undefined =>
    catalog.find(runningValues(Material.fields, scene?.records.get(each)?.components?.material).material);
  const material = worn(id);
  if (!scene || !material?.path.includes("#material/")) return [id];
  const instance = `${ownerOf(scene.document.records, id)}/`;
  return [...scene.records.keys()].filter(
    (other) => other === id || (other.startsWith(instance) && worn(other) === material),
  );
}

/** It has many rows, and moving the entity changes none. */
const MemoizedBody = memo(Body);

function Body({
  id,
  name,
  isSprite,
  values,
}: Omit<SectionProps, "record"> & { name?: string; isSprite: boolean }): ReactNode {
  const { material: ref, uniforms: overrides } = runningValues(Material.fields, values);
  const path = useAsset(ref)?.path;
  const { uniforms } = useMaterial(ref);
  const [chosen, choose] = useState<{ id: string; isOwn: boolean }>();
  const wantsOwn = chosen?.id === id ? chosen.isOwn : undefined;
  const setWantsOwn = (isOwn: boolean): void => choose({ id, isOwn });
  const count = Object.keys(overrides).length;
  const file = path?.endsWith(".material") ? path : undefined;
  const isRecording = useTimeline(({ mode }) => mode === "record");
  const showsOwn = !file || (wantsOwn ?? (count > 0 || isRecording));
  const set = (label: string, name: string, value: unknown): void =>
    editInspected(label, (draft) => setField(draft, id, Material, name, value));
  const assignNew = async (template?: ShaderTemplate): Promise<void> => {
    const wearers = wearersOf(id);
    const whole = wearers.length > 1 ? useScene.getState().scene?.records.get(id.split("/")[0])?.name : name;
    await assignOnceMade(createShader({ name: whole, template, uniforms }), (material) =>
      editInspected("New Shader", (draft) => {
        for (const wearer of wearers) setField(draft, wearer, Material, "material", material);
      }),
    );
  };
  return (
    <>
      {file ? (
        <div className="material-scope" role="tablist" aria-label="What to edit">
          <button type="button" role="tab" aria-selected={!showsOwn} title={file} onClick={() => setWantsOwn(false)}>
            <span className="ellipsis">{fileName(file)}</span>
          </button>
          <button type="button" role="tab" aria-selected={showsOwn} onClick={() => setWantsOwn(true)}>
            This entity only{count > 0 && ` (${count})`}
          </button>
        </div>
      ) : (
        <div className="subheading">This entity only</div>
      )}
      {showsOwn ? (
        <OverrideRows
          material={ref}
          overrides={overrides}
          onChange={(changed, label) => {
            setWantsOwn(true);
            set(label, "uniforms", changed);
          }}
        />
      ) : (
        <MaterialRows path={file} />
      )}
      <div className="section-actions">
        <EditShaderButton material={ref} />
        <div className="split-button">
          <button type="button" className="button" onClick={() => assignNew(isSprite ? SPRITE_TEMPLATE : undefined)}>
            <Sparkles /> New Shader
          </button>
          <ToolbarMenu
            items={() => [
              SHADER_TEMPLATES.filter(({ isSurface }) => isSurface).map((template) => ({
                title: template.title,
                run: () => assignNew(template),
              })),
            ]}
          >
            <button type="button" className="button" aria-label="New shader from a template">
              <ChevronDown />
            </button>
          </ToolbarMenu>
        </div>
      </div>
    </>
  );
}
