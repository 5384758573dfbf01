import { ChevronLeft, ChevronRight, Folder, LoaderCircle, TriangleAlert } from "lucide-react";
import { createElement, Fragment, type MouseEvent, type ReactNode, useCallback, useRef } from "react";
import { useAsset } from "../../state/assets.ts";
import { inWords } from "../../ui/fields/words.ts";
import { formatBytes } from "../../ui/format-bytes.ts";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { rename } from "./file-actions.ts";
import { prefixOf, useFolder } from "./folder.ts";
import { folderDropTarget, startItemDrag } from "./folder-drop.ts";
import { type Item, openItem, toggleParts } from "./items.ts";
import { useThumbnail } from "./preview/thumbnails.ts";

function Picture({ file, part }: Item): ReactNode {
  const entry = useAsset(part?.id ?? file?.id);
  const thumbnail = useThumbnail(entry);
  if (!file) return <Folder className="asset-folder" />;
  if (file.status === "waiting") return <LoaderCircle className="muted" />;
  if (file.status === "failed") return <TriangleAlert className="error" />;
  const Icon = ASSET_ICONS[(part ?? file).kind];
  return thumbnail ? <img src={thumbnail.url} alt="" draggable={false} data-look={thumbnail.look} /> : <Icon />;
}

/** Lets a long name wrap between its words, and before its extension. */
function withBreaks(name: string): ReactNode {
  const words = name.split(/(?=\.)|(?<=_)|(?<=[a-z])(?=[A-Z])/);
  return createElement(Fragment, null, ...words.flatMap((word) => [word, createElement("wbr")]));
}

function NameInput({ path, name, file }: Item): ReactNode {
  const isCancelled = useRef(false);
  const hasExtension = file !== undefined && name.includes(".");
  const selectStem = useCallback(
    (input: HTMLInputElement | null) => {
      input?.focus();
      input?.setSelectionRange(0, hasExtension ? name.indexOf(".") : name.length);
    },
    [name, hasExtension],
  );
  return (
    <input
      ref={selectStem}
      className="input"
      aria-label="New name"
      defaultValue={name}
      spellCheck={false}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        event.stopPropagation();
        isCancelled.current = event.key === "Escape";
        const isDone = (isCancelled.current || event.key === "Enter") && !event.nativeEvent.isComposing;
        if (isDone) event.currentTarget.closest<HTMLElement>('[role="listbox"]')?.focus();
      }}
      onBlur={({ target }) => {
        useFolder.setState({ renaming: undefined });
        if (!isCancelled.current) rename(path, target.value);
      }}
    />
  );
}

interface Props {
  item: Item;
  id: string;
  isList: boolean;
  isSelected: boolean;
  onPick(event: MouseEvent): void;
}

/** A tile of the grid or a row of the list. The keys are handled by the whole. */
export function ItemView({ item, id, isList, isSelected, onPick }: Props): ReactNode {
  const { path, name, file, part } = item;
  const isRenaming = useFolder(({ renaming }) => renaming === path);
  const isCut = useFolder(({ cut }) => cut.includes(path));
  const isOpened = useFolder(({ opened }) => opened.includes(path));
  const isElsewhere = useFolder(({ prefix }) => prefixOf(file?.path ?? path) !== prefix);
  const Arrow = isOpened ? ChevronLeft : ChevronRight;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox holds the focus
    <div
      role="option"
      id={id}
      aria-label={name}
      aria-selected={isSelected}
      className={isList ? "list-row asset-row" : "asset-tile"}
      data-part={part && ""}
      data-cut={isCut || undefined}
      title={[path, file?.problems[0]?.message].filter(Boolean).join("\n")}
      draggable={!isRenaming}
      onDragStart={(event) => startItemDrag(event, item)}
      onClick={onPick}
      onContextMenu={(event) => isSelected || onPick(event)}
      onDoubleClick={() => openItem(item)}
      {...(!file && folderDropTarget(`${path}/`))}
    >
      <div className="asset-picture">
        <Picture {...item} />
      </div>
      {isRenaming ? <NameInput {...item} /> : <span className="asset-name">{withBreaks(name)}</span>}
      {isList && (
        <>
          <span className="muted ellipsis spacer">{isElsewhere && prefixOf(file?.path ?? path)}</span>
          <span className="muted asset-column">{inWords((part ?? file)?.kind ?? "folder")}</span>
          <span className="muted asset-column">{file && !part && formatBytes(file.size)}</span>
        </>
      )}
      {file && !part && file.assets.length > 1 && (
        <button
          type="button"
          tabIndex={-1}
          className="asset-parts"
          aria-label={`Parts of ${name}`}
          aria-expanded={isOpened}
          onDoubleClick={(event) => event.stopPropagation()}
          onClick={(event) => {
            event.stopPropagation();
            toggleParts(path);
          }}
        >
          <Arrow />
        </button>
      )}
    </div>
  );
}
