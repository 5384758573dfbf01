import { Scissors, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ClipInfo } from "../../../engine/animation/clip-format.ts";
import { clipSettingsFields } from "../../../engine/animation/clip-settings.ts";
import { isEqual } from "../../../engine/core/equal.ts";
import { isPlain, type Plain } from "../../../engine/core/values.ts";
import type { ModelInfo } from "../../../src-main/library/importers/models/convert.ts";
import type { LibraryFile } from "../../../src-main/library/types.ts";
import { setImportSettings, useImportSettings } from "../../state/import-settings.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { inWords } from "../../ui/fields/words.ts";
import { ClipChooser, chooseClip, useChosenClip } from "./chosen-clip.tsx";

/** The settings of the clip that is chosen. */
export function ModelClips({ file }: { file: LibraryFile }): ReactNode {
  const [settings] = useImportSettings([file]);
  const entry = useChosenClip(file);
  const { takes = [] } = (file.info ?? {}) as Partial<ModelInfo>;
  if (!entry || takes.length === 0) return null;
  const { name, duration } = entry.data as ClipInfo;
  const [, take = takes[0].name, id] = entry.id.slice(file.id.length).split("/");
  const all = Array.isArray(settings.clips) ? settings.clips.filter(isPlain) : [];
  const own = all.find((one) => one.take === take && (one.id || undefined) === id);

  const save = (label: string, clips: Plain[]): void =>
    setImportSettings(label, { [file.path]: { clips: clips.length > 0 ? clips : undefined } });
  const set = (member: string, value: unknown): void => {
    const changed: Plain = { take, ...(id && { id }), ...own, [member]: value };
    if (isEqual(value, clipSettingsFields[member as "name"].default)) delete changed[member];
    const clips = own ? all.with(all.indexOf(own), changed) : [...all, changed];
    save(
      `Set ${inWords(member)}`,
      clips.filter((one) => Object.keys(one).length > 1),
    );
  };
  const cut = (): void => {
    // Random, so that a reference to a clip that was removed never comes to mean a later one.
    const added = { take, id: crypto.randomUUID().slice(0, 8), name: `${name} cut` };
    save("Cut Another Clip", [...all, added]);
    chooseClip(file, `${file.id}#clip/${take}/${added.id}`);
  };
  const whole = takes.find((one) => one.name === take)?.duration ?? duration;
  const { name: nameField, end } = clipSettingsFields;
  return (
    <>
      {file.kind === "model" && <div className="subheading">Clips</div>}
      <ClipChooser file={file} label="Clip to edit" />
      <FieldRows
        key={entry.id}
        fields={{
          ...clipSettingsFields,
          name: { ...nameField, default: own?.name ? "" : name },
          end: { ...end, default: whole },
        }}
        values={own ?? {}}
        onChange={set}
      />
      <div className="section-actions">
        <button type="button" className="button" onClick={cut}>
          <Scissors /> Cut Another Clip
        </button>
        {id && (
          <button
            type="button"
            className="button"
            onClick={() =>
              save(
                "Remove Clip",
                all.filter((one) => one !== own),
              )
            }
          >
            <Trash2 /> Remove Clip
          </button>
        )}
      </div>
    </>
  );
}
