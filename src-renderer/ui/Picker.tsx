import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, type ReactNode, useState } from "react";
import { keepNewFocus } from "./focus.ts";

export interface PickerItem {
  key: string;
  label: string;
  detail?: string;
  icon?: LucideIcon;
  pick(): void;
}

const MAX_SHOWN = 200;

function PickerList({ items, onPicked }: { items(): readonly PickerItem[]; onPicked(): void }): ReactNode {
  const [search, setSearch] = useState("");
  const has = (text: string | undefined): boolean => text?.toLowerCase().includes(search.toLowerCase()) ?? false;
  const all = items();
  const found = [...new Set([...all.filter(({ label }) => has(label)), ...all.filter(({ detail }) => has(detail))])];
  return (
    <Command shouldFilter={false} label="Search">
      <Command.Input className="input" placeholder="Search…" value={search} onValueChange={setSearch} />
      <Command.List>
        <Command.Empty>Nothing matches.</Command.Empty>
        {found.slice(0, MAX_SHOWN).map(({ key, label, detail, icon: Icon, pick }) => (
          <Command.Item
            key={key}
            value={key}
            className="popup-item"
            onSelect={() => {
              onPicked();
              pick();
            }}
          >
            {Icon && <Icon className="muted" />}
            <span style={{ whiteSpace: "nowrap" }}>{label}</span>
            <span className="muted ellipsis">{detail}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}

/** A searchable list that opens from its child. `items` is called only while it is open. */
export function Picker({ items, children }: { items(): readonly PickerItem[]; children: ReactElement }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup picker"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepNewFocus}
        >
          <PickerList items={items} onPicked={() => setOpen(false)} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
