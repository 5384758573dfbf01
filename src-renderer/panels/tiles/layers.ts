import { create } from "zustand";
import type { Entity } from "../../../engine/core/entity.ts";
import { Tilemap } from "../../../engine/tilemap/tilemap.ts";
import { useScene } from "../../state/scene.ts";
import { createEntity } from "../../state/scene-actions.ts";
import { useSelection } from "../../state/selection.ts";
import type { Stamp } from "./strokes.ts";

/** `layer` is the id of the one last painted. */
export const useBrush = create<{ stamp: Stamp; layer?: string }>(() => ({ stamp: [[0]] }));

const depthOf = (layer: Entity): number => layer.transform.worldPosition.z;

/** The open scene's tilemaps, from front to back. */
export function tileLayers(): Entity[] {
  const layers = useScene.getState().scene?.game.store(Tilemap).rows.keys() ?? [];
  return [...layers].reverse().sort((a, b) => depthOf(b) - depthOf(a));
}

/** The one that is selected, or else the one last painted, or else the ground. */
export function activeLayer(): Entity | undefined {
  const layers = tileLayers();
  const solid = layers.find((layer) => layer.get(Tilemap).collision === "solid");
  const withId = (id?: string): Entity | undefined => layers.find((layer) => layer.id === id);
  return withId(useSelection.getState().entities[0]) ?? withId(useBrush.getState().layer) ?? solid ?? layers[0];
}

/** A new layer is like the active one, and just in front of it. */
export function addLayer(): void {
  const model = activeLayer();
  const record = useScene.getState().scene?.records.get(model?.id ?? "");
  const { rows: _rows, ...tilemap } = record?.components?.tilemap ?? {};
  const { x = 0, y = 0, z = 0 } = model?.transform.position ?? {};
  const transform = { ...record?.components?.transform, position: [x, y, Number((z + 0.1).toFixed(3))] };
  const name = model ? `Layer ${tileLayers().length + 1}` : "Tilemap";
  createEntity({ name, parent: record?.parent, components: { ...(model && { transform }), tilemap } });
}
