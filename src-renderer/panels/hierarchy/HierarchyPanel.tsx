import "./hierarchy.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, Clapperboard, Plus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { type EntityRecord, inTreeOrder } from "../../../engine/document/entity-record.ts";
import type { Records } from "../../../engine/document/records.ts";
import { assetName, refTo } from "../../state/assets.ts";
import { useScene } from "../../state/scene.ts";
import { placeAsset } from "../../state/scene-actions.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { assetDropTarget } from "../../ui/asset-drag.ts";
import { Empty } from "../../ui/Empty.tsx";
import { startEntityDrag } from "../../ui/entity-drag.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { entityIcon } from "../../ui/icons.ts";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { CREATE_MENU } from "./create-menu.ts";

const ROW_HEIGHT = 24;

interface Row {
  id: string;
  record: EntityRecord;
  depth: number;
  /** Undefined without children. */
  isOpen?: boolean;
}

/** Top-level groups start open, and all else closed. `toggled` has the ids that differ from that. */
function visibleRows(records: Records<EntityRecord>, toggled: ReadonlySet<string>): Row[] {
  const parents = new Set([...records.values()].map(({ parent }) => parent));
  const rows = new Map<string, Row>();
  for (const [id, record] of inTreeOrder([...records])) {
    const parent = rows.get(record.parent as string);
    if (records.has(record.parent as string) && !parent?.isOpen) continue;
    const isOpen = parents.has(id) ? (!parent && !record.prefab) !== toggled.has(id) : undefined;
    rows.set(id, { id, record, depth: parent ? parent.depth + 1 : 0, isOpen });
  }
  return [...rows.values()];
}

export function HierarchyPanel(): ReactNode {
  const { scene } = useScene();
  const selected = useSelection(({ entities }) => entities);
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const scroller = useRef<HTMLDivElement>(null);
  const rows = scene ? visibleRows(scene.records, toggled) : [];
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  if (!scene) return <Empty icon={Clapperboard} text="Open a scene from the Assets panel." />;
  const toggle = (id: string): void =>
    setToggled(new Set(toggled.has(id) ? [...toggled].filter((other) => other !== id) : [...toggled, id]));
  return (
    <>
      <div className="toolbar">
        <strong className="ellipsis spacer" style={{ paddingLeft: 4 }}>
          {assetName(scene.document.path)}
        </strong>
        <ToolbarMenu items={() => CREATE_MENU}>
          <IconButton icon={Plus} label="Add Entity" />
        </ToolbarMenu>
      </div>
      <div
        ref={scroller}
        className="scroll"
        {...assetDropTarget(["model", "prefab"], (entry) => placeAsset(refTo(entry)))}
      >
        <div role="tree" aria-label="Entities" className="tree" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const { id, record, depth, isOpen } = rows[index];
            const Icon = entityIcon(record);
            const Arrow = isOpen ? ChevronDown : ChevronRight;
            return (
              <div
                key={id}
                role="treeitem"
                tabIndex={0}
                className="list-row"
                aria-level={depth + 1}
                aria-selected={selected.includes(id)}
                aria-expanded={isOpen}
                data-prefab={Boolean(record.prefab) || !scene.document.records.has(id)}
                style={{
                  top: start,
                  paddingLeft: 4 + depth * 14,
                  opacity: scene.game.world.byId(id)?.active ? 1 : 0.5,
                }}
                draggable
                onDragStart={(event) => startEntityDrag(event, selected.includes(id) ? selected : [id])}
                onClick={({ ctrlKey, metaKey }) =>
                  selectEntities(ctrlKey || metaKey ? [...new Set([...selected, id])] : [id])
                }
                onKeyDown={({ key }) => {
                  if (key === "Enter") selectEntities([id]);
                  if (key === (isOpen ? "ArrowLeft" : "ArrowRight")) toggle(id);
                }}
              >
                <Arrow
                  className="muted"
                  visibility={isOpen === undefined ? "hidden" : undefined}
                  onClick={() => toggle(id)}
                />
                <Icon className="tree-icon" />
                <span className="ellipsis">{record.name ?? id}</span>
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
