// The camera controls. Where Unity's, Godot's and Blender's do not clash, all of them work.

import { MathUtils, Vector3 } from "three";
import type { Triple } from "../../../engine/core/vector.ts";
import type { ViewPose } from "../../state/scene-memory.ts";
import type { Sight } from "./sight.ts";
import type { Drag, ViewPointer } from "./tool.ts";
import { changePose, currentPose, orbited, shifted, turned, zoomed } from "./view-pose.ts";
import type { Viewpoint } from "./viewpoint.ts";

const DEGREES_PER_PIXEL = { orbit: 0.35, look: 0.2 };
const ZOOM_PER_PIXEL = 0.0015;
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

/** By the key's place, so that they sit together on any layout. */
const FLY_KEYS: Record<string, Triple> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};

/** A drag that is told each step in pixels. */
function stepwise(start: ViewPointer, onStep: (right: number, down: number) => void): Drag {
  let last = start;
  return {
    move(pointer) {
      onStep(pointer.x - last.x, pointer.y - last.y);
      last = pointer;
    },
  };
}

/** In metres a second. It is chosen with the wheel while flying, and otherwise follows the zoom. */
let chosenSpeed: number | undefined;

function fly(start: ViewPointer, view: Viewpoint): Drag {
  const flying = new AbortController();
  const options = { signal: flying.signal, capture: true, passive: false };
  const held = new Set<string>();
  let speed = chosenSpeed ?? MathUtils.clamp(view.pose.distance * 0.6, 2, 200);
  let boost = 1;
  let before = performance.now();
  const advance = (): void => {
    const now = performance.now();
    const way = new Vector3();
    for (const code of held) way.add(new Vector3(...FLY_KEYS[code]));
    const length = (speed * boost * Math.min(now - before, 200)) / 1000;
    if (way.lengthSq() > 0) changePose((pose) => shifted(pose, way.setLength(length)));
    before = now;
  };
  const onFrame = (): void => {
    if (flying.signal.aborted) return;
    advance();
    requestAnimationFrame(onFrame);
  };
  const onKey = (event: KeyboardEvent): void => {
    advance();
    boost = event.shiftKey ? 3 : 1;
    if (event.code in FLY_KEYS) held[event.type === "keydown" ? "add" : "delete"](event.code);
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    speed = chosenSpeed = MathUtils.clamp(speed * Math.exp(-event.deltaY * ZOOM_PER_PIXEL), 0.05, 2000);
  };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
  addEventListener("wheel", onWheel, options);
  onFrame();
  const { look } = DEGREES_PER_PIXEL;
  return {
    ...stepwise(start, (right, down) => changePose((pose) => turned(pose, -right * look, -down * look))),
    finish: () => flying.abort(),
  };
}

/** The camera's drag for a press, if it is one of the camera's. */
export function navigate(
  event: PointerEvent,
  start: ViewPointer,
  view: Viewpoint,
  holdsSpace: boolean,
): Drag | undefined {
  const { button, altKey, shiftKey } = event;
  if (button > RIGHT || (button === LEFT && !altKey && !holdsSpace)) return undefined;
  const target = new Vector3(...view.pose.target);
  if (button === RIGHT && altKey) {
    return stepwise(start, (right, down) =>
      changePose((pose) => zoomed(pose, target, Math.exp(-(right + down) * ZOOM_PER_PIXEL * 4))),
    );
  }
  if (button === RIGHT && !view.isOrthographic) return fly(start, view);
  if (view.pose.is2d || button === RIGHT || shiftKey || holdsSpace || (button === MIDDLE && altKey)) {
    const metres = view.metresPerPixel(target);
    return stepwise(start, (right, down) =>
      changePose((pose) => shifted(pose, new Vector3(-right * metres, down * metres, 0))),
    );
  }
  const { orbit } = DEGREES_PER_PIXEL;
  return stepwise(start, (right, down) => changePose((pose) => orbited(pose, -right * orbit, -down * orbit)));
}

/** Where the last step of the wheel left off. */
let lastZoom: { pose: ViewPose; x: number; y: number } | undefined;

export function zoomToCursor({ deltaY, ctrlKey }: WheelEvent, { x, y, ray }: ViewPointer, sight: Sight): void {
  const { view } = sight;
  // A pinch on a touchpad arrives as small steps of the wheel with Control.
  const pixels = MathUtils.clamp(deltaY * (ctrlKey ? 6 : 1), -400, 400);
  const goesOn = lastZoom?.pose === view.pose && Math.hypot(x - lastZoom.x, y - lastZoom.y) < 8;
  // Otherwise the zoom would stall at the old target, short of what is under the pointer.
  const surface = pixels < 0 && !goesOn && !view.isOrthographic ? sight.surfaceOn(ray) : undefined;
  const distance = surface ? view.depthOf(surface) : view.pose.distance;
  const aimed = { ...shifted(view.pose, new Vector3(0, 0, view.pose.distance - distance)), distance };
  changePose(() => zoomed(aimed, surface ?? view.besideTarget(ray), Math.exp(pixels * ZOOM_PER_PIXEL)));
  lastZoom = pixels < 0 ? { pose: currentPose(), x, y } : undefined;
}
