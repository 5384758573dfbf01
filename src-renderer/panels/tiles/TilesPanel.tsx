import "./tiles.css";
import { Brush, Grid2x2, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Entity } from "../../../engine/core/entity.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import { Tilemap } from "../../../engine/tilemap/tilemap.ts";
import { useScene } from "../../state/scene.ts";
import { editScene } from "../../state/scene-actions.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { runCommand } from "../../ui/command.ts";
import { Empty } from "../../ui/Empty.tsx";
import { FieldEditor } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { useViewportTool } from "../scene/tool.ts";
import { SliceButton } from "../sheet/sections.tsx";
import { useSheet } from "../sheet/use-sheet.ts";
import { activeLayer, addLayer, tileLayers, useBrush } from "./layers.ts";
import { TilePalette } from "./TilePalette.tsx";
import { tileCommands } from "./tools.ts";

function Tileset({ layer }: { layer: Entity }): ReactNode {
  const { tileset } = layer.get(Tilemap);
  const sheet = useSheet(tileset);
  if (sheet.path && sheet.frames[0].name !== "") return <TilePalette key={sheet.path} sheet={sheet} />;
  const choose = (value: unknown): void =>
    editScene("Set Tileset", (draft) => setField(draft, layer.id, Tilemap, "tileset", value));
  return (
    <div className="sheet-main">
      <Empty
        icon={Grid2x2}
        text={sheet.path ? "Cut the image into a grid of tiles." : "Choose an image of tiles to paint with."}
      >
        {sheet.path ? (
          <SliceButton path={sheet.path} />
        ) : (
          <div className="tile-chooser">
            <FieldEditor field={Tilemap.fields.tileset} label="Tileset" value={tileset} onChange={choose} />
          </div>
        )}
      </Empty>
    </div>
  );
}

export function TilesPanel(): ReactNode {
  const { scene } = useScene();
  useSelection();
  useViewportTool();
  useBrush(({ layer }) => layer);
  const active = activeLayer();
  if (!active) {
    return (
      <Empty icon={Grid2x2} text="Add a tilemap to paint a level from tiles.">
        <button type="button" className="button primary" disabled={!scene} onClick={addLayer}>
          Add Tilemap
        </button>
      </Empty>
    );
  }
  const choose = ({ id }: Entity): void => {
    useBrush.setState({ layer: id });
    selectEntities([id]);
  };
  return (
    <div className="sheet-panel tiles-panel">
      <div className="scroll sheet-side tile-layers">
        <div className="sheet-heading">
          <strong className="spacer">Layers</strong>
          <IconButton icon={Plus} label="Add Layer" onClick={addLayer} />
        </div>
        {tileLayers().map((layer) => (
          <div key={layer.id} className="list-row" aria-current={layer === active}>
            <button type="button" className="sheet-row spacer" onClick={() => choose(layer)}>
              <Grid2x2 />
              <span className="ellipsis">{layer.name}</span>
            </button>
          </div>
        ))}
      </div>
      <Tileset layer={active} />
    </div>
  );
}

export function TilemapSection(): ReactNode {
  return (
    <div className="sheet-buttons">
      <button type="button" className="button" onClick={() => runCommand(tileCommands[0])}>
        <Brush /> Paint Tiles
      </button>
    </div>
  );
}
