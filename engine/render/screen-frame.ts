import { field, type Values } from "../core/field.ts";
import type { Plain } from "../core/values.ts";

export const screenSettings = {
  scaling: field.enum(["none", "fit", "fill", "integer"], {
    help: "How the design resolution meets the window. Fit adds bars, fill crops, and integer keeps pixels even.",
  }),
  resolution: field.vec2({
    default: [1280, 720],
    min: 1,
    integer: true,
    unit: "px",
    label: "Design resolution",
    when: { scaling: ["fit", "fill", "integer"] },
  }),
};

interface StoredScreen {
  scaling?: Values<typeof screenSettings>["scaling"];
  resolution?: [number, number];
}

/** Where the picture lies in its canvas, in device pixels. */
export interface ScreenFrame {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Device pixels for each of the game's. */
  scale: number;
}

export function designOf(settings: Plain): Required<StoredScreen> {
  const { scaling = "none", resolution: [width, height] = [1280, 720] } = (settings.screen ?? {}) as StoredScreen;
  return { scaling, resolution: [Math.max(1, width), Math.max(1, height)] };
}

export function screenFrame(
  settings: Plain,
  box: { clientWidth: number; clientHeight: number },
  density: number,
): ScreenFrame {
  const { scaling, resolution } = designOf(settings);
  const whole = [box.clientWidth, box.clientHeight].map((side) => Math.max(1, Math.round(side * density)));
  const ratios = whole.map((side, axis) => side / resolution[axis]);
  const fits = Math.min(...ratios);
  const scale = { none: density, fit: fits, fill: Math.max(...ratios), integer: Math.floor(fits) || fits }[scaling];
  const [width, height] = whole.map((side, axis) =>
    scaling === "none" ? side : Math.max(1, Math.min(side, Math.round(resolution[axis] * scale))),
  );
  return { x: (whole[0] - width) >> 1, y: (whole[1] - height) >> 1, width, height, scale };
}
