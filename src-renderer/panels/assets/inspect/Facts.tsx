import type { ReactNode } from "react";
import type { Triple } from "../../../../engine/core/vector.ts";
import type { LibraryFile } from "../../../../src-main/library/types.ts";
import { inWords } from "../../../ui/fields/words.ts";
import { formatBytes } from "../../../ui/format-bytes.ts";

const UNITS: Record<string, string> = { width: " px", height: " px", duration: " s", sampleRate: " Hz" };

function short(value: number): string {
  return value.toLocaleString(undefined, { maximumFractionDigits: 2 });
}

function factOf(name: string, value: unknown): [label: string, text: string][] {
  if (typeof value === "string") return [[inWords(name), value]];
  if (typeof value === "number") return value === 0 ? [] : [[inWords(name), short(value) + (UNITS[name] ?? "")]];
  if (name !== "bounds" || !value) return [];
  const { min, max } = value as Record<"min" | "max", Triple>;
  if (max.every((end, axis) => end === min[axis])) return [];
  return [["Extent", `${max.map((end, axis) => short(end - min[axis])).join(" × ")} m`]];
}

/** What the import found. */
export function Facts({ file: { info = {}, size } }: { file: LibraryFile }): ReactNode {
  const facts = [
    ...Object.entries(info).flatMap(([name, value]) => factOf(name, value)),
    ["File size", formatBytes(size)],
  ];
  return facts.map(([label, text]) => (
    <div key={label} className="field-row">
      <span className="field-label ellipsis">{label}</span>
      <span className="field-value">{text}</span>
    </div>
  ));
}
