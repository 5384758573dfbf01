import type { ReactNode } from "react";
import { useScene } from "../../state/scene.ts";
import { useSceneMemory } from "../../state/scene-memory.ts";
import { runCommand } from "../../ui/command.ts";
import { Tooltip } from "../../ui/Tooltip.tsx";
import { axisViews, orthographic } from "./commands.ts";
import { currentPose, turnOf } from "./view-pose.ts";
import { unitAxis } from "./viewpoint.ts";

const RADIUS = 28;

/** Shows how the view is turned. Clicking the end of an axis looks from there. */
export function AxisWidget(): ReactNode {
  useScene(({ scene }) => scene);
  const pose = useSceneMemory(currentPose);
  if (pose.is2d) return null;
  const toView = turnOf(pose).invert();
  const ends = axisViews.flatMap((views, axis) =>
    views.map((command, side) => ({
      command,
      letter: side === 0 ? "XYZ"[axis] : undefined,
      color: `var(--gizmo-${"xyz"[axis]})`,
      at: unitAxis(axis)
        .multiplyScalar(side === 0 ? RADIUS : -RADIUS)
        .applyQuaternion(toView),
      opposite: views[1 - side],
    })),
  );
  return (
    <div className="axis-widget">
      <div className="axis-ball">
        <svg viewBox="-40 -40 80 80" aria-hidden="true">
          {ends.map(({ letter, color, at }) => letter && <line key={letter} x2={at.x} y2={-at.y} stroke={color} />)}
        </svg>
        {ends.map(({ command, opposite, letter, color, at }) => (
          <Tooltip key={command.title} text={command.title} shortcut={command.shortcut}>
            <button
              type="button"
              aria-label={`${command.title} View`}
              data-positive={letter !== undefined}
              style={{ color, translate: `${at.x}px ${-at.y}px`, zIndex: Math.round(at.z + RADIUS) }}
              // The end that faces the viewer covers the other one.
              onClick={() => runCommand(at.z > RADIUS - 0.01 ? opposite : command)}
            >
              <span>{letter}</span>
            </button>
          </Tooltip>
        ))}
      </div>
      <Tooltip text="Switch projection" shortcut={orthographic.shortcut}>
        <button type="button" className="axis-projection" onClick={() => runCommand(orthographic)}>
          {pose.isOrthographic ? "Orthographic" : "Perspective"}
        </button>
      </Tooltip>
    </div>
  );
}
