import type { Fields, Values } from "./field.ts";
import type { Feature } from "./game.ts";

export interface ComponentOptions {
  /** One sentence, for the Add Component list and the reference. */
  help?: string;
  /** Installed when a game first has this component. */
  feature?: Feature<unknown>;
  /** Added along with this one. */
  requires?: readonly ComponentType[];
  /**
   * Entities that a scene gives the same values share one frozen row until a script asks for theirs. Only for
   * components with no entity fields, whose rows no system writes.
   */
  sharesRows?: boolean;
}

export interface ComponentType<F extends Fields = Fields> extends ComponentOptions {
  /** Its key in a scene's `components`. */
  readonly name: string;
  readonly fields: F;
}

/** The values of one component on one entity. */
export type Component<Type extends ComponentType> = Values<Type["fields"]>;

/** Describes a component. It registers nothing, so a build holds only the components that it names. */
/* @__NO_SIDE_EFFECTS__ */
export function defineComponent<F extends Fields>(
  name: string,
  fields: F,
  options: ComponentOptions = {},
): ComponentType<F> {
  return { name, fields, ...options };
}
