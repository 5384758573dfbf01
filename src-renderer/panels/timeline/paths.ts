import { isPlain, type Plain } from "../../../engine/core/values.ts";

/** Keys from an object down to a value. */
export type Path = readonly string[];

export function valueIn(object: unknown, path: Path): unknown {
  return path.reduce((holder, key) => (holder as Plain | undefined)?.[key], object);
}

/** A copy with that value. Without a value it is taken out, and so are the objects that this leaves empty. */
export function withValue<Holder>(holder: Holder, [key, ...rest]: Path, value: unknown): Holder {
  const member = rest.length > 0 ? withValue((holder as Plain | undefined)?.[key], rest, value) : value;
  if (Array.isArray(holder)) return Object.assign([...holder], { [key]: member }) as Holder;
  const copy: Plain = { ...holder, [key]: member };
  if (member === undefined || (isPlain(member) && Object.keys(member).length === 0)) delete copy[key];
  return copy as Holder;
}
