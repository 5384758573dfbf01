import { Box, Camera, CircleDashed, CloudSun, Lightbulb, Sun, Trash2 } from "lucide-react";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { SHAPES } from "../../../engine/render/shapes.ts";
import { assetName } from "../../state/assets.ts";
import { useScene } from "../../state/scene.ts";
import { createEntity, editScene } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import { type Command, defineCommand } from "../../ui/command.ts";
import { inWords } from "../../ui/fields/FieldRows.tsx";

function adds(title: string, icon: Command["icon"], components?: EntityRecord["components"]): Command {
  return defineCommand({
    title,
    icon,
    enabled: () => useScene.getState().scene !== undefined,
    run: () => createEntity({ name: title, ...(components && { components }) }),
  });
}

export const addCommands: readonly Command[] = [
  adds("Empty", CircleDashed),
  ...Object.keys(SHAPES).map((asset) =>
    adds(inWords(assetName(asset)), Box, { mesh: { mesh: { asset } }, material: {} }),
  ),
  adds("Camera", Camera, { transform: { position: [0, 2, 8] }, camera: {} }),
  adds("Directional Light", Sun, { transform: { rotation: [-50, 35, 0] }, light: {} }),
  adds("Point Light", Lightbulb, { transform: { position: [0, 2, 0] }, light: { type: "point" } }),
  adds("Environment", CloudSun, { environment: {} }),
];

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
