import { Video } from "lucide-react";
import { MathUtils, type Vector3 } from "three";
import { Camera } from "../../../../engine/render/camera.ts";
import { rectangle } from "../pen.ts";
import { defineGizmo } from "./gizmo.ts";

export const PREVIEW_ASPECT = 16 / 9;
/** The whole frustum would run across the view, so only its first metres are drawn. */
const REACH = 3;

export const cameraGizmo = defineGizmo(Camera, {
  icon: () => Video,
  draw(pen, { projection, fov, height, near, far, zoom }) {
    pen.dropScale();
    const isPerspective = projection === "perspective";
    const depth = Math.min(far, near + REACH);
    const heightAt = (z: number): number => (isPerspective ? 2 * z * Math.tan((fov / 2) * MathUtils.DEG2RAD) : height);
    const frameAt = (z: number): Vector3[] => rectangle((heightAt(z) / zoom) * PREVIEW_ASPECT, heightAt(z) / zoom, -z);
    pen.prism(frameAt(near), frameAt(depth));
    pen.handle({
      label: isPerspective ? "Field of view" : "Height",
      at: [0, heightAt(depth) / 2 / zoom, -depth],
      along: [0, 1, 0],
      drag: ({ y }) =>
        isPerspective ? { fov: 2 * Math.atan2(y * zoom, depth) * MathUtils.RAD2DEG } : { height: 2 * y * zoom },
    });
  },
});
