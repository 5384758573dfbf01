import "./inspector.css";
import { Settings } from "lucide-react";
import type { ReactNode } from "react";
import { projectFields, SETTINGS_PATH } from "../../../engine/settings.ts";
import { useMoveEditor } from "../../state/move-editor.ts";
import { useSelection } from "../../state/selection.ts";
import { MoveInspector } from "../moves/MoveInspector.tsx";
import { AssetInspector } from "./AssetInspector.tsx";
import { EntityInspector } from "./EntityInspector.tsx";
import { InputMapSection } from "./input-map/InputMapSection.tsx";
import { ObjectFileRows } from "./ObjectFileRows.tsx";
import { Section } from "./Section.tsx";

// What is being typed belongs to the old selection, and the box hands it over on losing focus. This runs before React
// renders the new one.
useSelection.subscribe(() =>
  document.querySelector<HTMLElement>('[data-panel="inspector"] :is(input, textarea):focus')?.blur(),
);

export function InspectorPanel(): ReactNode {
  const { entities, assets } = useSelection();
  const inspectsMove = useMoveEditor(({ inspected }) => inspected === assets);
  if (inspectsMove) return <MoveInspector />;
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
  return <EntityInspector selected={entities} />;
}
