import { Focus, Move3d, Rotate3d, Scale3d } from "lucide-react";
import { create } from "zustand";
import { Signal } from "../../../engine/core/signal.ts";
import { type Command, defineCommand } from "../../ui/command.ts";

export type GizmoMode = "translate" | "rotate" | "scale";

export const useTools = create<{ mode: GizmoMode }>(() => ({ mode: "translate" }));
export const frameRequested = new Signal();

export const toolCommands: Record<GizmoMode, Command> = {
  translate: defineCommand({
    title: "Move",
    icon: Move3d,
    shortcut: "W",
    run: () => useTools.setState({ mode: "translate" }),
  }),
  rotate: defineCommand({
    title: "Rotate",
    icon: Rotate3d,
    shortcut: "E",
    run: () => useTools.setState({ mode: "rotate" }),
  }),
  scale: defineCommand({
    title: "Scale",
    icon: Scale3d,
    shortcut: "R",
    run: () => useTools.setState({ mode: "scale" }),
  }),
};

export const frameSelection = defineCommand({
  title: "Frame Selection",
  icon: Focus,
  shortcut: "F",
  run: () => frameRequested.emit(),
});
