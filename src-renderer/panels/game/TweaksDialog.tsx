import { type ReactNode, useState } from "react";
import { isAssetRef } from "../../../engine/core/values.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import type { Records } from "../../../engine/document/records.ts";
import { assetName, catalog } from "../../state/assets.ts";
import { openScene, useScene } from "../../state/scene.ts";
import { editScene } from "../../state/scene-actions.ts";
import { Dialog, showDialog } from "../../ui/Dialog.tsx";
import { Checkbox } from "../../ui/fields/Checkbox.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { entryOf, keepTweak, type Tweak, valuesFor } from "./tweaks.ts";

function inShort(value: unknown): string {
  if (typeof value === "number") return `${Number(value.toFixed(3))}`;
  if (Array.isArray(value)) return value.map(inShort).join(", ");
  if (isAssetRef(value)) return assetName(catalog.find(value)?.path ?? value.asset);
  if (typeof value === "boolean") return value ? "on" : "off";
  return value == null ? "none" : typeof value === "string" ? value : JSON.stringify(value);
}

function describe(record: EntityRecord | undefined, tweak: Tweak): { what: string; change: string } {
  const { part, name, entityName, entity } = tweak;
  const script = part?.script && catalog.find(entryOf(record, part)?.source ?? part.script)?.path;
  const words = [part?.component ?? (script && assetName(script)), name].flatMap((word) => (word ? inWords(word) : []));
  const [was, value] = valuesFor(record, tweak);
  const change =
    name === undefined
      ? value
        ? "added"
        : "removed"
      : `${was === undefined ? "" : `${inShort(was)} → `}${inShort(value)}`;
  return { what: [record?.name || entityName || entity, ...words].join(" › "), change };
}

interface Props {
  tweaks: readonly Tweak[];
  records: Records<EntityRecord>;
  close(kept?: readonly Tweak[]): void;
}

function TweaksDialog({ tweaks, records, close }: Props): ReactNode {
  const [kept, setKept] = useState(() => new Set(tweaks.filter(({ entity }) => records.has(entity))));
  const choose = (tweak: Tweak, isKept: boolean): void =>
    setKept(new Set(tweaks.filter((other) => (other === tweak ? isKept : kept.has(other)))));
  return (
    <Dialog title="Keep changes from Play?" onClose={close}>
      <p className="muted">The scene is as it was before Play. The changes that you keep make one undo step.</p>
      <ul className="tweaks">
        {tweaks.map((tweak) => {
          const record = records.get(tweak.entity);
          const { what, change } = describe(record, tweak);
          return (
            <li key={JSON.stringify(tweak)} className={record ? undefined : "muted"}>
              {record ? (
                <Checkbox label={what} values={[kept.has(tweak)]} onChange={(isKept) => choose(tweak, isKept)} />
              ) : (
                <span />
              )}
              <span className="ellipsis">{what}</span>
              <span className="ellipsis muted">{record ? change : "not in the scene"}</span>
            </li>
          );
        })}
      </ul>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => close()}>
          Discard All
        </button>
        <button type="button" className="button primary" disabled={kept.size === 0} onClick={() => close([...kept])}>
          Keep {kept.size}
        </button>
      </div>
    </Dialog>
  );
}

/** `sceneId` is the scene that was played. */
export async function offerTweaks(tweaks: readonly Tweak[], sceneId: string | undefined): Promise<void> {
  const path = catalog.find(sceneId)?.path;
  if (path && useScene.getState().scene?.document.path !== path) await openScene(path);
  const { scene } = useScene.getState();
  if (!scene || scene.document.path !== path) return;
  const { records } = scene;
  const kept = await showDialog<readonly Tweak[]>((close) => <TweaksDialog {...{ tweaks, records, close }} />);
  if (!kept) return;
  editScene("Keep Changes from Play", (draft) => {
    for (const tweak of kept) keepTweak(draft, records.get(tweak.entity) ?? {}, tweak);
  });
}
