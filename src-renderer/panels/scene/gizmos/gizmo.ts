import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "../../../../engine/core/component.ts";
import type { Entity } from "../../../../engine/core/entity.ts";
import type { Fields, Values } from "../../../../engine/core/field.ts";
import type { Pen } from "../pen.ts";

/** How a component shows in the Scene view. */
export interface ComponentGizmo<F extends Fields = Fields> {
  type: ComponentType<F>;
  /** Always shown at the entity's position. Clicking it selects the entity. */
  icon?(values: Values<F>): LucideIcon;
  /** Of the icon, and the pen's first colour. */
  color?(values: Values<F>): string;
  /**
   * Called for selected entities, with the pen in the entity's own space. `values` is a copy, so a handle's `drag`
   * sees them as they were when the drag began.
   */
  draw?(pen: Pen, values: Values<F>, entity: Entity): void;
  /** Also draws, without handles, for the entities below a selected one. */
  drawsForChildren?: boolean;
}

export function defineGizmo<F extends Fields>(
  type: ComponentType<F>,
  gizmo: Omit<ComponentGizmo<F>, "type">,
): ComponentGizmo {
  return { type, ...gizmo } as unknown as ComponentGizmo;
}
