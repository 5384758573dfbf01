import { create } from "zustand";
import { catalog } from "./assets.ts";
import { showPanel } from "./layout.ts";

/** The id of the program that the Program panel shows. */
export const useProgramPanel = create<{ id?: string }>(() => ({}));

/** Takes a program's id or path. */
export function openProgram(program: string): void {
  useProgramPanel.setState({ id: catalog.find(program)?.id });
  showPanel("program");
}
