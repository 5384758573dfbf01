import { GitMerge, X } from "lucide-react";
import { api } from "../../state/api.ts";
import { notify } from "../../state/messages.ts";
import { useScene } from "../../state/scene.ts";
import { closeTab } from "../../state/scene-tabs.ts";
import { defineCommand } from "../../ui/command.ts";

export const closeTabCommand = defineCommand({
  title: "Close Scene",
  icon: X,
  enabled: () => useScene.getState().scene !== undefined,
  run() {
    const { scene } = useScene.getState();
    return scene && closeTab(scene.document);
  },
});

export const gitMergingCommand = defineCommand({
  title: "Set Up Git Merging",
  icon: GitMerge,
  async run() {
    await api.setUpGitMerging();
    notify("Git now merges this project's scenes by entity and field.");
  },
});
