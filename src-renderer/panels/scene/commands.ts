import { ArrowDownToLine, Axis3d, Focus, Magnet, Move, RefreshCw, Scaling, Video } from "lucide-react";
import { Sphere, Vector3 } from "three";
import { compose, identity } from "../../../engine/core/matrix.ts";
import { poseUnder } from "../../state/placement.ts";
import { editScene } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { type Command, defineCommand, type MenuGroups } from "../../ui/command.ts";
import { type GizmoMode, useTools, useViewOptions, type ViewOptions } from "./options.ts";
import { matrixOf, type Sight, useSight } from "./sight.ts";
import { setViewportTool, useViewportTool } from "./tool.ts";
import { dropToSurface } from "./transform-drags.ts";
import { applyMove, subjectsOf } from "./transform-edits.ts";
import { uiMode } from "./ui-mode/mode.ts";
import { changePose, currentPose, framing } from "./view-pose.ts";

type Description = Omit<Command, "run">;
type Switch = { [Name in keyof ViewOptions]: ViewOptions[Name] extends boolean ? Name : never }[keyof ViewOptions];

function chooses(mode: GizmoMode, description: Description): Command {
  return defineCommand({
    ...description,
    checked: () => useTools.getState().mode === mode && !useViewportTool.getState().tool,
    run() {
      setViewportTool(undefined);
      useTools.setState({ mode });
    },
  });
}

function switches(name: Switch, description: Description): Command {
  return defineCommand({
    ...description,
    checked: () => useViewOptions.getState()[name],
    run: () => useViewOptions.setState((options) => ({ [name]: !options[name] })),
  });
}

function movesSelection(description: Description, run: (sight: Sight) => void): Command {
  return defineCommand({
    ...description,
    enabled: () => Boolean(useSight.getState().sight?.sets.movable.length),
    run: () => run(useSight.getState().sight as Sight),
  });
}

function looksFrom(title: string, shortcut: string, yaw: number, pitch: number): Command {
  return defineCommand({ title, shortcut, run: () => changePose(() => ({ yaw, pitch, is2d: false })) });
}

export const toolCommands: readonly Command[] = [
  chooses("translate", { title: "Move", icon: Move, shortcut: "W" }),
  chooses("rotate", { title: "Rotate", icon: RefreshCw, shortcut: "E" }),
  chooses("scale", { title: "Scale", icon: Scaling, shortcut: "R" }),
];

export const localAxes = switches("isLocal", { title: "Local Axes", icon: Axis3d, shortcut: "X" });
export const snapToGrid = switches("snaps", { title: "Snap to Steps", icon: Magnet, shortcut: "Y" });
export const snapToSurface = switches("snapsToSurface", { title: "Snap to Surfaces", icon: ArrowDownToLine });

export const frameSelection = defineCommand({
  title: "Frame Selection",
  icon: Focus,
  shortcut: "F",
  run() {
    const { sight } = useSight.getState();
    if (!sight) return;
    const selected = sight.selectedTrees();
    const shown = (): typeof selected =>
      [...sight.world.entities.values()].filter(({ slot }) => !sight.sets.hidden[slot]);
    const box = sight.renderer.boundsOf(selected.length > 0 ? selected : shown());
    const drawsNothing = box.isEmpty();
    for (const entity of drawsNothing ? selected : [])
      box.expandByPoint(new Vector3().setFromMatrixPosition(matrixOf(entity)));
    const sphere = box.getBoundingSphere(new Sphere());
    if (drawsNothing || sphere.radius === 0) sphere.radius = Math.max(sphere.radius, 2);
    changePose(() => framing(sphere, sight.view.width / sight.view.height));
  },
});

export const mode2d = defineCommand({
  title: "2D",
  shortcut: "2",
  checked: () => currentPose().is2d,
  run: () => changePose(({ is2d }) => ({ is2d: !is2d })),
});

export const orthographic = defineCommand({
  title: "Orthographic",
  shortcut: "5",
  enabled: () => !currentPose().is2d,
  checked: () => currentPose().isOrthographic,
  run: () => changePose(({ isOrthographic }) => ({ isOrthographic: !isOrthographic })),
});

/** By axis: from its positive end, and from its negative end. */
export const axisViews: readonly (readonly Command[])[] = [
  [looksFrom("Right", "3", 90, 0), looksFrom("Left", "Alt+3", -90, 0)],
  [looksFrom("Top", "7", 0, -90), looksFrom("Bottom", "Alt+7", 0, 90)],
  [looksFrom("Front", "1", 0, 0), looksFrom("Back", "Alt+1", 180, 0)],
];

export const overlayCommands: readonly Command[] = [
  switches("grid", { title: "Grid" }),
  switches("icons", { title: "Icons" }),
  switches("wireframe", { title: "Wireframe", shortcut: "Z" }),
  switches("bounds", { title: "Bounds", shortcut: "B" }),
  switches("cameraPreview", { title: "Camera Preview" }),
  switches("animates", { title: "Animate Shaders" }),
];

export const placingCommands: readonly Command[] = [
  movesSelection({ title: "Drop to Surface", icon: ArrowDownToLine, shortcut: "G" }, dropToSurface),
  movesSelection({ title: "Align with View", icon: Video, shortcut: "Mod+Shift+F" }, ({ scene, sets, view, world }) => {
    const { yaw, pitch, is2d } = view.pose;
    const eye = compose({
      position: view.camera.position.toArray(),
      rotation: is2d ? [0, 0, 0] : [pitch, yaw, 0],
      scale: [1, 1, 1],
    });
    editScene("Align with View", (draft) =>
      applyMove(draft, scene.records, subjectsOf(sets.movable, scene.records), ({ id }) => {
        const parent = world.byId(id)?.parent?.transform.worldMatrix ?? identity();
        const { position, rotation } = poseUnder(
          { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] },
          eye,
          parent,
        );
        return { position, rotation };
      }),
    );
  }),
];

export const selectNothing = defineCommand({
  title: "Select Nothing",
  shortcut: "Escape",
  panels: ["scene", "hierarchy"],
  run: () => (useViewportTool.getState().tool ? setViewportTool(undefined) : useSelection.setState({ entities: [] })),
});

export const VIEW_MENU: MenuGroups = [
  toolCommands,
  [localAxes, switches("eachInPlace", { title: "Turn and Scale Each in Place" }), snapToGrid, snapToSurface],
  [frameSelection, { title: "Look From", groups: axisViews }, orthographic, mode2d, uiMode],
  overlayCommands,
];
