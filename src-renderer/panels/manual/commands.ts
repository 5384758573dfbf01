import { BookOpen } from "lucide-react";
import { create } from "zustand";
import { showPanel } from "../../state/layout.ts";
import { type Command, defineCommand } from "../../ui/command.ts";

/** `page` is a path from the checkout's root, and `section` the id of a heading. */
export const useManual = create<{ page: string; section?: string }>(() => ({ page: "docs/first-game.md" }));

function opens(title: string, page: string): Command {
  return defineCommand({
    title,
    run() {
      useManual.setState({ page, section: undefined });
      showPanel("manual");
    },
  });
}

export const helpCommands = [
  defineCommand({ title: "Manual", icon: BookOpen, shortcut: "F1", run: () => showPanel("manual") }),
  opens("Your First Game", "docs/first-game.md"),
  opens("Mouse and Keys", "docs/editor.md"),
  opens("Component Reference", "docs/reference/components.md"),
  opens("Script Reference", "docs/reference/api.md"),
];
