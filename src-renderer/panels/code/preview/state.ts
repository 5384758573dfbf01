import { create } from "zustand";
import type { Place } from "../../../../engine/shader/outline.ts";

interface PreviewState {
  isOpen: boolean;
  /** Whether time runs. */
  isPlaying: boolean;
  /** Whether a cursor on a variable shows its value. */
  probes: boolean;
  /** By program: `SCREEN`, `SKY` or a mesh's id. */
  shapes: Readonly<Record<string, string>>;
  /** Where the user last put the text cursor, until they type. */
  cursor?: Place;
}

export const useShaderPreview = create<PreviewState>(() => ({
  isOpen: true,
  isPlaying: true,
  probes: true,
  shapes: {},
}));

/** The program is drawn as a post effect. */
export const SCREEN = "screen";
export const SKY = "sky";
