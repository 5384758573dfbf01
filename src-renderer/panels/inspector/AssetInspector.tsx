import type { ReactNode } from "react";
import { fileName, useAsset, useAssets } from "../../state/assets.ts";
import { inWords } from "../../ui/fields/FieldRows.tsx";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { ASSET_SECTIONS } from "../assets/asset-sections.ts";
import { Section } from "./Section.tsx";

export function AssetInspector({ paths: [path] }: { paths: readonly string[] }): ReactNode {
  const file = useAssets(({ files }) => files.get(path));
  const kind = useAsset(path)?.kind ?? "other";
  const Own = ASSET_SECTIONS[kind];
  return (
    <div className="scroll">
      <div className="inspector-title">
        <strong className="ellipsis">{fileName(path)}</strong>
      </div>
      <Section title={inWords(kind)} icon={ASSET_ICONS[kind]}>
        {file?.problems.map(({ severity, message, line }) => (
          <p key={`${line} ${message}`} className="section-note">
            <span className={severity}>{message}</span>
          </p>
        ))}
        {Own && <Own path={path} />}
        {Object.entries(file?.info ?? {})
          .filter(([, value]) => typeof value === "number")
          .map(([name, value]) => (
            <div key={name} className="field-row">
              <span className="field-label">{inWords(name)}</span>
              <span className="field-value">{(value as number).toLocaleString()}</span>
            </div>
          ))}
      </Section>
    </div>
  );
}
