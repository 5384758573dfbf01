import type { AssetRef } from "../core/assets.ts";
import type { AnimatorValues } from "./animator-fields.ts";

type Point = AnimatorValues["blend"][number];

/** `clip`, or without one the one or two clips of the blend that count at its parameter. The weights add up to 1. */
export function mixOf(
  clip: AssetRef | null,
  { blend, parameter }: AnimatorValues,
): { clip: AssetRef; weight: number }[] {
  if (clip) return [{ clip, weight: 1 }];
  let low: Point | undefined;
  let high: Point | undefined;
  for (const point of blend) {
    if (point.clip && point.at <= parameter && point.at > (low?.at ?? -Infinity)) low = point;
    if (point.clip && point.at > parameter && point.at < (high?.at ?? Infinity)) high = point;
  }
  if (!low?.clip || !high?.clip || low.at === parameter) {
    const only = (low ?? high)?.clip;
    return only ? [{ clip: only, weight: 1 }] : [];
  }
  const weight = (parameter - low.at) / (high.at - low.at);
  return [
    { clip: low.clip, weight: 1 - weight },
    { clip: high.clip, weight },
  ];
}
