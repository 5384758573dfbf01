// What the Inspector says about a set-up that cannot work. It lives here and not in the engine, so builds carry none.

import type { Component, ComponentType } from "../../../engine/core/component.ts";
import { TransformComponent } from "../../../engine/core/transform-component.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { setField } from "../../../engine/document/entity-edits.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { Camera } from "../../../engine/render/camera.ts";
import { Mesh } from "../../../engine/render/mesh.ts";
import { editInspected } from "./source.ts";

export interface Warning {
  message: string;
  /** Its `run` may edit any document, and may be asynchronous. */
  fix?: { title: string; run(): unknown };
}

export interface Warned<Type extends ComponentType = ComponentType> {
  id: string;
  record: EntityRecord;
  /** With defaults filled in. Entity fields are null here: read them from `record`. */
  values: Component<Type>;
  /** A fix that sets one of this component's fields. */
  setting(title: string, name: keyof Type["fields"] & string, value: unknown): Warning["fix"];
}

export interface WarningRule {
  component: string;
  check(id: string, record: EntityRecord): Warning | false | undefined;
}

export function warnsOf<Type extends ComponentType>(
  type: Type,
  check: (warned: Warned<Type>) => Warning | false | undefined,
): WarningRule {
  return {
    component: type.name,
    check: (id, record) =>
      check({
        id,
        record,
        values: runningValues(type.fields, record.components?.[type.name] as Plain) as Component<Type>,
        setting: (title, name, value) => ({
          title,
          run: () => editInspected(title, (draft) => setField(draft, id, type, name, value)),
        }),
      }),
  };
}

export const BASIC_WARNINGS: readonly WarningRule[] = [
  warnsOf(TransformComponent, ({ values: { scale }, setting }) => {
    const parts = [scale.x, scale.y, scale.z];
    const fix = setting(
      "Use 1",
      "scale",
      parts.map((part) => part || 1),
    );
    return parts.includes(0) && { message: "A scale of 0 flattens this entity and all below it.", fix };
  }),
  warnsOf(
    Camera,
    ({ values: { near, far }, setting }) =>
      far <= near && {
        message: "Far is not beyond Near, so the camera sees nothing.",
        fix: setting("Move Far", "far", near + Camera.fields.far.default),
      },
  ),
  warnsOf(
    Mesh,
    ({ values, setting }) =>
      !values.mesh && {
        message: "With no mesh, nothing is drawn.",
        fix: setting("Use a Cube", "mesh", Mesh.fields.mesh.default),
      },
  ),
];
