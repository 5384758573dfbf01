export const ANCHORS = [
  "top-left",
  "top-center",
  "top-right",
  "center-left",
  "center",
  "center-right",
  "bottom-left",
  "bottom-center",
  "bottom-right",
] as const;

export type Anchor = (typeof ANCHORS)[number];

/** How far across (axis 0) or down (axis 1) a rectangle the anchor lies: 0, 0.5 or 1. */
export function anchorShare(anchor: Anchor, axis: number): number {
  const index = ANCHORS.indexOf(anchor);
  if (index < 0) throw new Error(`"${anchor}" is no anchor. Use ${ANCHORS.join(", ")}.`);
  return (axis ? Math.floor(index / 3) : index % 3) / 2;
}
