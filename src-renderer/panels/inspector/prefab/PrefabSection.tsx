import { Package } from "lucide-react";
import type { ReactNode } from "react";
import type { Override } from "../../../../engine/document/entity-record.ts";
import { pieceOf, type Slot, slotsOf } from "../../../../engine/document/overrides.ts";
import { assetName, catalog, useAsset } from "../../../state/assets.ts";
import { instanceOf, type Overridden } from "../../../state/prefab-actions.ts";
import { useScene } from "../../../state/scene.ts";
import { selectEntities } from "../../../state/selection.ts";
import { inWords } from "../../../ui/fields/words.ts";
import { CommandButton } from "../../../ui/IconButton.tsx";
import { Section } from "../Section.tsx";
import { openPrefabCommand, overrideCommands, PREFAB_MENU } from "./commands.ts";

const MAX_LISTED = 100;

function describe(override: Override, { part, name }: Slot): string {
  if (!part) return inWords(name ?? "");
  const piece = pieceOf(override, { part });
  const [script] = piece?.scripts ?? [];
  const title = inWords(part.component ?? assetName(catalog.find(script?.source ?? part.script)?.path ?? "script"));
  if (name !== undefined) return `${title} › ${inWords(name)}`;
  if (script?.removed || piece?.components?.[part.component as string] === null) return `${title} removed`;
  return script && !script.source ? title : `${title} added`;
}

function OverrideRow({ slot, text }: { slot: Overridden; text: string }): ReactNode {
  const name = useScene(({ scene }) => {
    const record = scene?.records.get(slot.id);
    return record && (record.name ?? slot.id);
  });
  const [apply, revert] = overrideCommands(() => [slot]);
  return (
    <li className="override-row">
      <button type="button" className="ellipsis spacer" title={text} onClick={() => name && selectEntities([slot.id])}>
        <span className={name ? "muted" : "warning"}>{name ?? "No longer in the prefab"}</span> {text}
      </button>
      {name && <CommandButton command={apply} />}
      <CommandButton command={revert} />
    </li>
  );
}

/** For an instance, everything that it overrides. For an entity inside one, the way to it. */
export function PrefabSection({ id }: { id: string }): ReactNode {
  const instance = instanceOf(id);
  const prefab = useAsset(instance?.prefab);
  if (!instance) return null;
  const rows = Object.entries(instance.record.overrides ?? {}).flatMap(([innerId, override]) =>
    slotsOf(override).map((slot) => ({ slot: { ...slot, id: `${instance.id}/${innerId}` }, override })),
  );
  const count = `${rows.length || "No"} ${rows.length === 1 ? "override" : "overrides"}`;
  return (
    <Section
      title={`${inWords(prefab?.kind ?? "prefab")}: ${assetName(prefab?.path ?? instance.prefab.path ?? "missing")}`}
      icon={Package}
      actions={
        <>
          <button type="button" className="muted" onClick={() => selectEntities([instance.id])}>
            {count}
          </button>
          <CommandButton command={openPrefabCommand} />
        </>
      }
      menu={() => PREFAB_MENU.groups}
    >
      {!prefab?.data && (
        <p className="section-note">This prefab is {prefab ? "broken" : "missing"}. The overrides are kept.</p>
      )}
      {instance.id === id && rows.length > 0 && (
        <ul className="overrides" aria-label="Overrides">
          {rows.slice(0, MAX_LISTED).map(({ slot, override }) => (
            <OverrideRow key={JSON.stringify(slot)} slot={slot} text={describe(override, slot)} />
          ))}
          {rows.length > MAX_LISTED && <li className="override-row muted">and {rows.length - MAX_LISTED} more</li>}
        </ul>
      )}
    </Section>
  );
}
