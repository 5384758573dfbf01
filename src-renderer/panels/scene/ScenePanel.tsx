import "./scene.css";
import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { Clapperboard } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { createGl } from "../../../engine/render/create-gl.ts";
import { refTo } from "../../state/assets.ts";
import { type OpenScene, useScene } from "../../state/scene.ts";
import { placeAsset } from "../../state/scene-actions.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { CommandButton } from "../../ui/IconButton.tsx";
import { frameSelection, toolCommands, useTools } from "./commands.ts";
import { Grid } from "./Grid.tsx";
import { Stage } from "./stage.ts";

function Content({ scene, stage }: { scene: OpenScene; stage: RefObject<Stage | null> }): ReactNode {
  const getView = useThree(({ get }) => get);
  useEffect(() => {
    const created = new Stage(scene, getView());
    stage.current = created;
    return () => {
      stage.current = null;
      created.dispose();
    };
  }, [scene, stage, getView]);
  // A priority takes drawing over from React Three Fiber.
  useFrame(() => stage.current?.draw(), 1);
  return <Grid />;
}

export function ScenePanel(): ReactNode {
  const scene = useScene((state) => state.scene);
  const { mode } = useTools();
  const stage = useRef<Stage>(null);
  if (!scene) return <Empty icon={Clapperboard} text="Open a scene from the Assets panel." />;
  return (
    <div
      className="viewport"
      {...assetDropTarget(["model", "prefab"], (entry, { clientX, clientY }) =>
        placeAsset(refTo(entry), stage.current?.groundAt(clientX, clientY)),
      )}
    >
      <Canvas
        aria-label="Scene view"
        role="application"
        frameloop="demand"
        flat
        gl={({ canvas }) => createGl(canvas as HTMLCanvasElement)}
        camera={{ position: [7, 6, 11.5], fov: 45, near: 0.1, far: 3000 }}
      >
        <Content scene={scene} stage={stage} />
      </Canvas>
      <div className="viewport-tools" role="toolbar" aria-label="Tools">
        {Object.entries(toolCommands).map(([tool, command]) => (
          <CommandButton key={tool} command={command} pressed={tool === mode} />
        ))}
        <CommandButton command={frameSelection} />
      </div>
    </div>
  );
}
