import type { Entity } from "../core/entity.ts";
import { Collider } from "./components.ts";
import type { Shape } from "./fields.ts";
import { Form } from "./form.ts";

/** The form of one of an entity's shapes, as the entity is turned and scaled now. */
export function formOf(entity: Entity, shape: Shape): Form {
  return new Form(shape, entity.game.resources.catalog).turn(entity.transform.worldMatrix.slice().fill(0, 9));
}

/** What the arcade back end does with the entity's shapes, where that is not what they say. */
export function arcadeLimitsOf(entity: Entity): string[] {
  const limits = (entity.game.store(Collider).rows.get(entity)?.shapes ?? []).flatMap((shape) => {
    if (["polygon", "hull", "mesh"].includes(shape.type)) return `treats a ${shape.type} as the box around it`;
    return formOf(entity, shape).isUpright ? [] : `keeps a tilted ${shape.type} upright`;
  });
  return [...new Set(limits)];
}
