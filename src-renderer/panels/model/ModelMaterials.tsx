import { FileOutput } from "lucide-react";
import type { ReactNode } from "react";
import { field } from "../../../engine/core/field.ts";
import { isPlain, type Plain } from "../../../engine/core/values.ts";
import { printJson } from "../../../engine/document/json.ts";
import { mapAssetRefs } from "../../../engine/document/references.ts";
import type { ModelInfo } from "../../../src-main/library/importers/models/convert.ts";
import type { LibraryFile } from "../../../src-main/library/types.ts";
import { catalog, createAsset, refTo, unusedBase } from "../../state/assets.ts";
import { setImportSettings, useImportSettings } from "../../state/import-settings.ts";
import { reportFailure } from "../../state/messages.ts";
import { FieldRows } from "../../ui/fields/FieldRows.tsx";
import { IconButton } from "../../ui/IconButton.tsx";

/** One that was renamed in the file keeps its old name as its key. */
function presentName(file: LibraryFile, key: string): string {
  return catalog.find(`${file.id}#material/${key}`)?.path.replace(/^.*#material\//, "") ?? key;
}

/** Copies materials of the file to `.material` files beside it, and returns their references by name. */
async function copyOut(file: LibraryFile, names: readonly string[]): Promise<Plain> {
  const refs: Plain = {};
  for (const name of names) {
    const data = mapAssetRefs(catalog.find(`${file.id}#material/${name}`)?.data as Plain, (ref) => {
      const entry = catalog.find(ref);
      return entry ? refTo(entry) : ref;
    });
    const base = `${file.path.replace(/\.\w+$/, "")} ${presentName(file, name).replace(/[<>:"\\|?*]/g, "-")}`;
    refs[name] = await createAsset(`${unusedBase(base, ["material"])}.material`, printJson({ version: 1, ...data }));
  }
  return refs;
}

/** A row for each of the file's materials, which shows the one in use. */
export function ModelMaterials({ file }: { file: LibraryFile }): ReactNode {
  const [settings] = useImportSettings([file]);
  const { materials: names = [] } = (file.info ?? {}) as Partial<ModelInfo>;
  if (names.length === 0) return null;
  const remapped = isPlain(settings.materials) ? settings.materials : {};
  const ownRef = (name: string) => ({ asset: `${file.id}#material/${name}` });
  const remap = (label: string, changes: Plain): void => {
    const kept = Object.entries({ ...remapped, ...changes }).filter(
      ([name, ref]) => isPlain(ref) && ref.asset !== ownRef(name).asset,
    );
    setImportSettings(label, { [file.path]: { materials: kept.length > 0 ? Object.fromEntries(kept) : undefined } });
  };
  const extract = (wanted: readonly string[]): Promise<void> =>
    copyOut(file, wanted).then((refs) => remap("Extract Materials", refs), reportFailure);
  const inside = names.filter((name) => !Object.hasOwn(remapped, name));
  return (
    <>
      <div className="subheading">Materials</div>
      <FieldRows
        fields={Object.fromEntries(
          names.map((name) => [
            name,
            field.asset("material", { label: presentName(file, name), default: ownRef(name) }),
          ]),
        )}
        values={remapped}
        onChange={(name, ref) => remap("Remap Material", { [name]: ref })}
        noteOf={(name) =>
          inside.includes(name)
            ? {
                badge: (
                  <IconButton
                    icon={FileOutput}
                    label={`Extract ${presentName(file, name)}`}
                    onClick={() => extract([name])}
                  />
                ),
              }
            : { isMarked: true }
        }
      />
      {inside.length > 1 && (
        <div className="section-actions">
          <button type="button" className="button" onClick={() => extract(inside)}>
            <FileOutput /> Extract All
          </button>
        </div>
      )}
    </>
  );
}
