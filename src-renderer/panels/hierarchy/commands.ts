import { Trash2 } from "lucide-react";
import { useScene } from "../../state/scene.ts";
import { editScene } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { defineCommand } from "../../ui/command.ts";

export const deleteSelection = defineCommand({
  title: "Delete",
  icon: Trash2,
  shortcut: "Delete",
  enabled: () => useSelection.getState().entities.length > 0 && useSelection.getState().assets.length === 0,
  run() {
    const world = useScene.getState().scene?.game.world;
    const tops = useSelection.getState().entities.flatMap((id) => world?.byId(id) ?? []);
    editScene("Delete", (draft) => {
      for (const top of tops.filter(({ id }) => draft.get(id)))
        for (const { id } of world?.subtree(top) ?? []) draft.delete(id);
    });
  },
});
