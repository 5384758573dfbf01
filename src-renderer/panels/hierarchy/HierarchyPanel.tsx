import "./hierarchy.css";
import { Clapperboard, Plus, Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useSyncExternalStore } from "react";
import { type OpenScene, useScene } from "../../state/scene.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";
import { ToolbarMenu } from "../../ui/Menu.tsx";
import { searchRequested, useOutliner } from "./commands.ts";
import { CREATE_MENU } from "./create-menu.ts";
import { Outliner } from "./outliner.ts";
import { sceneSource } from "./scene-source.ts";
import { Tree } from "./Tree.tsx";
import { type TreeSource, useTreeSource } from "./tree-source.ts";

/** So that a tree is as it was left when the panel comes back to it. */
const outliners = new WeakMap<OpenScene | TreeSource, Outliner>();

function outlinerOf(shown: OpenScene | TreeSource): Outliner {
  const outliner = outliners.get(shown) ?? new Outliner("lookOf" in shown ? shown : sceneSource(shown));
  outliners.set(shown, outliner);
  return outliner;
}

function Content({ outliner }: { outliner: Outliner }): ReactNode {
  const subscribe = useCallback((onChange: () => void) => outliner.changed.on(onChange), [outliner]);
  useSyncExternalStore(subscribe, () => outliner.revision);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => searchRequested.on(() => input.current?.select()), []);
  useEffect(() => {
    const stop = outliner.start();
    useOutliner.setState({ outliner });
    return () => {
      stop();
      useOutliner.setState({ outliner: undefined });
    };
  }, [outliner]);

  const { rows, matches, query } = outliner;
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    if (!["Escape", "Enter", "ArrowDown"].includes(key)) return;
    const first = rows.ids.find((id) => matches?.has(id) ?? true);
    if (key === "Escape") outliner.search("");
    else if (first !== undefined) outliner.choose(first);
    currentTarget.closest(".panel")?.querySelector<HTMLElement>('[role="tree"]')?.focus();
  };
  return (
    <>
      <div className="toolbar">
        <div className="tree-search">
          <Search className="muted" />
          <input
            ref={input}
            type="search"
            aria-label="Search entities"
            placeholder="Name or component"
            spellCheck={false}
            value={query}
            onChange={({ target }) => outliner.search(target.value)}
            onKeyDown={onKeyDown}
          />
          {matches && <span className="muted">{matches.size.toLocaleString("en")}</span>}
          {query && <IconButton icon={X} label="Clear Search" shortcut="Escape" onClick={() => outliner.search("")} />}
        </div>
        {outliner.source.edits && (
          <ToolbarMenu items={() => CREATE_MENU}>
            <IconButton icon={Plus} label="Add Entity" />
          </ToolbarMenu>
        )}
      </div>
      <Tree outliner={outliner}>
        {rows.ids.length === 0 && (
          <p className="tree-hint">{matches ? "Nothing matches." : "Add an entity with +, or drag a model here."}</p>
        )}
      </Tree>
    </>
  );
}

export function HierarchyPanel(): ReactNode {
  const scene = useScene((state) => state.scene);
  const shown = useTreeSource(({ source }) => source) ?? scene;
  if (!shown) return <Empty icon={Clapperboard} text="Open a scene from the Assets panel." />;
  return <Content outliner={outlinerOf(shown)} />;
}
