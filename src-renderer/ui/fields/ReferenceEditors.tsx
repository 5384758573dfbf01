import { CircleDashed, SquareArrowOutUpRight, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { AssetField, EntityField } from "../../../engine/core/field.ts";
import { assetName, catalog, refTo, useAsset } from "../../state/assets.ts";
import { openAsset } from "../../state/open-asset.ts";
import { useRecord, useScene } from "../../state/scene.ts";
import { assetDropTarget } from "../asset-drag.ts";
import { IconButton } from "../IconButton.tsx";
import { ASSET_ICONS, entityIcon } from "../icons.ts";
import { Picker, type PickerItem } from "../Picker.tsx";
import type { EditorProps } from "./types.ts";

export function AssetEditor({ field, label, value, onChange }: EditorProps<AssetField>): ReactNode {
  const entry = useAsset(value);
  const Icon = value && !entry ? TriangleAlert : ASSET_ICONS[entry?.kind ?? field.accepts[0]];
  const items = (): PickerItem[] => [
    { key: "none", label: "None", icon: CircleDashed, pick: () => onChange(null) },
    ...catalog.entries
      .filter(({ kind }) => field.accepts.includes(kind))
      .map((asset) => ({
        key: asset.id,
        label: assetName(asset.path),
        detail: asset.path,
        icon: ASSET_ICONS[asset.kind],
        pick: () => onChange(refTo(asset)),
      })),
  ];
  return (
    <>
      <Picker items={items}>
        <button
          type="button"
          className="input reference"
          aria-label={label}
          {...assetDropTarget(field.accepts, (asset) => onChange(refTo(asset)))}
        >
          <Icon className={value && !entry ? "error" : "muted"} />
          <span className={value ? "ellipsis" : "muted"}>
            {entry ? assetName(entry.path) : value ? `Missing: ${value.path ?? value.asset}` : "None"}
          </span>
        </button>
      </Picker>
      {entry && entry.id !== entry.path && (
        <IconButton icon={SquareArrowOutUpRight} label={`Open ${entry.path}`} onClick={() => openAsset(entry.path)} />
      )}
    </>
  );
}

export function EntityEditor({ label, value, onChange }: EditorProps<EntityField>): ReactNode {
  const record = useRecord(value?.entity);
  const items = (): PickerItem[] => [
    { key: "none", label: "None", icon: CircleDashed, pick: () => onChange(null) },
    ...[...(useScene.getState().scene?.records ?? [])].map(([entity, other]) => ({
      key: `entity ${entity}`,
      label: other.name ?? entity,
      icon: entityIcon(other),
      pick: () => onChange({ entity }),
    })),
  ];
  return (
    <Picker items={items}>
      <button type="button" className="input reference" aria-label={label}>
        <span className={record ? "ellipsis" : value ? "error" : "muted"}>
          {record ? (record.name ?? value?.entity) : value ? "Missing" : "None"}
        </span>
      </button>
    </Picker>
  );
}
