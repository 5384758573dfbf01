import type { Plain } from "../../../engine/core/values.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";

/** What a component's own addition to the Inspector gets. It stays mounted when another entity is selected. */
export interface SectionProps {
  id: string;
  record: EntityRecord;
  /** The component's stored values. */
  values: Plain;
}
