import { create } from "zustand";

export type GizmoMode = "translate" | "rotate" | "scale";

export const useTools = create<{ mode: GizmoMode }>(() => ({ mode: "translate" }));

/** Kept in the user's preferences. */
export const useViewOptions = create(() => ({
  isLocal: false,
  /** Turns and scales each entity about its own origin, instead of about their middle. */
  eachInPlace: false,
  snaps: false,
  snapsToSurface: false,
  moveStep: 0.5,
  angleStep: 15,
  scaleStep: 0.1,
  grid: true,
  icons: true,
  wireframe: false,
  bounds: false,
  cameraPreview: true,
  animates: false,
}));

export type ViewOptions = ReturnType<typeof useViewOptions.getState>;
