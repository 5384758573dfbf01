import "./scene.css";
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { Clapperboard } from "lucide-react";
import { type DragEvent, type ReactNode, type RefObject, use, useEffect, useRef } from "react";
import { createGl } from "../../../engine/render/create-gl.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { type OpenScene, useScene } from "../../state/scene.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { SceneTabs } from "../documents/SceneTabs.tsx";
import { AxisWidget } from "./AxisWidget.tsx";
import { DROPPABLE, dropAsset } from "./drops.ts";
import { Overlay } from "./Overlay.tsx";
import { useViewOptions } from "./options.ts";
import { pointerOf } from "./pointer.ts";
import { useSight } from "./sight.ts";
import { Stage } from "./stage.ts";
import { useViewportTool } from "./tool.ts";
import { snapped } from "./transform-drags.ts";
import { useUiMode } from "./ui-mode/mode.ts";
import { UiEditor } from "./ui-mode/UiEditor.tsx";
import { UiToolbar } from "./ui-mode/UiToolbar.tsx";
import { ViewToolbar } from "./ViewToolbar.tsx";

function Content({ scene, surface }: { scene: OpenScene; surface: RefObject<HTMLElement | null> }): ReactNode {
  const getRoot = useThree(({ get }) => get);
  const isVisible = use(PanelVisible);
  const stage = useRef<Stage>(null);
  useEffect(() => {
    const created = surface.current && new Stage(scene, getRoot, surface.current);
    stage.current = created;
    return () => {
      stage.current = null;
      created?.dispose();
    };
  }, [scene, surface, getRoot]);
  useEffect(() => {
    if (isVisible) getRoot().invalidate();
  }, [isVisible, getRoot]);
  // A priority takes drawing over from React Three Fiber.
  useFrame(() => stage.current?.update(isVisible), 1);
  return null;
}

function onDrop(entry: LibraryEntry, event: DragEvent): void {
  const { sight } = useSight.getState();
  if (!sight) return;
  const { view } = sight;
  const pointer = pointerOf(sight, event);
  const { x, y, ray } = pointer;
  const point = (!view.pose.is2d && sight.surfaceOn(ray)) || view.onGrid(ray);
  for (const axis of ["x", view.pose.is2d ? "y" : "z"] as const) {
    point[axis] = snapped(point[axis], useViewOptions.getState().moveStep, pointer);
  }
  dropAsset(entry, { entity: sight.entityAt(x, y), point: point.toArray(), rests: !view.pose.is2d });
}

export function ScenePanel(): ReactNode {
  const scene = useScene((state) => state.scene);
  const cursor = useViewportTool(({ tool }) => tool?.cursor);
  const editsUi = useUiMode(({ isOn }) => isOn);
  const surface = useRef<HTMLDivElement>(null);
  if (!scene) return <Empty icon={Clapperboard} text="Open a scene from the Assets panel." />;
  return (
    <>
      <SceneTabs />
      <div className="viewport">
        <div
          ref={surface}
          className="viewport-surface"
          role="application"
          aria-label="Scene view"
          tabIndex={-1}
          style={{ cursor }}
          {...assetDropTarget(DROPPABLE, onDrop)}
        >
          <Canvas frameloop="demand" flat gl={({ canvas }) => createGl(canvas as HTMLCanvasElement)}>
            <Content scene={scene} surface={surface} />
          </Canvas>
          {!editsUi && <Overlay />}
        </div>
        {editsUi && <UiEditor />}
        {editsUi ? <UiToolbar /> : <ViewToolbar />}
        {!editsUi && <AxisWidget />}
      </div>
    </>
  );
}
