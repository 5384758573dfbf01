import "./resources.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { HardDrive } from "lucide-react";
import { type ReactNode, useContext, useEffect, useRef } from "react";
import { resourceRows } from "../../../engine/player/resource-rows.ts";
import { resourcesWanted, showResources, useResourceRows } from "../../state/resource-rows.ts";
import { useScene } from "../../state/scene.ts";
import { Empty } from "../../ui/Empty.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { formatBytes } from "../../ui/format-bytes.ts";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { showAsset } from "../assets/folder.ts";

/** Counts change with no event, since taking and releasing must stay cheap. */
const POLL_MS = 400;
const ROW_HEIGHT = 24;

/** What the playing game has loaded, or else the Scene view. */
export function ResourcesPanel(): ReactNode {
  const isVisible = useContext(PanelVisible);
  const { scene, game } = useResourceRows();
  const rows = game ?? scene ?? [];
  const box = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
  });
  useEffect(() => {
    if (!isVisible) return;
    const poll = (): void => {
      const resources = useScene.getState().scene?.game.resources;
      showResources("scene", resources && resourceRows(resources));
      resourcesWanted.emit();
    };
    poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [isVisible]);
  const total = rows.reduce((sum, { bytes }) => sum + bytes, 0);
  return (
    <>
      <div className="toolbar resource-row muted">
        <span>{`${game ? "Playing game" : "Scene view"}: ${rows.length} loaded, ${formatBytes(total)}`}</span>
        <span>Kind</span>
        <span>Users</span>
        <span>Memory</span>
      </div>
      <div ref={box} className="scroll">
        {rows.length === 0 && <Empty icon={HardDrive} text="Open a scene or press Play to see what it loads." />}
        <div style={{ height: list.getTotalSize(), position: "relative" }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const { path, kind, status, count, bytes } = rows[index];
            return (
              <button
                key={index}
                type="button"
                className="list-row resource-row"
                style={{ position: "absolute", top: start }}
                onClick={() => path.startsWith("builtin/") || showAsset(path)}
              >
                <span className={status === "failed" ? "ellipsis error" : "ellipsis"}>{path}</span>
                <span className="muted">{inWords(status === "ready" ? kind : status)}</span>
                <span>{count.toLocaleString()}</span>
                <span>{bytes > 0 ? formatBytes(bytes) : "—"}</span>
              </button>
            );
          })}
        </div>
      </div>
    </>
  );
}
