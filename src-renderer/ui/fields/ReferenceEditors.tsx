import { CircleDashed, Crosshair, SquareArrowOutUpRight, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { isEqual } from "../../../engine/core/equal.ts";
import type { AssetField, EntityField } from "../../../engine/core/field.ts";
import type { LibraryEntry } from "../../../src-main/library/types.ts";
import { assetName, catalog, refTo, useAsset } from "../../state/assets.ts";
import { notify } from "../../state/messages.ts";
import { openAsset } from "../../state/open-asset.ts";
import { useRecord, useScene } from "../../state/scene.ts";
import { selectEntities, useSelection } from "../../state/selection.ts";
import { mayAssignProgram } from "../../state/shaders.ts";
import { assetDropTarget } from "../asset-drag.ts";
import { entityDropTarget } from "../entity-drag.ts";
import { IconButton } from "../IconButton.tsx";
import { ASSET_ICONS, entityIcon } from "../icons.ts";
import { Picker, type PickerItem } from "../Picker.tsx";
import { MIXED } from "./TextInput.tsx";
import type { EditorProps } from "./types.ts";

export function AssetEditor({ field, label, value: first, isMixed, onChange }: EditorProps<AssetField>): ReactNode {
  const value = isMixed ? null : first;
  const entry = useAsset(value);
  const Icon = value && !entry ? TriangleAlert : ASSET_ICONS[entry?.kind ?? field.accepts[0]];
  const assign = async (asset: LibraryEntry, { entities, assets } = useSelection.getState()): Promise<void> => {
    if (asset.kind === "program" && !(await mayAssignProgram(asset))) return;
    // A row stays from one entity to the next, so by now it may edit another.
    if (assets.length > 0 || isEqual(entities, useSelection.getState().entities)) onChange(refTo(asset));
    else notify(`${assetName(asset.path)} was not assigned: the selection changed before it was ready.`, "warning");
  };
  const items = (): PickerItem[] => [
    { key: "none", label: "None", icon: CircleDashed, pick: () => onChange(null) },
    ...catalog.entries
      .filter(({ kind }) => field.accepts.includes(kind))
      .map((asset) => ({
        key: asset.id,
        label: assetName(asset.path),
        detail: asset.path,
        icon: ASSET_ICONS[asset.kind],
        pick: () => assign(asset),
      })),
  ];
  return (
    <>
      <Picker items={items}>
        <button
          type="button"
          className="input reference"
          aria-label={label}
          {...assetDropTarget(field.accepts, (asset, _event, selection) => assign(asset, selection))}
        >
          <Icon className={value && !entry ? "error" : "muted"} />
          <span className={value ? "ellipsis" : "muted"}>
            {entry ? assetName(entry.path) : value ? `Missing: ${value.path ?? value.asset}` : isMixed ? MIXED : "None"}
          </span>
        </button>
      </Picker>
      {entry && entry.id !== entry.path && (
        <IconButton icon={SquareArrowOutUpRight} label={`Open ${entry.path}`} onClick={() => openAsset(entry.path)} />
      )}
    </>
  );
}

export function EntityEditor({
  field: { empty = "None" },
  label,
  value: first,
  isMixed,
  onChange,
}: EditorProps<EntityField>): ReactNode {
  const value = isMixed ? null : first;
  const record = useRecord(value?.entity);
  const Icon = record ? entityIcon(record) : value ? TriangleAlert : CircleDashed;
  const items = (): PickerItem[] => [
    { key: "none", label: empty, icon: CircleDashed, pick: () => onChange(null) },
    ...[...(useScene.getState().scene?.records ?? [])].map(([entity, other]) => ({
      key: `entity ${entity}`,
      label: other.name ?? entity,
      icon: entityIcon(other),
      pick: () => onChange({ entity }),
    })),
  ];
  return (
    <>
      <Picker items={items}>
        <button
          type="button"
          className="input reference"
          aria-label={label}
          {...entityDropTarget(([entity]) => onChange({ entity }))}
        >
          <Icon className={value && !record ? "error" : "muted"} />
          <span className={record ? "ellipsis" : value ? "error" : "muted"}>
            {record ? (record.name ?? value?.entity) : value ? "Missing" : isMixed ? MIXED : empty}
          </span>
        </button>
      </Picker>
      {value && record && (
        <IconButton
          icon={Crosshair}
          label={`Select ${record.name ?? value.entity}`}
          onClick={() => selectEntities([value.entity])}
        />
      )}
    </>
  );
}
