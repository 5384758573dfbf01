import { create } from "zustand";
import { showPanel } from "./layout.ts";

/** The id or path of the image in the slicing editor. */
export const useSlicer = create<{ image?: string }>(() => ({}));

export function openSlicer(image: string): void {
  useSlicer.setState({ image });
  showPanel("sheet");
}
