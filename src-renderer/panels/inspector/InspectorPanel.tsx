import "./inspector.css";
import { MousePointerClick, Settings } from "lucide-react";
import type { ReactNode } from "react";
import { projectFields, SETTINGS_PATH } from "../../../engine/settings.ts";
import { useRecord } from "../../state/scene.ts";
import { useSelection } from "../../state/selection.ts";
import { Empty } from "../../ui/Empty.tsx";
import { AssetInspector } from "./AssetInspector.tsx";
import { EntityInspector } from "./EntityInspector.tsx";
import { InputMapSection } from "./input-map/InputMapSection.tsx";
import { ObjectFileRows } from "./ObjectFileRows.tsx";
import { Section } from "./Section.tsx";

export function InspectorPanel(): ReactNode {
  const { entities, assets } = useSelection();
  const record = useRecord(entities[0]);
  if (assets[0] === SETTINGS_PATH) {
    return (
      <div className="scroll">
        <Section title="Project Settings" icon={Settings}>
          <ObjectFileRows path={SETTINGS_PATH} fields={projectFields} />
        </Section>
        <InputMapSection />
      </div>
    );
  }
  if (assets.length > 0) return <AssetInspector key={assets[0]} paths={assets} />;
  if (record) return <EntityInspector key={entities[0]} id={entities[0]} record={record} />;
  return <Empty icon={MousePointerClick} text="Select an entity or an asset to edit it here." />;
}
