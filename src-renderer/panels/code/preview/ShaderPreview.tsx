import "./preview.css";
import { Boxes, Circle, CloudSun, Monitor, Pause, Pipette, Play, SkipBack, Square } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import type { AssetRef } from "../../../../engine/core/assets.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { LibraryEntry } from "../../../../src-main/library/types.ts";
import { assetName, catalog, fileName, useAssets } from "../../../state/assets.ts";
import { useRecord } from "../../../state/scene.ts";
import { useSelection } from "../../../state/selection.ts";
import { usePrograms } from "../../../state/shaders.ts";
import { assetDropTarget } from "../../../ui/asset-drag.ts";
import { IconButton } from "../../../ui/IconButton.tsx";
import { ASSET_ICONS } from "../../../ui/icons.ts";
import { Picker, type PickerItem } from "../../../ui/Picker.tsx";
import { MaterialUniformRows } from "../../material/MaterialRows.tsx";
import { UniformRows } from "../../material/UniformRows.tsx";
import { PreviewCanvas } from "./PreviewCanvas.tsx";
import { usualShape } from "./scene.ts";
import type { ShaderStage } from "./stage.ts";
import { SCREEN, SKY, useShaderPreview } from "./state.ts";
import { useProbe } from "./use-probe.ts";

const SHAPES = [
  { shape: "builtin/sphere", label: "On a sphere", icon: Circle },
  { shape: "builtin/plane", label: "On a plane", icon: Square },
  { shape: SCREEN, label: "As a post effect", icon: Monitor },
  { shape: SKY, label: "As the sky", icon: CloudSun },
];

/** A probed value must reach the picture unmixed. */
const UNMIXED = { blend: "opaque", depthTest: "visible", depthWrite: "auto", nextPass: null };

/** A material that has the program: the selected entity's or the selected one, or else the first. */
function useMaterialOf(program: string): LibraryEntry | undefined {
  const { entities, assets } = useSelection();
  const own = useRecord(entities[0])?.components?.material?.material as AssetRef | undefined;
  const hasIt = (entry: LibraryEntry | undefined): boolean =>
    entry?.path.endsWith(".material") === true &&
    catalog.find((entry.data as { program?: AssetRef } | undefined)?.program)?.id === program;
  return useAssets(() => [catalog.find(assets[0]), catalog.find(own)].find(hasIt) ?? catalog.entries.find(hasIt));
}

/** A program drawn on a shape, beside its controls. `id` is a key of `usePrograms`. */
export function ShaderPreview({ id }: { id: string }): ReactNode {
  const state = usePrograms((programs) => programs[id]);
  const { isPlaying, probes, shapes } = useShaderPreview();
  const material = useMaterialOf(id);
  const [uniforms, setUniforms] = useState<Plain>({});
  const stage = useRef<ShaderStage>(null);
  const probe = useProbe(state);
  const program = probe?.program ?? state?.shown;
  const shape = shapes[id] ?? (state?.shown ? usualShape(state.shown) : "");
  const subject = useMemo(() => {
    const values = { ...((material?.data as Plain) ?? { uniforms }), ...(probe && UNMIXED) };
    return program && { program, shape, material: values };
  }, [program, shape, material, uniforms, probe]);
  const moves = /uniform float (time|dioramaTime);/.test(`${program?.vertex.code}${program?.fragment.code}`);

  const setShape = (wanted: string): void => useShaderPreview.setState({ shapes: { ...shapes, [id]: wanted } });
  const meshes = (): PickerItem[] =>
    catalog.entries
      .filter(({ kind }) => kind === "mesh")
      .map(({ id: key, path }) => ({
        key,
        label: assetName(path),
        detail: path,
        icon: ASSET_ICONS.mesh,
        pick: () => setShape(key),
      }));
  const showFirstMesh = (dropped: LibraryEntry): void =>
    setShape(catalog.entries.find((entry) => entry.kind === "mesh" && entry.id.startsWith(dropped.id))?.id ?? shape);
  return (
    <div className="shader-preview">
      <div className="shader-preview-view" {...assetDropTarget(["mesh", "model"], showFirstMesh)}>
        <PreviewCanvas stage={stage} subject={subject} probe={probe} isPlaying={isPlaying && moves} />
        <div className="shader-preview-tools" role="toolbar" aria-label="Preview">
          {SHAPES.map(({ shape: own, ...button }) => (
            <IconButton key={own} {...button} aria-pressed={own === shape} onClick={() => setShape(own)} />
          ))}
          <Picker items={meshes}>
            <IconButton icon={Boxes} label="On a mesh" aria-pressed={SHAPES.every((known) => known.shape !== shape)} />
          </Picker>
          <span className="spacer" />
          {moves && <IconButton icon={SkipBack} label="Restart time" onClick={() => stage.current?.rewind()} />}
          {moves && (
            <IconButton
              icon={isPlaying ? Pause : Play}
              label={isPlaying ? "Stop time" : "Run time"}
              onClick={() => useShaderPreview.setState({ isPlaying: !isPlaying })}
            />
          )}
          <IconButton
            icon={Pipette}
            label="Probe the variable at the cursor"
            aria-pressed={probes}
            onClick={() => useShaderPreview.setState({ probes: !probes })}
          />
        </div>
      </div>
      <div className="shader-preview-controls">
        <div className="subheading">{material ? fileName(material.path) : "This preview only"}</div>
        {material ? (
          <MaterialUniformRows path={material.path} />
        ) : (
          <UniformRows program={id} values={uniforms} onChange={setUniforms} />
        )}
        {state?.good?.uniforms.length === 0 && (
          <p className="section-note">Declare a uniform, and it gets a control here.</p>
        )}
      </div>
    </div>
  );
}
