import { Color } from "three";
import { isColor } from "../core/values.ts";
import { packColor } from "../quads/quads.ts";

const MAX_KNOWN = 4096;
const known = new Map<string, number>();

function parse(color: string): number {
  if (isColor(color)) return packColor(color);
  if (Object.hasOwn(Color.NAMES, color)) return (Reflect.get(Color.NAMES, color) << 8) | 255;
  throw new Error(`"${color}" is no colour. Use #rrggbb, #rrggbbaa or a name such as "gold".`);
}

/** A colour as quads take it, faded by `opacity`. */
export function packed(color: string, opacity = 1): number {
  let rgba = known.get(color);
  if (rgba === undefined) {
    if (known.size >= MAX_KNOWN) known.clear();
    rgba = parse(color);
    known.set(color, rgba);
  }
  return opacity >= 1 ? rgba : (rgba & ~255) | Math.round((rgba & 255) * Math.max(0, opacity));
}
