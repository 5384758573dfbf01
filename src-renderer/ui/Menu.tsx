import { Check, ChevronRight } from "lucide-react";
import { DropdownMenu, type Menubar, ContextMenu as RadixContextMenu } from "radix-ui";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { type Command, formatShortcut, isEnabled, type MenuGroups, runCommand, type Submenu } from "./command.ts";
import { keepNewFocus } from "./focus.ts";

type Kit = typeof DropdownMenu | typeof RadixContextMenu | typeof Menubar;

interface MenuProps {
  /** Called each time the menu opens. */
  items(): MenuGroups;
  children: ReactElement;
}

function Item({ kit, entry }: { kit: Kit; entry: Command | Submenu }): ReactNode {
  const isChecked = "run" in entry ? entry.checked?.() : undefined;
  const Icon = isChecked === undefined ? entry.icon : isChecked && Check;
  const label = (
    <>
      {Icon ? <Icon className={isChecked ? undefined : "muted"} /> : <span className="lucide" />}
      {entry.title}
    </>
  );
  if ("groups" in entry) {
    return (
      <kit.Sub>
        <kit.SubTrigger className="popup-item">
          {label}
          <ChevronRight className="muted" style={{ marginLeft: "auto" }} />
        </kit.SubTrigger>
        <kit.Portal>
          <kit.SubContent className="popup" sideOffset={4} alignOffset={-4} collisionPadding={8}>
            <MenuItems kit={kit} items={() => entry.groups} />
          </kit.SubContent>
        </kit.Portal>
      </kit.Sub>
    );
  }
  const Row = isChecked === undefined ? kit.Item : kit.CheckboxItem;
  return (
    <Row
      className="popup-item"
      disabled={!isEnabled(entry)}
      {...(isChecked !== undefined && { checked: isChecked })}
      // Once the menu has closed and given focus back, so that the command may move it.
      onSelect={() => setTimeout(() => setTimeout(runCommand, 0, entry))}
    >
      {label}
      {entry.shortcut && <kbd>{formatShortcut(entry.shortcut)}</kbd>}
    </Row>
  );
}

export function MenuItems({ kit, items }: { kit: Kit; items(): MenuGroups }): ReactNode {
  return items()
    .filter((group) => group.length > 0)
    .map((group, index) => (
      <Fragment key={group[0].title}>
        {index > 0 && <kit.Separator className="popup-separator" />}
        {group.map((entry) => (
          <Item key={entry.title} kit={kit} entry={entry} />
        ))}
      </Fragment>
    ));
}

/** Opens on a right click or the menu key anywhere in its child, after the child's own `onContextMenu`. */
export function ContextMenu({ items, children }: MenuProps): ReactNode {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className="popup" collisionPadding={8} onCloseAutoFocus={keepNewFocus}>
          <MenuItems kit={RadixContextMenu} items={items} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}

/** Opens from its child, which is usually an `IconButton`. */
export function ToolbarMenu({ items, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // Focus on the button would open its tooltip.
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <MenuItems kit={DropdownMenu} items={items} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
