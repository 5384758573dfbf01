import { Command as List } from "cmdk";
import { Check, type LucideIcon, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import { frameSelection } from "../panels/scene/commands.ts";
import { fileName, useAssets } from "../state/assets.ts";
import { openAsset } from "../state/open-asset.ts";
import { useScene } from "../state/scene.ts";
import { selectEntities } from "../state/selection.ts";
import { commandsIn, defineCommand, formatShortcut, isEnabled, type MenuGroups, runCommand } from "../ui/command.ts";
import { ASSET_ICONS, entityIcon } from "../ui/icons.ts";
import { bestMatches } from "./palette-search.ts";

interface Entry {
  key: string;
  label: string;
  detail?: string;
  icon?: LucideIcon;
  shortcut?: string;
  run(): unknown;
}

type Menus = Readonly<Record<string, MenuGroups>>;

const PER_GROUP = 20;

/** While it is open, what had the focus before. */
const usePalette = create<{ opener?: Element }>(() => ({}));

function close(): void {
  const { opener } = usePalette.getState();
  usePalette.setState({ opener: undefined });
  if (opener instanceof HTMLElement) opener.focus();
}

export const paletteCommand = defineCommand({
  title: "Search Everything…",
  icon: Search,
  shortcut: "Mod+K",
  alsoOn: ["Mod+P", "Mod+Shift+P"],
  worksWhileTyping: true,
  run: () =>
    usePalette.getState().opener ? close() : usePalette.setState({ opener: document.activeElement ?? document.body }),
});

function commandEntries(menus: Menus): Entry[] {
  return Object.entries(menus)
    .flatMap(([title, groups]) => commandsIn(groups, [title]))
    .filter(({ command }) => command !== paletteCommand && isEnabled(command))
    .map(({ command, trail }, index) => ({
      key: `command ${index}`,
      label: command.title,
      detail: trail.join(" › "),
      icon: command.checked?.() ? Check : command.icon,
      shortcut: command.shortcut,
      run: () => runCommand(command),
    }));
}

function* assetEntries(): Iterable<Entry> {
  for (const { path, kind } of useAssets.getState().files.values()) {
    const label = fileName(path);
    yield {
      key: `asset ${path}`,
      label,
      detail: path.slice(0, -label.length),
      icon: ASSET_ICONS[kind],
      run: () => openAsset(path),
    };
  }
}

function* entityEntries(): Iterable<Entry> {
  const records = useScene.getState().scene?.records;
  for (const [id, record] of records ?? []) {
    const run = (): unknown => {
      selectEntities([id]);
      return runCommand(frameSelection);
    };
    yield {
      key: `entity ${id}`,
      label: record.name ?? id,
      detail: records?.get(record.parent ?? "")?.name,
      icon: entityIcon(record),
      run,
    };
  }
}

function Results({ menus, choose }: { menus: Menus; choose(entry: Entry): void }): ReactNode {
  const [query, setQuery] = useState("");
  const sources = query.trim()
    ? { Commands: commandEntries(menus), Assets: assetEntries(), Entities: entityEntries() }
    : { Commands: commandEntries(menus) };
  const groups = Object.entries(sources)
    .map(([title, entries]) => ({
      title,
      found: bestMatches<Entry>(entries, query, query.trim() ? PER_GROUP : Infinity),
    }))
    .filter(({ found }) => found.length > 0)
    .sort((a, b) => a.found[0].rank - b.found[0].rank);
  return (
    <List shouldFilter={false} label="Search everything" loop vimBindings={false}>
      <div className="palette-input">
        <Search className="muted" />
        <List.Input placeholder="Search commands, assets and entities" value={query} onValueChange={setQuery} />
      </div>
      <List.List>
        <List.Empty>Nothing matches.</List.Empty>
        {groups.map(({ title, found }) => (
          <List.Group key={title} heading={title}>
            {found.map(({ item }) => (
              <List.Item key={item.key} value={item.key} className="popup-item" onSelect={() => choose(item)}>
                {item.icon ? <item.icon className="muted" /> : <span className="lucide" />}
                <span className="ellipsis">{item.label}</span>
                <span className="muted ellipsis spacer">{item.detail}</span>
                {item.shortcut && <kbd>{formatShortcut(item.shortcut)}</kbd>}
              </List.Item>
            ))}
          </List.Group>
        ))}
      </List.List>
    </List>
  );
}

export function Palette({ menus }: { menus: Menus }): ReactNode {
  const { opener } = usePalette();
  const choose = ({ run }: Entry): void => {
    close();
    run();
  };
  return (
    <Dialog.Root open={opener !== undefined} modal={false} onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Content className="popup palette" aria-describedby={undefined}>
          <Dialog.Title hidden>Search Everything</Dialog.Title>
          <Results menus={menus} choose={choose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
